"""The report's section on one data set of questions."""

import json
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path, PurePath

from tollens import layout
from tollens.params import Params
from tollens.reader.settings import FineTune
from tollens.report import charts, papers, variants, wording
from tollens.report.explorers import LOGIC_FILTERS, Explorer
from tollens.schemas.comparison import DIFFERENCES, SCORES
from tollens.schemas.corpora import QUESTIONS
from tollens.tables import Row

SIGNIFICANCE = 0.05
MEASURES = {"accuracy": "accuracy", "exact_match": "exact match", "f1": "F1"}
SUBSETS = {
    "unseen": "Not in the training set",
    "extended": "With an extended context",
    "hard": "Wrong from the options alone",
}
CURVES = {"train_loss": "Training loss", "val_accuracy": "Validation accuracy, %"}


def reading_section(params: Params, dataset: str, explorer: Explorer, workspace: Path) -> Row:
    settings, readers = params.load_questions[dataset], variants.readers_of(params, dataset)
    options = QUESTIONS.rows(workspace / layout.tables(dataset), columns=["options"])
    corpus = papers.corpus_of(dataset, settings)
    reference = corpus or ("reclor" if any(row["options"] for row in options) else "squad")
    section: Row = {
        "name": dataset,
        "smoke_test": settings.smoke_test,
        "note": settings.note,
        "sizes": explorer.sizes,
        "unit": "questions",
        "comparable": corpus is not None,
        "reference": papers.CORPORA[reference],
        "contrasts": [
            wording.data_contrast(
                corpus, reference, explorer.sizes.values(), unit="questions", note=settings.note
            ),
            *_contrasts(params, dataset, reference),
        ],
        "coverage": {
            label: [explorer.counts[split, tag] for split in explorer.sizes]
            for tag, label in LOGIC_FILTERS.items()
        },
        "variants": list(readers),
        "panels": [],
    }
    if not readers:
        return section

    folder = workspace / layout.comparisons(dataset)
    scores, differences = SCORES.rows(folder), DIFFERENCES.rows(folder)
    metrics = {
        name: json.loads((workspace / layout.metrics(f"{dataset}-{name}")).read_bytes())
        for name in readers
    }
    ensembles = params.compare.of(dataset).ensembles
    about = {name: variants.describe(reader) for name, reader in readers.items()}
    about |= {name: f"ensemble of {', '.join(members)}" for name, members in ensembles.items()}
    roles = {name: variants.role(reader) for name, reader in readers.items()}
    roles |= dict.fromkeys(ensembles, "ensemble")
    panels: list[Row] = []
    for split, measure in dict.fromkeys((row["split"], row["measure"]) for row in scores):
        own_scores, own_tests = (
            [row for row in rows if (row["split"], row["measure"]) == (split, measure)]
            for rows in (scores, differences)
        )
        published = {
            part: {
                name: papers.reader_figure(role, reference, part, measure)
                for name, role in roles.items()
            }
            for part in (split, "test")
        }
        systems = _systems(own_scores, about, published[split], published["test"])
        # The paper's ensemble has other backbones, so its lead over RoBERTa is no ensemble's gain.
        alike = {name: published[split][name] for name in readers}
        tests = [_test(row, alike) for row in own_tests if row["subset"] == "all"]
        panels.append(
            {
                "title": split if measure == "accuracy" else f"{split}, {MEASURES[measure]}",
                "split": split,
                "measure": MEASURES[measure],
                "questions": systems[0]["questions"],
                "systems": systems,
                "tests": tests,
                "statements": list(_statements(systems, tests, comparable=corpus is not None)),
                "charts": _charts(MEASURES[measure], systems, tests, comparable=corpus is not None),
                "sensitivity": _sensitivity(metrics, split),
                "direction": _probed(metrics, split, "direction"),
                **_breakdown(own_scores, own_tests),
            }
        )
    plots = {name: workspace / layout.plot(f"{dataset}-{name}") for name in readers}
    labelled = {panel["split"] for panel in panels}
    return section | {
        "panels": panels,
        "headline": {
            "title": f"{panels[0]['measure']} on {panels[0]['split']}",
            "rows": panels[0]["systems"],
            "statements": panels[0]["statements"],
        },
        "unlabelled": [split for split in explorer.sizes if split not in {"train", *labelled}],
        "coverage": section["coverage"]
        | {
            f"Truncated for {name}": [figures[split]["truncated"] for split in explorer.sizes]
            for name, figures in metrics.items()
            if any(figures[split]["truncated"] for split in explorer.sizes)
        },
        "curves": [
            charts.lines(_curve_title(name, reference), curves, list(readers))
            for name, curves in charts.read_curves(plots).items()
        ],
    }


def _curve_title(name: str, reference: str) -> str:
    titles = CURVES | {"val_f1": "Validation F1, %"}
    if reference == "squad":
        titles["val_accuracy"] = "Validation exact match, %"
    return titles.get(name, name)


