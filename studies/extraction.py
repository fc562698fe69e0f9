"""Samples of the training contexts, on which the `grammar` extractor is judged.

`implications` prints random ones of its output, each under its sentence. `held-out` prints the
model-labelled sentences of extraction_held_out.csv, in the form that score_logic.py reads.
"""

import argparse
import csv
import json
import random
import re
from collections.abc import Iterator
from pathlib import Path

from tollens.corpora.questions import read_questions
from tollens.logic.extraction.extract import extract_logic
from tollens.logic.extraction.settings import ExtractSymbols
from tollens.logic.extraction.wording import affirm
from tollens.logic.symbols import CONTEXT, Implication, Mention
from tollens.syntax.cleanup import repair
from tollens.syntax.parsing import parse_texts
from tollens.tables import Row

TRAINING_FILES = {"reclor": "reclor/train.json", "logiqa": "logiqa/Train.txt"}
CONTEXTS_PER_IMPLICATION = 4  # so that few of the sample share a context
HELD_OUT = Path(__file__).with_name("extraction_held_out.csv")


def sample(path: Path, size: int, seed: int) -> list[tuple[str, Implication]]:
    chance = random.Random(seed)
    contexts = sorted({row["context"] for row in read_questions(path)})
    chosen = chance.sample(contexts, min(len(contexts), CONTEXTS_PER_IMPLICATION * size))
    found = [
        (sentences[each.sentence].text, each)
        for sentences in parse_texts(chosen)
        for each in extract_logic("", {CONTEXT: sentences}, settings=ExtractSymbols()).implications
    ]
    return chance.sample(found, min(len(found), size))


def literal(mention: Mention) -> str:
    return f"{'¬' * mention.negated}[{affirm(mention.clause)}]"


def held_out(path: Path) -> Iterator[Row]:
    """`start` and `end` count in the repaired context, and each anchor's offset in the sentence."""
    contexts = {row["question_id"]: row["context"] for row in read_questions(path)}
    for row in csv.DictReader(HELD_OUT.read_text().splitlines()):
        text = repair(contexts[row["question_id"]])[int(row["start"]) : int(row["end"])]
        pairs = {name: anchored(row[name], text) for name in ("implies", "never")}
        yield {"text": text, "construct": row["construct"], **pairs}


def anchored(pairs: str, text: str) -> list[list[str]]:
    """`+3>-20` as `[["+rains", "-dry"]]`."""
    spelled = re.sub(r"\d+", lambda at: re.split(r"\W", text[int(at[0]) :])[0], pairs)
    return [pair.split(">") for pair in spelled.split()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["implications", "held-out"])
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--corpus", choices=TRAINING_FILES, default="reclor")
    parser.add_argument("--size", type=int, default=100)
    parser.add_argument("--seed", type=int, default=8)
    args = parser.parse_args()
    if args.what == "held-out":
        for label in held_out(args.data / TRAINING_FILES["reclor"]):
            print(json.dumps(label))
        return
    path = args.data / TRAINING_FILES[args.corpus]
    for number, (text, each) in enumerate(sample(path, args.size, args.seed), 1):
        print(f"{number}. {text}")
        print(f"   {each.kind}: {literal(each.condition)} → {literal(each.consequence)}")


if __name__ == "__main__":
    main()
