"""Our extended contexts beside those that LReasoner's authors released, on ReClor's training set.

The ratio is the GPT-2 perplexity of their sentences over that of ours.
"""

import json
import math
import re
import statistics
from collections.abc import Sequence
from pathlib import Path
from random import Random

from logic_workspace import STAGES, arguments, parsed

from tollens import layout
from tollens.logic.extraction.extract import extract_logic
from tollens.logic.extraction.settings import ExtractSymbols
from tollens.logic.symbols import CONTEXT
from tollens.schemas.extraction import MENTIONS
from tollens.schemas.inference import EXTENSIONS, RELATED, VERBALIZED
from tollens.syntax.parsing import parse_texts
from tollens.tables import Row

ROUND_TRIPS = 1000
SCORED = 300
MODEL = "openai-community/gpt2"


def training(rows: Sequence[Row]) -> list[Row]:
    return [row for row in rows if row["question_id"].startswith("train")]


def round_trip(folder: Path, extractor: str) -> float:
    """The share of sentences that state their own implication, and no other, when read again."""
    keys: dict[tuple[str, int], set[str]] = {}
    for row in MENTIONS.rows(folder):
        keys.setdefault((row["question_id"], row["symbol_id"]), set()).add(row["key"])
    sample = Random(0).sample(training(VERBALIZED.rows(folder)), ROUND_TRIPS)
    settings = ExtractSymbols().overridden({"extractor": extractor})
    same = 0
    for row, sentences in zip(sample, parse_texts([r["sentence"] for r in sample]), strict=True):
        found = extract_logic("", {CONTEXT: sentences}, settings=settings).implications
        same += len(found) == 1 and all(
            side.key in keys[row["question_id"], row[f"{name}_symbol"]]
            and side.negated == row[f"{name}_negated"]
            for name, side in (("if", found[0].condition), ("then", found[0].consequence))
        )
    return same / len(sample)


def perplexities(texts: dict[str, list[str]]) -> dict[str, float]:
    """Over all tokens of a seeded sample of each side's distinct sentences."""
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    model = AutoModelForCausalLM.from_pretrained(MODEL).eval()
    results = {}
    for name, sentences in texts.items():
        losses, lengths = [], []
        for sentence in Random(0).sample(sorted(set(sentences)), SCORED):
            ids = tokenizer(tokenizer.bos_token + sentence, return_tensors="pt").input_ids
            with torch.inference_mode():
                losses.append(model(ids, labels=ids).loss.item())
            lengths.append(ids.shape[1] - 1)
        results[name] = math.exp(statistics.fmean(losses, lengths))
        median = math.exp(statistics.median(losses))
        print(f"{name}: perplexity {results[name]:.1f}, median sentence {median:.1f}, ", end="")
        print(f"{statistics.fmean(lengths):.1f} tokens a sentence")
    return results


def print_coverage(name: str, questions: Sequence[Sequence[str]]) -> None:
    options = statistics.fmean(bool(text) for texts in questions for text in texts)
    some = statistics.fmean(any(texts) for texts in questions)
    print(f"{name}: an extension for {options:.1%} of options, in {some:.1%} of questions")


def main() -> None:
    args = arguments(__doc__)
    released = (args.data / "lreasoner" / "reclor-train-extended.jsonl").read_text("utf-8")
    theirs = [json.loads(line)["extended"] for line in released.strip().split("\n")]
    ours: dict[str, list[str]] = {}
    with parsed(args, "reclor", STAGES[:3]) as workspace:
        folder = workspace / layout.tables("reclor")
        for row in training(EXTENSIONS.rows(folder)):
            ours.setdefault(row["question_id"], []).append(row["extension"])
        sentences = [row["sentence"] for row in training(RELATED.rows(folder))]
        print(f"round trip: {round_trip(folder, args.extractor):.1%} of {ROUND_TRIPS} sentences")
    print_coverage("ours", list(ours.values()))
    print_coverage("authors", theirs)
    texts = (text for options in theirs for text in options if text)
    authors = [sentence for text in texts for sentence in re.split(r"(?<=\.) (?=If )", text)]
    scores = perplexities({"ours": sentences, "authors": authors})
    print(f"ratio: {scores['authors'] / scores['ours']:.2f}")


if __name__ == "__main__":
    main()
