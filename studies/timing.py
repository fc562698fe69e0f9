"""Wall time of every command and its function, in a workspace.

In a new one, it times the sample's run and stages, and the commands on one item. In a finished one
of the `cpu` preset, it times the commands on whole splits.
"""

import argparse
import contextlib
import re
import shlex
import shutil
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import tollens
from tollens.params import load_params

RULE = "asymmetry"


def seconds(work: Callable[[], object], repeats: int) -> str:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return f"{statistics.median(times):.3g} s"


def report(command: str, function: Callable[[], object] | None = None, repeats: int = 3) -> None:
    """A command's time includes its start. Its function's doesn't include the imports."""
    words, out = shlex.split(command), Path("mined")

    def run() -> None:
        subprocess.run(words, check=True, capture_output=True)
        shutil.rmtree(out, ignore_errors=True)

    def call() -> None:
        function()
        shutil.rmtree(out, ignore_errors=True)

    if function and repeats > 1:
        call()
    print(
        command, seconds(run, repeats), function and seconds(call, repeats), sep=" | ", flush=True
    )


def cold_repro() -> None:
    times: Counter[str] = Counter()
    stage, last = "dvc", time.perf_counter()
    with subprocess.Popen(["dvc", "repro"], stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout:
            now = time.perf_counter()
            times[stage], last = times[stage] + now - last, now
            stage = found[1] if (found := re.match(r"Running stage '(\w+)", line)) else stage
    assert process.returncode == 0
    print(f"dvc repro, cold: {times.total():.0f} s", {k: round(v, 1) for k, v in times.items()})


def commands(
    scratch: Path, questions: Path, documents: Path, reader: str, miner: str, repeats: int
) -> None:
    records = tollens.read_corpus(questions)
    lines = scratch / "passages.txt"
    lines.write_text("".join(" ".join(row["context"].split()) + "\n" for row in records))
    loaded = tollens.load_reader(reader)
    tollens.query(RULE, model=miner, data=documents)
    tollens.analyze("This loads the parser.")
    print(f"{len(records)} questions, {len(list(documents.glob('*.txt')))} documents")
    for command, function in {
        f"data {questions}": lambda: tollens.read_corpus(questions),
        f"data {documents}": lambda: tollens.read_corpus(documents),
        f"logic --json --lines {lines}": lambda: list(tollens.analyze_lines(lines)),
        f"answer {questions} --model {reader}": lambda: tollens.answer(questions, loaded),
        **{
            f"mine {documents} --model {model} --out mined": lambda model=model: tollens.mine(
                documents, model=model, out="mined"
            )
            for model in (miner, f"{miner}_context")
        },
        f"query {RULE} --model {miner} --data {documents}": lambda: tollens.query(
            RULE, model=miner, data=documents
        ),
    }.items():
        report(f"tollens {command}", function, repeats)


def sample(scratch: Path) -> None:
    report("tollens --help")
    report("tollens init mined", repeats=1)
    cold_repro()
    for command in ("dvc repro", "tollens run", "tollens use sample"):
        report(command)
    report("tollens show trial33", lambda: tollens.follow("trial33"))
    one = scratch / "one"
    one.mkdir()
    for path in Path("data/sample/trials/test").glob("trial33.*"):
        shutil.copy(path, one)
    question = scratch / "one.jsonl"
    question.write_text(Path("data/sample/deduction/test.jsonl").read_text().splitlines()[0])
    commands(scratch, question, one, "models/deduction/ce_da", "models/trials/nesy", 3)
    report("tollens verify --jobs 2", repeats=1)


def full(scratch: Path) -> None:
    params = load_params()
    logiqa, abstrct = params.load_questions["logiqa"], params.load_arguments["abstrct"]
    report("tollens show val_432 --dataset reclor", lambda: tollens.follow("val_432"))
    questions = Path(logiqa.path, logiqa.splits["test"])
    documents = Path(abstrct.path, abstrct.splits["glaucoma"])
    commands(scratch, questions, documents, "models/reclor/ce_da", "models/abstrct/nesy", 1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("workspace", type=Path)
    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(parser.parse_args().workspace):
        (full if "reclor" in load_params().load_questions else sample)(Path(scratch))
