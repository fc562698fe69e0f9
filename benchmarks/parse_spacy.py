"""Time the parse stage without benepar beside spaCy's own `pipe`, on every core.

Both load the same model and parse the contexts and options of the same ReClor questions. spaCy is
handed the repaired text; the stage also repairs it, builds constituents and writes its table.
"""

import argparse
import os
import tempfile
import time
from pathlib import Path

from threadpoolctl import threadpool_limits

from tollens.console import console
from tollens.corpora.questions import read_questions
from tollens.processes import cores
from tollens.schemas.corpora import QUESTIONS, SHARD_SIZE
from tollens.syntax import spacy_model
from tollens.syntax.cleanup import repair
from tollens.syntax.corpus import parse_corpus
from tollens.syntax.settings import Parse


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path, nargs="?", default=Path("../shared/data"))
    options.add_argument("--questions", type=int, default=8 * SHARD_SIZE)
    options.add_argument("--cores", type=int, default=cores())
    args = options.parse_args()
    os.environ["TOLLENS_WORKERS"] = str(args.cores)
    questions = read_questions(args.data / "reclor/train.json")[: args.questions]
    texts = [repair(text) for row in questions for text in (row["context"], *row["options"])]
    model = spacy_model.load(spacy_model.DEFAULT).path
    spacy_model.load.cache_clear()
    import spacy

    start = time.perf_counter()
    with threadpool_limits(1):
        tokens = sum(map(len, spacy.load(model).pipe(texts, n_process=args.cores)))
    theirs = time.perf_counter() - start

    with tempfile.TemporaryDirectory() as folder:
        QUESTIONS.write(Path(folder), questions, group_size=SHARD_SIZE)
        start = time.perf_counter()
        parse_corpus(Path(folder), Parse())
        ours = time.perf_counter() - start

    print(f"{len(questions):,} questions, {tokens:,} tokens, {args.cores} cores")
    for name, seconds in (("spaCy", theirs), ("tollens", ours)):
        print(f"{name}: {seconds:.1f} s, {tokens / seconds:,.0f} tokens/s")
    print(f"ratio: {theirs / ours:.2f}")


if __name__ == "__main__":
    with console():
        main()
