"""Write the report."""

from stages.common import run
from tollens.files import write_text
from tollens.params import Params
from tollens.report.build import REPORT, build_report


def main(params: Params, name: str) -> None:
    write_text(REPORT, build_report(params))


if __name__ == "__main__":
    run(main)
