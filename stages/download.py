from stages.common import run
from tollens import layout
from tollens.corpora.downloads import download
from tollens.params import Params


def main(params: Params, name: str) -> None:
    download(params.download[name], layout.tables("downloads") / name)


if __name__ == "__main__":
    run(main)
