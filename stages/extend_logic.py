"""Derive what follows from each passage, and judge each option."""

from functools import partial

from stages.common import run
from tollens import layout
from tollens.logic.extension import extend_logic
from tollens.params import Params
from tollens.schemas.corpora import QUESTIONS
from tollens.schemas.extraction import LOGIC_TABLES
from tollens.schemas.inference import EXTEND_TABLES
from tollens.shards import map_shards


def main(params: Params, name: str) -> None:
    work = partial(extend_logic, settings=params.extend_logic.of(name))
    map_shards(work, layout.tables(name), [QUESTIONS, *LOGIC_TABLES], EXTEND_TABLES)


if __name__ == "__main__":
    run(main)
