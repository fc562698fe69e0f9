"""Time `extract_symbols` through `build_negatives` on all of ReClor, and chains of conditionals.

Each stage is a process of its own, as under DVC. The ratio is the limit of a minute over the time.
"""

import json
import resource
import shutil
import subprocess
import sys
import time
from itertools import pairwise
from pathlib import Path

from benchmarks.logic_workspace import STAGES, arguments, new_workspace, run_stage, tables
from tollens import layout
from tollens.schemas.corpora import QUESTIONS
from tollens.schemas.syntax import SENTENCES

LIMIT_SECONDS = 60
CHAINS = (100, 1000)


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_chain(length: int, path: Path) -> None:
    lamps = [f"lamp {number} is lit" for number in range(length + 1)]
    path.write_text(" ".join(f"If {a}, then {b}." for a, b in pairwise(lamps)))
    command = [Path(sys.executable).with_name("tollens"), "logic", "--json", "--lines", path]
    start = time.perf_counter()
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - start
    outcome = run.stderr.strip() or f"{len(json.loads(run.stdout)['derived']):,} derived"
    print(f"{length} chained conditionals: {seconds:.1f} s, {outcome}")


def main() -> None:
    args, total = arguments(__doc__), 0.0
    with tables(args, "reclor") as parsed, new_workspace(args, "reclor") as workspace:
        folder = workspace / layout.tables("reclor")
        folder.mkdir(parents=True)
        for table in (QUESTIONS, SENTENCES):
            shutil.copy(table.path(parsed), folder)
        for stage in STAGES:
            start, used = time.perf_counter(), cpu_seconds()
            run_stage(workspace, stage, "reclor")
            total += (seconds := time.perf_counter() - start)
            print(f"{stage}: {seconds:.1f} s ({cpu_seconds() - used:.1f} s of CPU)")
        print(f"all four: {total:.1f} s")
        for length in CHAINS:
            time_chain(length, workspace / "chain.txt")
    print(f"ratio: {LIMIT_SECONDS / total:.2f}")


if __name__ == "__main__":
    main()
