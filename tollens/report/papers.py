"""What the two papers report. All figures are in percent."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from tollens.corpora.settings import Corpus

LREASONER = "Logic-Driven Context Extension and Data Augmentation for Logical Reasoning of Text"
LTN = "Investigating Logic Tensor Networks for Neural-Symbolic Argument Mining"

CORPORA = {"reclor": "ReClor", "logiqa": "LogiQA", "squad": "SQuAD", "abstrct": "AbstRCT"}
# Of the training, validation and test splits.
SIZES = {
    "reclor": [4638, 500, 1000],
    "logiqa": [7376, 651, 651],
    "squad": [87599, 10570],
    "abstrct": [350, 50, 100, 100, 100],
}


@dataclass(frozen=True)
class Published:
    title: str
    columns: Sequence[str]
    rows: Mapping[str, Sequence[float | None]]

    def get(self, row: str | None, column: str) -> float | None:
        if row is None or row not in self.rows or column not in self.columns:
            return None
        return self.rows[row][self.columns.index(column)]


_RECLOR = ["ReClor val", "ReClor test", "EASY", "HARD"]

OVERALL = Published(
    "Table 2: accuracy",
    [*_RECLOR, "LogiQA val", "LogiQA test"],
    {
        "BERT": [53.8, 49.8, 72.0, 32.3, 33.8, 32.1],
        "RoBERTa": [62.6, 55.6, 75.5, 40.0, 35.9, 35.3],
        "ALBERT": [70.2, 66.5, 76.6, 58.6, 38.9, 37.6],
        "DeBERTa": [74.4, 68.9, 83.4, 57.5, 44.4, 41.5],
        "DAGN": [65.8, 58.3, 75.9, 44.5, 36.9, 39.3],
        "LReasoner, RoBERTa": [66.2, 62.4, 81.4, 47.5, 38.1, 40.6],
        "LReasoner, ALBERT": [73.2, 70.7, 81.1, 62.5, 41.6, 41.2],
        "LReasoner, DeBERTa": [74.6, 71.8, 83.4, 62.7, 45.8, 43.3],
        "LReasoner, ensemble": [78.0, 76.1, 87.0, 67.5, 45.8, 45.0],
        "Humans": [None, 63.0, 57.1, 67.2, None, 86.0],
    },
)
ABLATION = Published(
    "Table 3: ablation",
    _RECLOR,
    {
        "RoBERTa": OVERALL.rows["RoBERTa"][:4],
        "+ CE": [65.2, 58.3, 78.6, 42.3],
        "+ DA": [65.8, 61.0, 80.9, 45.4],
        "+ CE + DA": OVERALL.rows["LReasoner, RoBERTa"][:4],
    },
)
NEGATIVES = Published(
    "Table 4: negative samples",
    _RECLOR[1:],
    {
        "None": ABLATION.rows["RoBERTa"][1:],
        "Random context": [58.2, 79.3, 41.6],
        "Random deletion": [58.9, 78.9, 43.2],
        "Logical": ABLATION.rows["+ DA"][1:],
    },
)
TYPES = Published(
    "Table 5: reasoning types, on ReClor's test set",
    ["ALBERT", "LReasoner, ALBERT"],
    {
        "Necessary Assumptions": [73.7, 76.3],
        "Sufficient Assumptions": [70.0, 70.0],
        "Strengthen": [69.1, 70.2],
        "Weaken": [64.6, 59.3],
        "Evaluation": [69.2, 69.2],
        "Implication": [43.8, 54.3],
        "Conclusion/Main Point": [80.6, 77.8],
        "Most Strongly Supported": [58.9, 71.4],
        "Explain or Resolve": [60.7, 67.9],
        "Principle": [72.3, 76.9],
        "Dispute": [63.3, 80.0],
        "Technique": [75.0, 80.6],
        "Role": [78.1, 68.8],
        "Identify a Flaw": [65.0, 71.8],
        "Match Flaws": [61.3, 61.3],
        "Match Structures": [56.7, 86.7],
        "Others": [68.5, 72.6],
    },
)
SQUAD = Published(
    "Table 6: SQuAD's development set",
    ["Exact match", "F1"],
    {
        "RoBERTa-base": [83.0, 90.4],
        "LReasoner, RoBERTa-base": [85.6, 91.7],
        "RoBERTa-large": [88.9, 94.6],
        "LReasoner, RoBERTa-large": [89.3, 94.8],
    },
)

_MINING_COLUMNS = {
    ("maj", "component_f1"): "Comp. F1, MAJ",
    ("avg", "component_f1"): "Comp. F1, AVG",
    ("maj", "link_f1"): "Link F1, MAJ",
    ("avg", "link_f1"): "Link F1, AVG",
    ("members", "component_alpha"): "Comp. α",
    ("members", "link_alpha"): "Link α",
    ("maj", "Eq. 2"): "Eq. 2, MAJ",
    ("avg", "Eq. 2"): "Eq. 2, AVG",
    ("maj", "Eq. 3"): "Eq. 3, MAJ",
    ("avg", "Eq. 3"): "Eq. 3, AVG",
}
MINING = Published(
    "Table 1: AbstRCT (100 stands for the paper's ≈ 100)",
    list(_MINING_COLUMNS.values()),
    {
        "val, Neural": [83, 84, 42, 41, 77, 66, 88, 84, 92, 83],
        "val, NeSy": [84, 85, 44, 43, 81, 71, 99, 98, 99, 99],
        "neoplasm, Neural": [79, 80, 34, 31, 77, 64, 87, 81, 96, 85],
        "neoplasm, NeSy": [79, 78, 35, 35, 79, 70, 99, 96, 99, 94],
        "glaucoma, Neural": [82, 82, 45, 43, 75, 66, 93, 90, 89, 74],
        "glaucoma, NeSy": [81, 82, 47, 45, 75, 71, 100, 98, 99, 90],
        "mixed, Neural": [81, 81, 38, 34, 75, 64, 89, 85, 95, 86],
        "mixed, NeSy": [81, 80, 39, 40, 76, 69, 100, 97, 97, 96],
    },
)
TEST_SETS = ("neoplasm", "glaucoma", "mixed")
_EQUATIONS = {
    "forallx,y:Link(x,y)->~Link(y,x)": "Eq. 2",
    "forallx,y:Link(x,y)&Claim(x)->Claim(y)": "Eq. 3",
}

_READERS = {
    "base": [(OVERALL, "RoBERTa"), (SQUAD, "RoBERTa-large")],
    "ce": [(ABLATION, "+ CE"), (SQUAD, "LReasoner, RoBERTa-large")],
    "da": [(ABLATION, "+ DA")],
    "ce_da": [(OVERALL, "LReasoner, RoBERTa")],
    "random_context": [(NEGATIVES, "Random context")],
    "random_deletion": [(NEGATIVES, "Random deletion")],
    "ensemble": [(OVERALL, "LReasoner, ensemble")],
}


def corpus_of(dataset: str, corpus: Corpus) -> str | None:
    """Which of the papers' corpora a data set is, by its name up to the first `-` or `_`."""
    name = re.split("[-_]", dataset.lower())[0]
    return name if name in CORPORA and not corpus.smoke_test else None


def reader_figure(role: str | None, corpus: str, split: str, measure: str) -> float | None:
    """With RoBERTa-large, but for the ensemble."""
    column = f"{CORPORA[corpus]} {'val' if split == 'val' else 'test'}"
    if measure != "accuracy":
        column = {"exact_match": "Exact match", "f1": "F1"}[measure]
    figures = (table.get(row, column) for table, row in _READERS.get(role or "", []))
    return next(filter(None, figures), None)


def miner_figure(system: str, splits: Sequence[str], labelling: str, measure: str) -> float | None:
    """The mean over these rows of Table 1. A rule's measure is its `equation`."""
    column = _MINING_COLUMNS.get((labelling, measure), "")
    figures = [MINING.get(f"{split}, {system}", column) for split in splits]
    known = [figure for figure in figures if figure is not None]
    return fmean(known) if known and known == figures else None


def equation(formula: str) -> str | None:
    """The paper's name for a rule that is written as the presets write it."""
    return _EQUATIONS.get("".join(formula.split()))
