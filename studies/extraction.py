"""Print random implications from the training contexts, each under its sentence, to be judged."""

import argparse
import random
from pathlib import Path

from tollens.corpora.questions import read_questions
from tollens.logic.extraction.extract import extract_logic
from tollens.logic.extraction.settings import ExtractSymbols
from tollens.logic.extraction.wording import affirm
from tollens.logic.symbols import CONTEXT, Implication, Mention
from tollens.syntax.parsing import parse_texts

TRAINING_FILES = {"reclor": "reclor/train.json", "logiqa": "logiqa/Train.txt"}
CONTEXTS_PER_IMPLICATION = 4  # so that few of the sample share a context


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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, default=Path("../shared/data"))
    parser.add_argument("--corpus", choices=TRAINING_FILES, default="reclor")
    parser.add_argument("--size", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    path = args.data / TRAINING_FILES[args.corpus]
    for number, (text, each) in enumerate(sample(path, args.size, args.seed), 1):
        print(f"{number}. {text}")
        print(f"   {each.kind}: {literal(each.condition)} → {literal(each.consequence)}")


if __name__ == "__main__":
    main()
