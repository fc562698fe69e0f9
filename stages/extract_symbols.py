"""Find the symbols, implications and facts that each context and option states."""

from functools import partial

from stages.common import run
from tollens import layout
from tollens.logic.extraction.extract import extract_symbols
from tollens.params import Params
from tollens.schemas.extraction import LOGIC_TABLES
from tollens.schemas.syntax import SENTENCES
from tollens.shards import map_shards


def main(params: Params, name: str) -> None:
    work = partial(extract_symbols, settings=params.extract_symbols.of(name))
    map_shards(work, layout.tables(name), [SENTENCES], LOGIC_TABLES)


if __name__ == "__main__":
    run(main)
