"""Time the parse stage with benepar beside benepar's spaCy plug-in, used as its README shows.

Both parse the contexts and options of the same ReClor questions, on every core, with the same spaCy
model and an untrained model of benepar_en3's shape. Loading the models is not timed. The plug-in
is handed the repaired text; the stage's time includes the repair and writing its table.
With a trained model, the two sides' labelled brackets are compared too.
"""

import argparse
import os
import tempfile
import time
import warnings
from collections import Counter
from pathlib import Path

import spacy
import torch

from studies.benepar_folders import T5_SMALL, new_parser, save
from tollens.console import console
from tollens.corpora.questions import read_questions
from tollens.processes import cores
from tollens.schemas.corpora import QUESTIONS, SHARD_SIZE
from tollens.schemas.syntax import SENTENCES
from tollens.syntax import benepar_model, spacy_model
from tollens.syntax.cleanup import repair
from tollens.syntax.corpus import parse_corpus
from tollens.syntax.parsing import parse_texts
from tollens.syntax.sentence import Sentence, by_question
from tollens.syntax.settings import Parse
from tollens.tables import Row

LABELS = 113  # About as many as the Penn Treebank has, with unary chains.
WARM_UP = "Both sides parse this sentence before their clocks start."

# For each sentence, by its text's number and its characters: its labelled character spans.
Brackets = dict[tuple[int, int, int], Counter[tuple[str, int, int]]]


def run_stage(questions: list[Row], settings: Parse) -> tuple[float, list[list[Sentence]]]:
    parse_texts([WARM_UP], settings)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        QUESTIONS.write(folder, questions, group_size=SHARD_SIZE)
        start = time.perf_counter()
        parse_corpus(folder, settings)
        seconds = time.perf_counter() - start
        parsed = by_question(SENTENCES.rows(folder))
    return seconds, [sentences for parts in parsed.values() for sentences in parts.values()]


def run_plug_in(texts: list[str], model: Path) -> tuple[float, list[spacy.tokens.Doc]]:
    nlp = spacy.load(spacy_model.load(spacy_model.DEFAULT).path)
    with benepar_model.transformers_5():
        nlp.add_pipe("benepar", config={"model": str(model)})
    nlp(WARM_UP)
    start = time.perf_counter()
    docs = [nlp(text) for text in texts]
    return time.perf_counter() - start, docs


def report_agreement(parsed: list[list[Sentence]], docs: list[spacy.tokens.Doc]) -> None:
    ours: Brackets = {
        (n, s.start, s.end): Counter(
            (label, s.tokens[start].start, s.tokens[end - 1].end)
            for label, start, end in s.constituents
        )
        for n, sentences in enumerate(parsed)
        for s in sentences
    }
    theirs: Brackets = {
        (n, s.start_char, s.end_char): Counter(
            (label, phrase.start_char, phrase.end_char)
            for phrase in s._.constituents
            for label in phrase._.labels
        )
        for n, doc in enumerate(docs)
        for s in doc.sents
    }
    shared = ours.keys() & theirs.keys()
    for what, keys in (("all text", ours.keys() | theirs.keys()), ("sentences cut alike", shared)):
        a, b = (
            Counter((key[0], *each) for key in keys & side.keys() for each in side[key].elements())
            for side in (ours, theirs)
        )
        share = 200 * (a & b).total() / (a.total() + b.total())
        print(f"brackets the same, {what}: {share:.2f}% of {b.total():,}")
    print(f"sentences cut alike: {len(shared):,} of the plug-in's {len(theirs):,}")


def compare(questions: list[Row], model: Path, precision: str, *, is_trained: bool) -> float:
    texts = [repair(text) for row in questions for text in (row["context"], *row["options"])]
    settings = Parse(benepar=str(model)).overridden({"precision": precision})
    ours, parsed = run_stage(questions, settings)
    theirs, docs = run_plug_in([text for text in texts if text], model)
    tokens = sum(map(len, docs))
    print(f"{len(questions)} questions, {tokens:,} tokens, {torch.get_num_threads()} cores")
    for name, seconds in (("plug-in", theirs), ("tollens", ours)):
        print(f"{name}: {seconds:.1f} s, {tokens / seconds:.0f} tokens/s")
    if is_trained:
        report_agreement(parsed, docs)
    return theirs / ours


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path, nargs="?", default=Path("../shared/data"))
    options.add_argument("--questions", type=int, default=100)
    options.add_argument("--model", type=Path, help="a trained model's folder, to use instead")
    options.add_argument("--cores", type=int, default=cores())
    options.add_argument("--precision", choices=["auto", "fp32", "bf16"], default="auto")
    args = options.parse_args()
    os.environ["TOLLENS_WORKERS"] = str(args.cores)
    torch.set_num_threads(args.cores)
    warnings.filterwarnings("ignore", ".*arg_constraints")  # From the plug-in's decoder.

    # Within one shard, the stage works in this process, whose models are already loaded.
    questions = read_questions(args.data / "reclor/val.json")[: args.questions]
    with tempfile.TemporaryDirectory() as scratch:
        model = args.model or Path(scratch, "model")
        if args.model is None:
            save(new_parser(T5_SMALL, {f"X{n}" if n else "": n for n in range(LABELS)}), model)
        ratio = compare(questions, model, args.precision, is_trained=args.model is not None)
    print(f"ratio: {ratio:.2f}")


if __name__ == "__main__":
    with console():
        main()
