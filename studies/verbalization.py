"""Read our If-Then sentences back, and set them beside those that LReasoner's authors released.

The round trip is measured on held-out questions, and the comparison on ReClor's training set.
The ratio is the GPT-2 perplexity of their sentences over that of ours.
"""

import json
import math
import re
import statistics
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from random import Random

from benchmarks.logic_workspace import STAGES, arguments, tables
from tollens.logic.extraction.extract import extract_logic
from tollens.logic.extraction.settings import ExtractSymbols
from tollens.logic.symbols import CONTEXT
from tollens.schemas.corpora import QUESTIONS
from tollens.schemas.extraction import MENTIONS
from tollens.schemas.inference import EXTENSIONS, RELATED, VERBALIZED
from tollens.syntax.parsing import parse_texts
from tollens.tables import Row, Table

SCORED = 300
BATCH = 10
MODEL = "openai-community/gpt2"


def rows_of(table: Table, folder: Path, *, training: bool) -> list[Row]:
    splits = QUESTIONS.rows(folder, columns=["question_id", "split"])
    wanted = {row["question_id"] for row in splits if (row["split"] == "train") == training}
    return [row for row in table.rows(folder) if row["question_id"] in wanted]


def round_trip(name: str, folder: Path, extractor: str) -> None:
    """A sentence passes if, parsed alone, it states its own implication and no other."""
    keys = defaultdict(set)
    for row in rows_of(MENTIONS, folder, training=False):
        keys[row["question_id"], row["symbol_id"]].add(row["key"])
    rows = rows_of(VERBALIZED, folder, training=False)
    settings = ExtractSymbols().overridden({"extractor": extractor})
    same = 0
    for row, sentences in zip(rows, parse_texts([row["sentence"] for row in rows]), strict=True):
        found = extract_logic("", {CONTEXT: sentences}, settings=settings).implications
        same += len(found) == 1 and all(
            side.key in keys[row["question_id"], row[f"{place}_symbol"]]
            and side.negated == row[f"{place}_negated"]
            for place, side in (("if", found[0].condition), ("then", found[0].consequence))
        )
    print(f"{name}: {same / len(rows):.1%} of {len(rows)} sentences give back their implication")


def perplexity(name: str, sentences: Sequence[str]) -> float:
    """Over all tokens of a seeded sample of the distinct sentences."""
    import torch
    from transformers import AutoModelForCausalLM, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(MODEL)
    tokenizer.pad_token = tokenizer.eos_token
    model = AutoModelForCausalLM.from_pretrained(MODEL).eval()
    sample = sorted(Random(0).sample(sorted(set(sentences)), SCORED), key=len)
    losses, lengths = [], []
    for start in range(0, SCORED, BATCH):
        texts = [tokenizer.bos_token + text for text in sample[start : start + BATCH]]
        batch = tokenizer(texts, padding=True, return_tensors="pt")
        with torch.inference_mode():
            logits = model(**batch).logits[:, :-1]
        real = batch.attention_mask[:, 1:]
        loss = -logits.log_softmax(-1).gather(-1, batch.input_ids[:, 1:, None])[..., 0]
        losses += ((loss * real).sum(1) / real.sum(1)).tolist()
        lengths += real.sum(1).tolist()
    result = math.exp(statistics.fmean(losses, lengths))
    median, tokens = math.exp(statistics.median(losses)), statistics.fmean(lengths)
    print(f"{name}: perplexity {result:.1f}, median {median:.1f}, {tokens:.1f} tokens a sentence")
    return result


def print_coverage(name: str, questions: Sequence[Sequence[str]]) -> None:
    options = statistics.fmean(bool(text) for texts in questions for text in texts)
    some = statistics.fmean(any(texts) for texts in questions)
    print(f"{name}: an extension for {options:.1%} of options, in {some:.1%} of questions")


def main() -> None:
    args = arguments(__doc__)
    released = (args.data / "lreasoner" / "reclor-train-extended.jsonl").read_text("utf-8")
    theirs = [json.loads(line)["extended"] for line in released.strip().split("\n")]
    ours = defaultdict(list)
    with tables(args, "reclor", STAGES[:3]) as folder:
        for row in rows_of(EXTENSIONS, folder, training=True):
            ours[row["question_id"]].append(row["extension"])
        sentences = [row["sentence"] for row in rows_of(RELATED, folder, training=True)]
        round_trip("reclor", folder, args.extractor)
    with tables(args, "logiqa", STAGES[:3]) as folder:
        round_trip("logiqa", folder, args.extractor)
    print_coverage("ours", list(ours.values()))
    print_coverage("authors", theirs)
    texts = (text for options in theirs for text in options if text)
    authors = [sentence for text in texts for sentence in re.split(r"(?<=\.) (?=If )", text)]
    print(f"ratio: {perplexity('authors', authors) / perplexity('ours', sentences):.2f}")


if __name__ == "__main__":
    main()
