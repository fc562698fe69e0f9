"""The score tables of docs/results/arguments.md, from a workspace that has run the `cpu` preset."""

import argparse
from pathlib import Path

import pandas as pd

from studies.markdown import show
from tollens.arguments import folders
from tollens.arguments.evaluation.scores import TEST_MEAN
from tollens.params import load_params
from tollens.report import papers
from tollens.schemas.measures import SCORES
from tollens.tables import Row

SPLITS = ("val", *papers.TEST_SETS, TEST_MEAN)
BOTH_TASKS = ("component_f1", "link_f1")
IN_THE_PAPER = {"neural": "Neural", "nesy": "NeSy"}
EQUATIONS = {"compliance_asymmetry": "Eq. 2", "compliance_claims_link_to_claims": "Eq. 3"}
TITLES = {
    "component_f1": "Comp. F1",
    "link_f1": "Link F1",
    "component_alpha": "Comp. α",
    "link_alpha": "Link α",
    "span_f1": "Span F1",
    **EQUATIONS,
}
# Each column's measure, with its labellings.
TABLE_1 = {
    **dict.fromkeys(BOTH_TASKS, ("maj", "avg")),
    **dict.fromkeys(["component_alpha", "link_alpha"], ("members",)),
    **dict.fromkeys(EQUATIONS, ("maj", "avg")),
}


def interval(row: Row) -> str:
    return "{value:.1f} ({low:.0f}–{high:.0f})".format(**row)


def gain(row: Row) -> str:
    return "{gain:+.1f} ({gain_low:+.1f} to {gain_high:+.1f})".format(**row)


def show_table_1(scores: dict[str, pd.DataFrame]) -> None:
    columns = [(labelling, measure) for measure, own in TABLE_1.items() for labelling in own]
    header = [TITLES[m] + ("" if by == "members" else f", {by.upper()}") for by, m in columns]
    for split in SPLITS:
        splits, rows = papers.TEST_SETS if split == TEST_MEAN else [split], []
        for variant, own in scores.items():
            if system := IN_THE_PAPER.get(variant):
                theirs = (
                    papers.miner_figure(system, splits, labelling, EQUATIONS.get(measure, measure))
                    for labelling, measure in columns
                )
                rows.append([f"Paper, {system}", *(f"{figure:.0f}" for figure in theirs)])
            rows.append([f"`{variant}`", *(interval(own.loc[split, *key]) for key in columns)])
        show(f"Table 1: {split}", ["", *header], rows)


def show_gains(scores: dict[str, pd.DataFrame]) -> None:
    columns = [(labellings[0], measure) for measure, labellings in TABLE_1.items()]
    rows = [
        [f"`{variant}` over `{own.baseline.iloc[0]}`", split]
        + [gain(own.loc[split, *key]) for key in columns]
        for variant, own in scores.items()
        if variant.startswith("nesy")
        for split in SPLITS[1:]
    ]
    show("Gains, by MAJ", ["", "Split", *(TITLES[measure] for _, measure in columns)], rows)


def show_decoding(scores: dict[str, pd.DataFrame]) -> None:
    measures = [*BOTH_TASKS, *EQUATIONS]
    rows = [
        [f"`{variant}`", when, *(interval(own.loc[TEST_MEAN, labelling, m]) for m in measures)]
        for variant, own in scores.items()
        if variant not in IN_THE_PAPER
        for when, labelling in (("Before", "avg"), ("After", "output"))
    ]
    show("Hard rules", ["", "Decoding", *(TITLES[measure] for measure in measures)], rows)


def show_outputs(scores: dict[str, pd.DataFrame]) -> None:
    rows = [
        [f"`{variant}`"]
        + [interval(own.loc[split, "output", m]) for m in BOTH_TASKS for split in SPLITS[1:]]
        for variant, own in scores.items()
    ]
    show("Output", ["", *(f"{TITLES[m]}, {s}" for m in BOTH_TASKS for s in SPLITS[1:])], rows)
    measures = ["span_f1", *BOTH_TASKS]
    rows = [
        [f"`{variant}`", *(interval(own.loc[TEST_MEAN, "end_to_end", m]) for m in measures)]
        for variant, own in scores.items()
    ]
    show("End to end", ["", *(TITLES[measure] for measure in measures)], rows)


def main(workspace: Path) -> None:
    scores = {
        miner.variant: SCORES.frame(workspace / folders.measured(miner))
        .set_index(["split", "labelling", "measure"])
        .sort_index()
        for miner in load_params(workspace / "params.yaml").miners.values()
    }
    show_table_1(scores)
    show_gains(scores)
    show_decoding(scores)
    show_outputs(scores)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path)
    main(parser.parse_args().workspace)
