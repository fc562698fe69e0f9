"""Table 4's random contexts, drawn from a question's whole split and not from its shard."""

from collections import defaultdict
from collections.abc import Sequence
from random import Random

from tollens.logic.questions import grouped, right_option
from tollens.logic.relevance import read_option
from tollens.logic.settings import Verbalize
from tollens.logic.verbalization import choose, extended_context
from tollens.syntax.cleanup import repair
from tollens.tables import Row


def draw_donors(
    questions: Sequence[Row], verbalized: Sequence[Row], *, seed: int, settings: Verbalize
) -> list[Row]:
    """From all rows of `questions` and `verbalized`, the rows of `donors`."""
    passages = {row["question_id"]: repair(row["context"]) for row in questions if row["options"]}
    splits: dict[str, dict[str, str]] = defaultdict(dict)
    for row in questions:
        if passage := passages.get(row["question_id"]):
            splits[row["split"]].setdefault(passage, row["question_id"])
    pools = {split: list(distinct.values()) for split, distinct in splits.items()}
    sentences = grouped(verbalized)
    donors = []
    for row in questions:
        key, pool = row["question_id"], pools.get(row["split"], [])
        donor = {"question_id": key, "donor_id": None, "context": "", "extension": ""}
        if right := right_option(row):
            drawn = Random(f"{seed} {key} donor").sample(pool, min(2, len(pool)))
            if other := next((each for each in drawn if passages[each] != passages[key]), None):
                chosen = choose(sentences.get(other, []), read_option(right[1]), settings)
                extension = extended_context(chosen)
                donor |= {"donor_id": other, "context": passages[other], "extension": extension}
        donors.append(donor)
    return donors
