"""Repair, split and parse the texts of a data set."""

from stages.common import run
from tollens import layout
from tollens.params import Params
from tollens.syntax.corpus import parse_corpus


def main(params: Params, name: str) -> None:
    parse_corpus(layout.tables(name), params.parse.of(name))


if __name__ == "__main__":
    run(main)
