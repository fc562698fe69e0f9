"""Repair, split and parse the texts of a data set."""

from functools import partial

from stages.common import run
from tollens import layout
from tollens.params import Params
from tollens.schemas.corpora import QUESTIONS
from tollens.schemas.syntax import SENTENCES
from tollens.shards import map_shards
from tollens.syntax.parsing import parse_questions


def main(params: Params, name: str) -> None:
    work = partial(parse_questions, settings=params.parse.of(name))
    map_shards(work, layout.tables(name), [QUESTIONS], [SENTENCES])


if __name__ == "__main__":
    run(main)
