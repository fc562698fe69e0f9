"""Can a bag of words tell a negative from its passage, and does the negative's logic differ?

Accuracy is by five-fold cross-validation on ReClor, and all questions that share a passage share
a fold. The ratio is the accuracy on the negatives that LReasoner's authors released over ours.
"""

import json
from collections.abc import Sequence

import numpy as np
import pandas as pd
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline

from benchmarks.logic_workspace import STAGES, arguments, tables
from tollens.logic.extension import close_context
from tollens.logic.extraction.extract import extract_logic
from tollens.logic.extraction.settings import ExtractSymbols
from tollens.logic.settings import ExtendLogic
from tollens.logic.symbols import CONTEXT
from tollens.schemas.corpora import QUESTIONS
from tollens.schemas.inference import NEGATIVES
from tollens.syntax.cleanup import repair
from tollens.syntax.parsing import parse_texts

REREAD = 200
TOKEN = r"\w+|[^\w\s]"
BAGS = {
    "words": CountVectorizer(token_pattern=TOKEN),
    "words and pairs": CountVectorizer(token_pattern=TOKEN, ngram_range=(1, 2), binary=True),
    "tf-idf": TfidfVectorizer(token_pattern=TOKEN, ngram_range=(1, 2)),
}


def detect(name: str, passages: Sequence[str], negatives: Sequence[str]) -> float:
    """The best bag's accuracy."""
    texts, labels = [*passages, *negatives], np.repeat([0, 1], len(passages))
    scores = {
        bag: cross_val_score(
            make_pipeline(vectorizer, LogisticRegression(solver="liblinear", random_state=0)),
            texts,
            labels,
            groups=[*passages, *passages],
            cv=GroupKFold(5),
        ).mean()
        for bag, vectorizer in BAGS.items()
    }
    print(f"{name} ({len(passages)}):", ", ".join(f"{k} {v:.1%}" for k, v in scores.items()))
    return float(max(scores.values()))


def meanings(texts: Sequence[str], settings: ExtractSymbols) -> list[set[tuple[object, ...]]]:
    """Each text's closure when it is parsed afresh, in terms that two texts can share."""
    found = []
    for sentences in parse_texts(texts):
        logic = extract_logic("", {CONTEXT: sentences}, settings=settings)
        sides = (side for each in logic.implications for side in (each.condition, each.consequence))
        keys = {side.symbol: side.key for side in sides}
        pairs = close_context(logic, ExtendLogic()).meaning
        found.append({(keys[a.symbol], a.negated, keys[b.symbol], b.negated) for a, b in pairs})
    return found


def reread(name: str, rows: pd.DataFrame, settings: ExtractSymbols) -> None:
    sample = rows.sample(min(REREAD, len(rows)), random_state=0)
    both = meanings([*sample.passage, *sample.context], settings)
    differ = np.mean([a != b for a, b in zip(both, both[len(sample) :], strict=False)])
    print(f"{name}: read as a whole passage, the closure differs in {differ:.1%} of {len(sample)}")


def main() -> None:
    args = arguments(__doc__)
    with tables(args, "reclor", STAGES) as folder:
        questions = QUESTIONS.frame(folder).dropna(subset="label").set_index("question_id")
        rows = NEGATIVES.frame(folder)
    passages = questions.context.map(repair)
    rows["passage"] = rows.question_id.map(passages)
    for strategy, count in rows.strategy.value_counts().items():
        print(f"{strategy}: {count / len(questions):.1%} of {len(questions)} questions")
    logic = rows[rows.strategy == "logic"]
    altered = rows[rows.strategy != "random_context"]
    for name, some in altered.groupby(altered.strategy + ", " + altered.operation):
        detect(str(name), list(some.passage), list(some.context))
    edited = logic[logic.operation != "delete"]
    ours = detect("reverse and negate", list(edited.passage), list(edited.context))
    settings = ExtractSymbols().overridden({"extractor": args.extractor})
    reread("negatives", logic, settings)
    reread("rewordings", rows[rows.strategy == "rewording"], settings)

    released = (args.data / "lreasoner" / "reclor-val-negatives.jsonl").read_text("utf-8")
    theirs = [json.loads(line) for line in released.strip().split("\n")]
    originals = [passages[row["id_string"]] for row in theirs]
    authors = detect("authors", originals, [repair(row["negative"]) for row in theirs])
    print(f"ratio: {authors / ours:.2f}")


if __name__ == "__main__":
    main()
