"""Starts a workspace's own flows."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from tollens.console import ENVIRONMENT
from tollens.errors import TollensError
from tollens.params import load_params
from tollens.processes import supervise
from tollens.workspace.create import link_package

PREFECT_DEFAULTS = {
    "PREFECT_SERVER_EPHEMERAL_ENABLED": "true",
    # The temporary server's first start can take longer than Prefect's 20 seconds.
    "PREFECT_SERVER_EPHEMERAL_STARTUP_TIMEOUT_SECONDS": "180",
    "PREFECT_CLOUD_ENABLE_ORCHESTRATION_TELEMETRY": "false",
}


def run(
    root: Path | str, targets: Sequence[str] = (), *, jobs: int = 1, scheduler: str | None = None
) -> None:
    """Run a workspace's stale stages, or just `targets` and what they need."""
    if launch(Path(root).resolve(), "run", [str(jobs), *targets], scheduler=scheduler):
        raise TollensError(f"The run in {root} failed. Its output has the cause.")


def launch(
    root: Path,
    flow: str,
    arguments: Sequence[str],
    *,
    scheduler: str | None = None,
    stdout: int | None = None,
) -> int:
    """Run `python -m flows.<flow>`, and return its exit status."""
    load_params(root / "params.yaml")
    link_package(root)
    env = ENVIRONMENT | PREFECT_DEFAULTS | dict(os.environ)
    # The stages' `python` must be this one, whether or not its environment is active.
    env["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), env.get("PATH", "")])
    if scheduler:
        env["TOLLENS_SCHEDULER"] = scheduler
    command = [sys.executable, "-m", f"flows.{flow}", *arguments]
    return supervise(command, cwd=root, env=env, stdout=stdout)
