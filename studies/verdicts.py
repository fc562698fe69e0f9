"""Count the verdicts on ReClor and LogiQA, and check them on the must-be-true questions.

The ratio is the share of proved options that are the right answer there, over chance (1 in 4).
"""

import re
from pathlib import Path
from string import ascii_uppercase

import pandas as pd

from benchmarks.logic_workspace import SPLITS, STAGES, arguments, tables
from tollens.logic.extraction.settings import ExtractSymbols
from tollens.logic.pipeline import run_logic
from tollens.schemas.corpora import QUESTIONS
from tollens.schemas.inference import DERIVED, FORCED, VERDICTS

ASKS_WHAT_FOLLOWS = re.compile(
    r"must (also )?be (true|correct)|\b(infer|inferred|deduced?|derived)\b|it follows"
    r"|follows (logically )?from|logically follows|be (\w+ )?(drawn|concluded) from",
    re.IGNORECASE,
)
ASKS_OTHERWISE = re.compile(
    r"except|not\b|n't|false|assum|in order|weaken|strengthen|support|doubt|premise", re.IGNORECASE
)
FIGURES = {"train_4537": "Figure 2", "val_432": "Figure 4"}


def must_be_true(question: str) -> bool:
    return bool(ASKS_WHAT_FOLLOWS.search(question)) and not ASKS_OTHERWISE.search(question)


def report(dataset: str, folder: Path) -> pd.Series:
    """Print the counts, and return whether each proved option of such a question is right."""
    steps = DERIVED.frame(folder).premises.map(len)
    print(f"{dataset}: {len(steps)} derived implications, {(steps > 1).sum()} by transitivity")
    print(f"  forced symbols: {FORCED.frame(folder).value.value_counts().to_dict()}")
    options = VERDICTS.frame(folder).merge(QUESTIONS.frame(folder), on="question_id")
    print(f"  {len(options)} options: {options.verdict.value_counts().to_dict()}")
    settled = options[options.verdict != "neither"]
    print(f"  {(settled.premises.map(len) > 0).sum()} verdicts use an implication")
    asked = options[options.label.notna() & options.question.map(must_be_true)]
    asked = asked.assign(right=asked.part.map(ascii_uppercase.index) == asked.label)
    print(f"  {asked.question_id.nunique()} labelled must-be-true questions")
    for verdict in ("proved", "refuted"):
        given = asked[asked.verdict == verdict]
        held_out = given[given.split != "train"]
        print(f"  {verdict}: the right answer in {given.right.sum()} of {len(given)}", end="")
        print(f" (held out: {held_out.right.sum()} of {len(held_out)})")
    return asked.right[asked.verdict == "proved"]


def show_figures(folder: Path) -> None:
    """The paper's two worked examples, under each extractor."""
    questions = [row for row in QUESTIONS.rows(folder) if row["question_id"] in FIGURES]
    for extractor, merge in (("grammar", "exact"), ("grammar", "overlap"), ("paper", "overlap")):
        settings = ExtractSymbols().overridden({"extractor": extractor, "merge": merge})
        for question in questions:
            found = run_logic([question], extraction=settings)
            proved = [row["part"] for row in found["verdicts"] if row["verdict"] == "proved"]
            key = question["question_id"]
            print(f"{key} ({FIGURES[key]}), {extractor} with {merge} merging: proves {proved}")
            for row in found["derived"]:
                print(f"  {row['proof']}")


def main() -> None:
    args, proved = arguments(__doc__), []
    for dataset in SPLITS:
        with tables(args, dataset, STAGES[:2]) as folder:
            proved.append(report(dataset, folder))
            if dataset == "reclor":
                show_figures(folder)
    print(f"ratio: {4 * pd.concat(proved).mean():.2f}")


if __name__ == "__main__":
    main()
