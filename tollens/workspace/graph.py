"""What DVC knows of a workspace: its stages, their order, and which are stale."""

import json
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dvc.exceptions import DvcException
from dvc.repo import Repo
from dvc.repo.reproduce import collect_stages, get_active_graph, plan_repro
from dvc.schema import COMPILED_LOCKFILE_SCHEMA
from dvc.utils.serialize import ParseError, load_yaml, modify_yaml
from filelock import FileLock, Timeout
from voluptuous import Invalid

from tollens.errors import TollensError
from tollens.files import atomic

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Stage:
    name: str
    parents: list[str]
    stale: bool
    """Whether DVC would run it now. It may also become stale when a parent runs."""
    threads: int
    inputs: list[str]
    outputs: list[str]
    metrics: list[str]


@contextmanager
def _repository(root: Path) -> Iterator[Any]:
    try:
        with Repo(str(root), _wait_for_lock=True) as repo, repo.lock:
            yield repo
    except DvcException as error:
        raise TollensError(
            f"{error}: {error.__cause__}" if error.__cause__ else str(error)
        ) from None


def plan(root: Path, targets: Sequence[str] = ()) -> list[Stage]:
    """The stages that `dvc repro TARGETS` would visit, in its order."""
    with _repository(root) as repo:
        names = [f"{root / 'dvc.yaml'}:{target}" for target in targets] or [str(root / "dvc.yaml")]
        graph = get_active_graph(repo.index.graph)
        return [
            Stage(
                name=stage.name,
                parents=[parent.name for parent in graph.successors(stage) if _is_step(parent)],
                stale=stage.changed(),
                threads=max((_threads(dep.read_params()) for dep in stage.params), default=1),
                inputs=[dep.def_path for dep in stage.deps],
                outputs=[out.def_path for out in stage.outs],
                metrics=[out.def_path for out in stage.outs if out.is_metric],
            )
            for stage in plan_repro(graph, collect_stages(repo, names))
            if _is_step(stage)
        ]


def _is_step(stage: Any) -> bool:
    """Files added with `dvc add` are in the graph too, but have no command."""
    return bool(stage.cmd)


def _threads(params: Any) -> int:
    if not isinstance(params, dict):
        return 1
    return max(
        (
            value if str(key).rpartition(".")[2] == "threads" else _threads(value)
            for key, value in params.items()
        ),
        default=1,
    )


def recorded(root: Path) -> dict[str, Any]:
    """dvc.lock's entry for each stage."""
    lock = root / "dvc.lock"
    return dict(load_yaml(lock).get("stages", {})) if lock.exists() else {}


def order_lock(root: Path, names: Sequence[str]) -> None:
    """Stages enter dvc.lock as they finish. Put them in the order of a serial run."""
    rank = {name: number for number, name in enumerate(dict.fromkeys(names))}
    with _repository(root):
        found = list(recorded(root))
        ordered = sorted(found, key=lambda name: rank.get(name, len(rank)))
        if ordered != found:
            with atomic(root / "dvc.lock") as partial:
                partial.write_bytes((root / "dvc.lock").read_bytes())
                with modify_yaml(partial) as lock:
                    for name in ordered:
                        lock["stages"].move_to_end(name)


@contextmanager
def exclusive(root: Path) -> Iterator[None]:
    """Wait for any other `tollens run` here, and mend what a crash left of DVC's own files."""
    lock = FileLock(root / ".dvc/tmp/tollens.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        logger.info("Waiting for another run in this workspace to end.")
        lock.acquire()
    try:
        _mend(root)
        yield
    finally:
        lock.release()


def _mend(root: Path) -> None:
    """DVC rewrites these two in place, so a full disk or a kill can leave them cut."""
    with _repository(root):
        rwlock = root / ".dvc/tmp/rwlock"
        try:
            json.loads(rwlock.read_bytes())
        except ValueError, FileNotFoundError:
            rwlock.unlink(missing_ok=True)
        try:
            if (root / "dvc.lock").exists():
                COMPILED_LOCKFILE_SCHEMA(load_yaml(root / "dvc.lock"))
        except ParseError, Invalid:
            (root / "dvc.lock").replace(root / "dvc.lock.bak")
            logger.warning("dvc.lock is damaged. It is now dvc.lock.bak, and will be made anew.")
