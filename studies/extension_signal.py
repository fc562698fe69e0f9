"""How much an extended context says about the answer, and whether trained readers use it.

The first table needs no reader. It is on the training questions, which are many enough to show
a small effect. Extractive questions have no options to pick, and so no such table.
"""

import argparse
import contextlib
import operator
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import pandas as pd

from studies.markdown import interval, show, tested
from tollens import layout
from tollens.console import console
from tollens.params import load_params
from tollens.reader.examples import is_extractive
from tollens.reader.network.storage import load_reader
from tollens.reader.settings import Reader
from tollens.reader.statistics import estimate, paired
from tollens.schemas.corpora import QUESTIONS
from tollens.schemas.examples import EXAMPLES
from tollens.schemas.inference import EXTENSIONS
from tollens.schemas.reader import PREDICTIONS
from tollens.tables import Row


def overlap(text: str, other: str) -> float:
    words, others = (set(re.findall(r"\w+", each.lower())) for each in (text, other))
    return len(words & others) / max(len(words), 1)


def signal(dataset: str, rows: Sequence[Row]) -> Iterator[list[object]]:
    """For each way of picking options: where it tells them apart, and how it does there."""
    questions = pd.DataFrame(rows).query("split == 'train'")
    options = EXTENSIONS.frame(layout.tables(dataset)).merge(questions, on="question_id")
    place = options.groupby("question_id").cumcount()
    texts = options.options.combine(place, operator.getitem)
    right, question = place == options.label, options.question_id
    for name, score in {
        "has an extension": options.extension != "",
        "has most of its words in its extension": texts.combine(options.extension, overlap),
        "has most of its words in the passage, which takes no logic": texts.combine(
            options.context, overlap
        ),
        "is proved": options.verdict == "proved",
        "is not refuted": options.verdict != "refuted",
        "is longest, which takes no logic": texts.str.len(),
    }.items():
        picked = score == score.groupby(question).transform("max")
        telling = ~picked.groupby(question).all()
        # A tie counts as a draw among the tied options.
        wins = right[picked].groupby(question).mean()[telling]
        chance = right.groupby(question).mean()[telling]
        if telling.any():
            worth = 100 * (wins - chance).sum() / len(questions)
            gain = tested(paired(wins, chance))
            yield [name, len(wins), interval(estimate(wins)), gain, f"{worth:+.1f}"]


def repeats_answer(example: Row) -> bool:
    return any(overlap(answer, example["extensions"][0]) == 1 for answer in example["answers"])


def reliance(reader: Reader) -> Iterator[list[object]]:
    """The last epoch's validation answers where there is an extension, with and without it."""
    tables = layout.run_tables(reader)
    examples = [r for r in EXAMPLES.rows(tables) if r["split"] == "val" and any(r["extensions"])]
    bare = [row | {"extensions": [""] * len(row["extensions"])} for row in examples]
    model = load_reader(layout.model(reader), checkpoint="last")
    without = pd.DataFrame(model.predict(bare, model.encode(bare))).set_index("question_id")
    given = PREDICTIONS.frame(tables).query("checkpoint == 'last'").set_index("question_id")
    groups = {"all": examples}
    if is_extractive(examples):
        groups["answer in the extension"] = [row for row in examples if repeats_answer(row)]
        groups["answer not in it"] = [row for row in examples if not repeats_answer(row)]
    for group, rows in groups.items():
        if ids := [row["question_id"] for row in rows]:
            shown, hidden = given.loc[ids], without.loc[ids]
            yield [
                group,
                len(ids),
                (shown.answer != hidden.answer).sum(),
                *(interval(estimate(answers.correct)) for answers in (shown, hidden)),
                tested(paired(shown.correct, hidden.correct)),
            ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path)
    parser.add_argument("--dataset", default="reclor")
    arguments = parser.parse_args()
    with console(), contextlib.chdir(arguments.workspace):
        header = ["Pick the option that", "Questions", "Right", "Against chance", "Worth"]
        questions = QUESTIONS.rows(layout.tables(arguments.dataset))
        if not is_extractive(questions):
            show("Training questions", header, signal(arguments.dataset, questions))
        rows = [
            [f"`{name}`", *row]
            for name, reader in load_params().readers.items()
            if reader.dataset == arguments.dataset and reader.extension
            if layout.metrics(name).exists()
            for row in reliance(reader)
        ]
        header = ["Reader", "Group", "Questions", "Changed", "With", "Without", "Difference"]
        show("Validation questions with an extension", header, rows)


if __name__ == "__main__":
    main()
