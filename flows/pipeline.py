"""The Prefect flow: one task for each DVC stage."""

import os
import re
import subprocess
import sys
import threading
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from prefect import flow, get_run_logger, task
from prefect.artifacts import create_table_artifact
from prefect.cache_policies import NO_CACHE
from prefect.states import Completed, Failed
from prefect.task_runners import ThreadPoolTaskRunner
from prefect.utilities.annotations import opaque

from flows.cores import Cores
from tollens.processes import cores
from tollens.workspace import graph
from tollens.workspace.metrics import read_metrics

ERROR_LINES = 30
# DVC's advice and bookkeeping, which would bury the stages' own words.
CHATTER = re.compile(
    r"$|> python|Running stage|(Updating|Generating) lock file|To (track|enable)|\tgit add"
    r"|\tdvc config|Use `dvc push`|ERROR: failed to reproduce .*: failed to run"
)


@dataclass
class Run:
    cores: Cores
    ended: threading.Event = field(default_factory=threading.Event)


@task(cache_policy=NO_CACHE, persist_result=False)
def run_stage(stage: graph.Stage, parents_ran: list[bool], run: Run) -> Any:
    """Whether the stage was handed to DVC, or a failed state with the stage's last words."""
    if not (stage.stale or any(parents_ran)):
        return Completed(name="Skipped", data=False)
    with run.cores.reserve(stage.threads):
        if run.ended.is_set():
            return Failed(message="interrupted")
        status, last_lines = _repro(stage.name, workers=run.cores.share)
    if status:
        return Failed(message="\n".join(last_lines) or f"DVC ended with status {status}.")
    for path in stage.metrics:
        rows = [{"metric": key, "value": value} for key, value in read_metrics(Path(path)).items()]
        key = re.sub("[^a-z0-9]+", "-", Path(path).stem.lower())
        create_table_artifact(rows, key=key, description=f"{stage.name}: {path}")
    return True


def _repro(name: str, *, workers: int) -> tuple[int, deque[str]]:
    # Without --single-item, siblings would collide on the locks of their common parent.
    command = [sys.executable, "-m", "dvc", "--wait-for-lock", "repro", "--single-item", name]
    env = {"TOLLENS_WORKERS": str(workers), "PYTHONUNBUFFERED": "1"} | dict(os.environ)
    logger = get_run_logger()
    last_lines: deque[str] = deque(maxlen=ERROR_LINES)
    with subprocess.Popen(
        command,
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        for line in map(str.rstrip, process.stdout or ()):
            if not CHATTER.match(line):
                logger.info("%s", line)
                last_lines.append(line)
    return process.returncode, last_lines


# A thread for each stage: `Cores` decides how many work at once.
@flow(name="tollens", task_runner=ThreadPoolTaskRunner(max_workers=10_000), persist_result=False)
def reproduce(targets: list[str] | None = None, jobs: int = 1) -> Any:
    root = Path.cwd()
    run = Run(Cores(cores(), jobs))
    with graph.exclusive(root):
        stages = graph.plan(root, targets or [])
        serial_order = [*graph.recorded(root), *(stage.name for stage in stages)]
        futures: dict[str, Any] = {}
        try:
            for stage in stages:
                parents = [futures[name] for name in stage.parents]
                named = run_stage.with_options(task_run_name=stage.name)
                futures[stage.name] = named.submit(opaque(stage), parents, opaque(run))
            for future in futures.values():
                future.wait()
        finally:
            run.ended.set()
        graph.order_lock(root, serial_order)
    states = {name: future.state for name, future in futures.items()}
    errors = [
        f"{name} failed:\n{state.message}"
        for name, state in states.items()
        if state.is_failed() or state.is_crashed()
    ]
    if blocked := [name for name, state in states.items() if state.is_pending()]:
        errors.append(f"Not run: {', '.join(blocked)}")
    return Failed(message="\n".join(errors)) if errors else Completed()
