"""Each logic stage's CPU time and peak memory on ReClor, and on ten times as many questions.

Every sentence of a copy ends in that copy's own year, so that no parse is saved by repetition.
"""

import json
import re
import resource
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.logic_workspace import SPLITS, STAGES, arguments, new_workspace, run_stage
from tollens.files import write_json

SIZES = (1, 10)
SENTENCE_END = re.compile(r"(?<=[a-z]{3})(?=\.(?: |$)|$)")


def copy(question: dict, number: int) -> dict:
    def dated(text: str) -> str:
        return SENTENCE_END.sub(f" in {1990 + number}", text)

    return question | {
        "id_string": f"{question['id_string']}_{number}",
        "context": dated(question["context"]),
        "answers": [dated(option) for option in question["answers"]],
    }


def measure(workspace: Path, stage: str) -> str:
    run_stage(workspace, stage, "reclor")
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return f"{usage.ru_utime + usage.ru_stime:.0f} s of CPU, {usage.ru_maxrss / 1024:.0f} MB"


def main() -> None:
    args = arguments(__doc__)
    for size in SIZES:
        with new_workspace(args, "reclor") as workspace:
            for name in SPLITS["reclor"].values():
                questions = json.loads((args.data / "reclor" / name).read_bytes())
                write_json(workspace / name, [copy(q, n) for n in range(size) for q in questions])
            params = json.loads((workspace / "params.yaml").read_bytes())
            params["load_questions"]["reclor"]["path"] = "."
            write_json(workspace / "params.yaml", params)
            for stage in ("load_questions", "parse", *STAGES):
                # A new parent each time, since it keeps the peak of all its children.
                with ProcessPoolExecutor(1) as parent:
                    figures = parent.submit(measure, workspace, stage).result()
                print(f"{size}x, {stage}: {figures}", flush=True)


if __name__ == "__main__":
    main()
