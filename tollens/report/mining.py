"""The report's section on one argument corpus."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from pathlib import Path, PurePath

from tollens import layout
from tollens.arguments import folders
from tollens.arguments.settings import Miner, TrainLtn
from tollens.params import Params
from tollens.report import charts, papers, wording
from tollens.report.explorers import Explorer
from tollens.schemas.arguments import LEXICON
from tollens.schemas.measures import SCORES
from tollens.tables import Row

TEST_MEAN = "mean of tests"
LABELLINGS = {"maj": "MAJ", "avg": "AVG", "output": "hard rules"}
ACCURACY = {"component_f1": "Component F1", "link_f1": "Link F1"}
AGREEMENT = {"component_alpha": "Component agreement", "link_alpha": "Link agreement"}
CURVES = {"val_link_f1": "Validation link F1, from 0 to 1", "loss": "Training loss"}


@dataclass(frozen=True)
class Scores:
    """One split's figures for every variant, each with the paper's."""

    miners: Mapping[str, Miner]
    rows: Mapping[tuple[str, str, str], Row]  # by variant, labelling and measure
    paper_splits: Sequence[str]
    equations: Mapping[str, str | None]  # by compliance measure

    def paper(self, miner: Miner, labelling: str, measure: str) -> float | None:
        system = "NeSy" if miner.train_on_rules else "Neural"
        name = self.equations.get(measure) or measure
        return papers.miner_figure(system, self.paper_splits, labelling, name)

    def get(self, variant: str, labelling: str, measure: str) -> Row:
        labelling = "members" if measure in AGREEMENT else labelling
        paper = self.paper(self.miners[variant], labelling, measure)
        return self.rows[variant, labelling, measure] | {"name": variant, "paper": paper}

    def gain(self, variant: str, measure: str) -> Row:
        """By majority, before any hard rule, so that it shows what training did."""
        miner = self.miners[variant]
        row, baseline = (self.get(name, "maj", measure) for name in (variant, miner.baseline))
        low, high = row["gain_low"], row["gain_high"]
        known = self.tests_rules(variant) and row["paper"] is not None
        return {
            "value": row["gain"],
            "low": low,
            "high": high,
            "verdict": low is not None and wording.verdict(row["gain"], clear=low > 0 or high < 0),
            "paper": row["paper"] - baseline["paper"] if known else None,
        }

    def tests_rules(self, variant: str) -> bool:
        """Whether it is its baseline's network, with rules added."""
        miner, baseline = self.miners[variant], self.miners[self.miners[variant].baseline]
        same = miner.network == baseline.network
        return same and miner.train_on_rules and not baseline.train_on_rules


def mining_section(params: Params, dataset: str, explorer: Explorer, workspace: Path) -> Row:
    settings, rules = params.load_arguments[dataset], params.rules.of(dataset)
    miners = {run.variant: run for run in params.miners.values() if run.dataset == dataset}
    corpus = papers.corpus_of(dataset, settings)
    equations = {name: papers.equation(rule.formula) for name, rule in rules.axioms.items()}
    section: Row = {
        "name": dataset,
        "smoke_test": settings.smoke_test,
        "note": settings.note,
        "sizes": explorer.sizes,
        "unit": "abstracts",
        "comparable": corpus == "abstrct",
        "reference": papers.CORPORA["abstrct"],
        "contrasts": [
            wording.data_contrast(
                corpus, "abstrct", explorer.sizes.values(), unit="abstracts", note=settings.note
            ),
            *_contrasts(params, dataset, miners, workspace),
        ],
        "rules": {
            name: {"formula": rule.formula, "equation": equations[name]}
            for name, rule in rules.axioms.items()
        },
        "definitions": rules.definitions,
        "variants": list(miners),
        "panels": [],
    }
    if not miners:
        return section

    splits: dict[str, dict[tuple[str, str, str], Row]] = {}
    for name, miner in miners.items():
        for row in SCORES.rows(workspace / folders.measured(miner)):
            splits.setdefault(row["split"], {})[name, row["labelling"], row["measure"]] = row
    hard = {
        name: [key for key, rule in rules.hardened(miner.hard).axioms.items() if rule.hard]
        for name, miner in miners.items()
    }
    compliance = {f"compliance_{name}": f"Compliance with {name}" for name in rules.axioms}
    named = {f"compliance_{name}": equation for name, equation in equations.items()}
    panels: list[Row] = [
        {"title": split}
        | _panel(
            Scores(miners, splits[split], _paper_splits(split, list(splits)), named),
            ACCURACY | AGREEMENT | compliance,
            hard,
            section,
        )
        for split in sorted(splits, key=lambda split: (split != TEST_MEAN, split == "val"))
    ]
    plots = {name: workspace / layout.plot(f"{dataset}-{name}") for name in miners}
    drawn = {
        name: charts.lines(CURVES.get(name, name.removeprefix("rule_")), curves, list(miners))
        for name, curves in charts.read_curves(plots).items()
    }
    return section | {
        "panels": panels,
        "headline": panels[0]["headline"] | {"title": f"link F1 on {panels[0]['title']}"},
        "curves": [chart for name, chart in drawn.items() if name in CURVES],
        "axioms": [chart for name, chart in drawn.items() if name not in CURVES],
    }


def _paper_splits(split: str, splits: Sequence[str]) -> list[str]:
    """The rows of the paper's table that a split stands beside: all tests, unless it is named."""
    if split == "val":
        return [split]
    tests = [name for name in splits if name not in ("val", TEST_MEAN)]
    parts = tests if split == TEST_MEAN else [split]
    named = [name for part in parts for name in papers.TEST_SETS if name in part.lower()]
    return named or list(papers.TEST_SETS)


