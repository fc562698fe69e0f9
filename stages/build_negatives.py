"""Alter each labelled passage, for the contrastive loss and the sensitivity measure."""

from functools import partial

from stages.common import run
from tollens import layout
from tollens.logic.negatives.build import Upstream, build_negatives
from tollens.logic.negatives.donors import draw_donors
from tollens.params import Params
from tollens.schemas.corpora import QUESTIONS, SHARD_SIZE
from tollens.schemas.extraction import LOGIC_TABLES
from tollens.schemas.inference import DONORS, NEGATIVES, VERBALIZED
from tollens.schemas.syntax import SENTENCES
from tollens.shards import map_shards


def main(params: Params, name: str) -> None:
    folder = layout.tables(name)
    settings, verbalization = params.build_negatives.of(name), params.verbalize.of(name)
    upstream = Upstream(
        params.parse.of(name),
        params.extract_symbols.of(name),
        params.extend_logic.of(name),
        verbalization,
    )
    donors = draw_donors(
        QUESTIONS.rows(folder), VERBALIZED.rows(folder), seed=settings.seed, settings=verbalization
    )
    DONORS.write(folder, donors, group_size=SHARD_SIZE)
    work = partial(build_negatives, settings=settings, upstream=upstream)
    map_shards(work, folder, [QUESTIONS, DONORS, SENTENCES, *LOGIC_TABLES], [NEGATIVES])


if __name__ == "__main__":
    run(main)
