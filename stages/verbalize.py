"""Put the derived implications into English, and give each option its extended context."""

from functools import partial

from stages.common import run
from tollens import layout
from tollens.logic.verbalization import verbalize
from tollens.params import Params
from tollens.schemas.extraction import LOGIC_TABLES
from tollens.schemas.inference import DERIVED, VERBALIZE_TABLES, VERDICTS
from tollens.shards import map_shards


def main(params: Params, name: str) -> None:
    map_shards(
        partial(verbalize, settings=params.verbalize.of(name)),
        layout.tables(name),
        [VERDICTS, DERIVED, *LOGIC_TABLES],
        VERBALIZE_TABLES,
    )


if __name__ == "__main__":
    run(main)