def _panel(
    scores: Scores, measures: Mapping[str, str], hard: Mapping[str, list[str]], section: Row
) -> Row:
    systems = [
        {
            "name": name,
            "about": _describe(miner),
            "rows": {
                title: {key: scores.get(name, labelling, key) for key in measures}
                for labelling, title in LABELLINGS.items()
                if labelling != "output" or hard[name]
            },
            "end_to_end": [scores.rows[name, "end_to_end", key] for key in ("span_f1", *ACCURACY)],
        }
        for name, miner in scores.miners.items()
    ]
    effects = {
        name: {title: scores.gain(name, key) for key, title in measures.items()}
        for name, miner in scores.miners.items()
        if miner.baseline != name
    }
    drawn = []
    for key, title in measures.items():
        rows = [scores.get(name, "maj", key) for name in scores.miners]
        rows = [row if section["comparable"] else row | {"paper": None} for row in rows]
        if defined := [row for row in rows if row["value"] is not None]:
            drawn.append(charts.intervals(title, defined))
    claims = [
        f"Do rules help {name}, as the paper claims? {_claims(gains)}"
        for name, gains in effects.items()
        if scores.tests_rules(name) and not section["smoke_test"]
    ]
    final = {name: "output" if hard[name] else "maj" for name in scores.miners}
    gaps = {key: _gaps(scores, final, key) if section["comparable"] else [] for key in ACCURACY}
    return {
        "headline": {
            "rows": [scores.get(name, labelling, "link_f1") for name, labelling in final.items()],
            "statements": [*claims, *gaps["link_f1"]],
        },
        "systems": systems,
        "effects": [
            {"name": name, "against": scores.miners[name].baseline, "gains": gains}
            | {"tests_rules": scores.tests_rules(name)}
            for name, gains in effects.items()
        ],
        "statements": [*_effects(scores, effects), *claims, *chain(*gaps.values())],
        "charts": drawn,
    }


def _describe(miner: Miner) -> str:
    network = "the paper's network" if miner.network == "paper" else "context network"
    return f"{network}, {'trained on rules' if miner.train_on_rules else 'no rules'}"


def _effects(scores: Scores, effects: Mapping[str, Row]) -> Iterator[str]:
    for name, gains in effects.items():
        yield from wording.compared(
            f"From {scores.miners[name].baseline} to {name}",
            (gain | {"name": _lower(title)} for title, gain in gains.items()),
        )


def _gaps(scores: Scores, labellings: Mapping[str, str], measure: str) -> list[str]:
    gaps = []
    for name, labelling in labellings.items():
        row, paper = scores.get(name, labelling, measure), scores.get(name, "maj", measure)["paper"]
        if row["value"] is not None and paper is not None:
            gaps.append(wording.beside_paper(name, row, paper, rounding=0.5))
    return wording.compared(f"Against the paper's {_lower(ACCURACY[measure])}", gaps)


def _claims(gains: Mapping[str, Row]) -> str:
    """Whether rules improve the three things that the paper says they do."""
    answers = []
    for claim in ("link F1", "agreement", "compliance"):
        verdicts = {gain["verdict"] for title, gain in gains.items() if claim in _lower(title)}
        verdicts -= {False}
        if "higher" in verdicts:
            answer = "yes" if len(verdicts) == 1 else "in part"
        else:
            answer = "no, it falls" if "lower" in verdicts else "within noise"
        answers.append(f"{claim[0].upper()}{claim[1:]}: {answer if verdicts else 'undefined'}.")
    return " ".join(answers)


def _lower(title: str) -> str:
    return title[0].lower() + title[1:]


def _contrasts(
    params: Params, dataset: str, miners: Mapping[str, Miner], workspace: Path
) -> Iterator[Row]:
    if not miners:
        return
    if any(miner.network == "paper" for miner in miners.values()):
        folder = workspace / folders.features(dataset, "paper") / folders.EMBEDDER
        with LEXICON.open(folder) as file:
            words = file.metadata.num_rows
            width = len(next(file.iter_batches(1))["vector"][0])
        name = PurePath(params.embed.vectors).name
        here = f"{name}: {words:,} usable words, {width} dimensions"
        same = name == "glove.twitter.27B.25d.txt"
        yield wording.contrast("Word vectors", here, "All of GloVe, 25 dimensions") | {"same": same}
    if any(miner.network == "context" for miner in miners.values()):
        encoder = PurePath(params.encode[dataset].encoder).name
        yield wording.contrast("Encoder", f"{encoder}, for the context network", "None")
    ours = {
        name: _training(miner.network, params.train_ltn.overridden(miner.train_ltn))
        for name, miner in miners.items()
    }
    theirs = TrainLtn(
        members=20, hidden=[10, 20, 10], dropout=0.4, patience=1000, variables_range="corpus"
    )
    for aspect, paper in _training("paper", theirs).items():
        here = wording.by_variant({name: values[aspect] for name, values in ours.items()})
        yield wording.contrast(aspect, here, paper)
    axioms = params.rules.of(dataset).axioms
    names = sorted(papers.equation(rule.formula) or name for name, rule in axioms.items())
    yield wording.contrast("Rules", wording.listed(names or ["None"]), "Eq. 2 and Eq. 3")


def _training(network: str, settings: TrainLtn) -> dict[str, str]:
    layers = ", ".join(map(str, settings.hidden))
    ranges = {"document": "The components of one abstract", "corpus": "All training components"}
    return {
        "Network": f"Layers of {layers} on mean word vectors, dropout {settings.dropout:g}"
        if network == "paper"
        else "A transformer's embeddings, with each component's place and neighbours",
        "Ensemble": f"{settings.members} members, patience {settings.patience:,}",
        "Variables' range": ranges[settings.variables_range],
    }
