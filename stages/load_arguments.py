from stages.common import run
from tollens import layout
from tollens.corpora.brat import load_arguments
from tollens.params import Params
from tollens.schemas.corpora import COMPONENTS, DOCUMENTS, PAIRS


def main(params: Params, dataset: str) -> None:
    arguments = load_arguments(params.load_arguments[dataset])
    folder = layout.tables(dataset)
    DOCUMENTS.write(folder, arguments.documents)
    COMPONENTS.write(folder, arguments.components)
    PAIRS.write(folder, arguments.pairs)


if __name__ == "__main__":
    run(main)
