"""Recompute the tables of docs/results/reader.md from reports/recorded and the corpora's labels."""

import argparse
import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from studies.markdown import interval, show, tested
from tollens.console import console
from tollens.corpora.questions import load_questions
from tollens.corpora.settings import QuestionCorpus
from tollens.errors import InputError
from tollens.reader.statistics import over_seeds, paired
from tollens.reader.subsets import hard, question_types, subsets
from tollens.tables import Row

RECORDED = Path(__file__).resolve().parents[1] / "reports" / "recorded"
SPLITS = {
    "reclor": {"train": "train.json", "val": "val.json"},
    "logiqa": {"train": "Train.txt", "val": "Eval.txt", "test": "Test.txt"},
}
PROBES = {
    "best epoch's accuracy": "best.accuracy.value",
    "falls under a negative": "last.sensitivity.falls_under_negative.value",
    "falls under a rewording": "last.sensitivity.falls_under_rewording.value",
    "contrapositive over inverse": "last.direction.contrapositive_over_inverse.value",
    "restated over converse": "last.direction.restated_over_converse.value",
}

BASE = "minilm-base"
# A variant that begins so is also tested against this one, of its own backbone.
RIVALS = {"-ce_da_": "-ce_da", "-random_": "-da", "-ensemble_": "-ensemble"}

# By system, such as BASE: whether each seed got each question right.
Outcomes = dict[str, np.ndarray]


def system_and_seed(variant: str) -> tuple[str, int]:
    match = re.fullmatch(r"(.*)_seed(\d+)", variant)
    return (match[1], int(match[2])) if match else (variant, 1)


def read_outcomes(folder: Path, prefix: str, questions: Sequence[Row]) -> Outcomes:
    labels = pd.Series({row["question_id"]: row["label"] for row in questions})
    runs = {system_and_seed(p.stem.removeprefix(prefix)): p for p in folder.glob(f"{prefix}*.csv")}
    systems = defaultdict(list)
    for (system, _), path in sorted(runs.items()):
        choices = pd.read_csv(path, index_col="id").prediction
        if sorted(choices.index) != sorted(labels.index):
            raise InputError("has other questions than the corpus.", path)
        systems[system].append(choices[labels.index] == labels)
    return {system: np.array(seeds, float) for system, seeds in systems.items()}


def accuracy(outcomes: np.ndarray) -> str:
    return interval(over_seeds(outcomes))


def difference(outcomes: Outcomes, system: str, against: str, chosen: np.ndarray) -> str:
    if system == against:
        return ""
    # On the seeds that both have.
    seeds = min(len(outcomes[system]), len(outcomes[against]))
    seeds = seeds if seeds > 1 else len(outcomes[against])
    return tested(paired(*(outcomes[name][:seeds, chosen].mean(0) for name in (system, against))))


def show_split(title: str, outcomes: Outcomes, members: dict[str, np.ndarray]) -> None:
    everyone = members.pop("all")
    show(
        f"{title}: {len(everyone)} questions",
        ["System", "Each seed", "Mean (95% interval)", "Spread", f"Against `{BASE}`"],
        (
            [
                f"`{system}`",
                ", ".join(f"{100 * share:.1f}" for share in seeds.mean(1)),
                accuracy(seeds),
                f"{100 * seeds.mean(1).std(ddof=1):.1f}" if len(seeds) > 1 else "",
                difference(outcomes, system, BASE, everyone),
            ]
            for system, seeds in outcomes.items()
        ),
    )
    pairs = [
        (name, other)
        for name in outcomes
        for start, rival in RIVALS.items()
        if start in name and (other := name[: name.index(start)] + rival) in outcomes
    ]
    if pairs:
        rows = ([f"`{a}`", f"`{b}`", difference(outcomes, a, b, everyone)] for a, b in pairs)
        show(f"{title}: other pairs", ["System", "Against", "Difference"], rows)
    for system in (name for name in outcomes if name.endswith("-ce_da")):
        show(
            f"{title}: subsets, for `{system}`",
            ["Subset", "Questions", f"`{BASE}`", f"`{system}`", "Difference"],
            (
                [
                    name.removeprefix("type:"),
                    chosen.sum(),
                    *(accuracy(outcomes[one][:, chosen]) for one in (BASE, system)),
                    difference(outcomes, system, BASE, chosen),
                ]
                for name, chosen in members.items()
                if chosen.any()
            ),
        )


def show_probes(title: str, runs: pd.DataFrame, split: str) -> None:
    """These need more than the choices, so they are read from the runs' recorded metrics."""
    figures = runs[[f"{split}.{column}" for column in PROBES.values()]]
    groups = figures.groupby([system_and_seed(variant)[0] for variant in runs.variant])
    means, spreads = groups.mean(), groups.std()
    rows = (
        [
            f"`{system}`",
            *(
                f"{mean:.1f} ± {spread:.1f}".replace(" ± nan", "").replace("nan", "")
                for mean, spread in zip(means.loc[system], spreads.loc[system], strict=True)
            ),
        ]
        for system in means.index
    )
    show(f"{title}: mean and spread over seeds", ["System", *PROBES], rows)


def read_runs(path: Path) -> pd.DataFrame:
    runs = pd.read_csv(path)
    return runs.assign(variant=path.stem.removesuffix("runs") + runs.variant)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    arguments = parser.parse_args()
    runs = pd.concat(map(read_runs, sorted(RECORDED.glob("figures/*-runs.csv"))))
    for dataset, splits in SPLITS.items():
        if dataset not in set(runs.dataset):
            continue
        questions = load_questions(
            QuestionCorpus(path=f"{arguments.data}/{dataset}", splits=splits)
        )
        extended = pd.read_csv(RECORDED / f"figures/{dataset}-extended.csv").id
        types = question_types(questions) if dataset == "reclor" else []
        members = subsets(questions, extended, types)
        for split in list(splits)[1:]:
            own = [row for row in questions if row["split"] == split]
            ids = [row["question_id"] for row in own]
            folder = RECORDED if split == "val" else RECORDED / split
            outcomes = read_outcomes(folder, f"{dataset}-", own)
            if "minilm-options_only" in outcomes:
                members = {"hard": hard(ids, outcomes["minilm-options_only"])} | members
            masks = {name: np.isin(ids, list(subset)) for name, subset in members.items()}
            show_split(f"{dataset}, {split}", outcomes, masks)
            show_probes(f"{dataset}, {split}", runs[runs.dataset == dataset], split)


if __name__ == "__main__":
    with console():
        main()