def _systems(
    scores: Sequence[Row],
    about: Mapping[str, str],
    paper: Mapping[str, float | None],
    paper_test: Mapping[str, float | None],
) -> list[Row]:
    whole = [row for row in scores if row["subset"] == "all"]
    best = {row["system"]: row for row in whole if row["checkpoint"] == "best"}
    return [
        row
        | {"name": name, "about": about[name], "best": best[name]}
        | {"paper": paper[name], "paper_test": paper_test[name]}
        for row in whole
        if row["checkpoint"] == "last" and (name := row["system"])
    ]


def _judged(test: Row) -> Row:
    verdict = wording.verdict(test["difference"], clear=test["p"] < SIGNIFICANCE)
    return test | {"value": test["difference"], "verdict": verdict}


def _test(row: Row, paper: Mapping[str, float | None]) -> Row:
    theirs, baseline = paper.get(row["system"]), paper.get(row["against"])
    return _judged(row) | {
        "name": f"{row['system']} − {row['against']}",
        "paper": None if theirs is None or baseline is None else round(theirs - baseline, 1),
    }


def _statements(systems: Sequence[Row], tests: Sequence[Row], *, comparable: bool) -> Iterator[str]:
    for against in dict.fromkeys(test["against"] for test in tests):
        own = (test | {"name": test["system"]} for test in tests if test["against"] == against)
        yield from wording.compared(f"Against {against}", own)
    yield from wording.compared(
        "Against the paper's figures",
        (
            wording.beside_paper(row["name"], row, row["paper"])
            for row in systems
            if comparable and row["paper"] is not None
        ),
    )


def _charts(
    measure: str, systems: Sequence[Row], tests: Sequence[Row], *, comparable: bool
) -> list[Row]:
    def drawn(rows: Sequence[Row]) -> list[Row]:
        return [row if comparable else row | {"paper": None} for row in rows]

    made = [charts.intervals(f"Last epoch's {measure}, %", drawn(systems))]
    if tests:
        made.append(charts.intervals("Paired difference, points", drawn(tests), from_zero=True))
    return made


def _breakdown(scores: Sequence[Row], tests: Sequence[Row]) -> Row:
    """The rows of the tables by subset and by reasoning type."""
    first_tests = {(row["subset"], row["system"]): row for row in reversed(tests)}
    rows: dict[str, Row] = {}
    for score in scores:
        name = score["subset"]
        if score["checkpoint"] == "last" and name != "all":
            kind = name.removeprefix("type:")
            row = rows.setdefault(
                name,
                {"name": SUBSETS.get(name, kind), "questions": score["questions"], "cells": []}
                | {"paper": papers.TYPES.rows.get(kind, [None, None])},
            )
            test = first_tests.get((name, score["system"]))
            row["cells"].append(score | {"test": test and _judged(test)})
    return {
        "subsets": [row for name, row in rows.items() if not name.startswith("type:")],
        "types": [row for name, row in rows.items() if name.startswith("type:")],
    }


def _probed(metrics: Mapping[str, Row], split: str, probe: str) -> list[Row]:
    last = {name: each[split]["last"] for name, each in metrics.items()}
    return [figures[probe] | {"name": name} for name, figures in last.items() if probe in figures]


def _sensitivity(metrics: Mapping[str, Row], split: str) -> list[Row]:
    rows = _probed(metrics, split, "sensitivity")
    return [row | {"gap": _judged(row["gap"])} for row in rows]


def _contrasts(params: Params, dataset: str, reference: str) -> Iterator[Row]:
    trainings = {
        name: variants.training(params, reader)
        for name, reader in variants.readers_of(params, dataset).items()
    }
    ours = {name: _training(settings) for name, settings in trainings.items()}
    theirs = FineTune(
        model="roberta-large", layout="separate", epochs=10, batch_size=8, learning_rate=1e-5
    )
    for aspect, paper in _training(theirs).items() if ours else ():
        here = wording.by_variant({name: values[aspect] for name, values in ours.items()})
        yield wording.contrast(aspect, here, paper)

    extractors = {"paper": "The paper's Algorithm 1", "grammar": "Rules on the dependency tree"}
    extractor = params.extract_symbols.of(dataset).extractor
    yield wording.contrast("Extraction", extractors[extractor], extractors["paper"])
    benepar = params.parse.of(dataset).benepar
    parser = f"benepar ({PurePath(benepar).name})" if benepar else "From spaCy's dependency tree"
    yield wording.contrast("Constituents", parser, "The parser of Joshi et al. (2018)")
    if limit := {"reclor": 2, "logiqa": 3}.get(reference):
        here = f"At most {params.verbalize.of(dataset).max_sentences} sentences"
        yield wording.contrast("Extended context", here, f"At most {limit} sentences")


def _training(settings: FineTune) -> dict[str, str]:
    layouts = {"shared": "Passage encoded once for all options", "separate": "Once for each option"}
    return {
        "Backbone": PurePath(settings.model).name,
        "Encoding": layouts[settings.layout],
        "Training": f"{settings.epochs} epoch{'s' * (settings.epochs > 1)}, batches of "
        f"{settings.batch_size}, learning rate {settings.learning_rate:g}",
    }
