"""The machine's cores, and children that don't outlive their parents."""

import os
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from tollens.errors import ParamsError

GRACE_SECONDS = 10


def cores() -> int:
    """The cores that this process may use, given its affinity and container limits."""
    from joblib import cpu_count

    return int(cpu_count())


def workers() -> int:
    given = os.environ.get("TOLLENS_WORKERS", "")
    if given and not (given.isdecimal() and int(given)):
        raise ParamsError(f"TOLLENS_WORKERS is {given!r}. It must be a whole number from 1 up.")
    return int(given) if given else cores()


def on_parent_exit(action: Callable[[], object], parent_id: Callable[[], int]) -> None:
    """Call `action` in a thread once a parent is gone, as after its `kill -9`."""
    first = parent_id()

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            while parent_id() == first:
                time.sleep(0.2)
        action()

    threading.Thread(target=watch, daemon=True).start()


def exit_with_parent() -> None:
    on_parent_exit(lambda: os._exit(1), os.getppid)


def exit_with_dvc() -> None:
    """DVC starts a stage through a shell. bash then steps aside, and dash stays in between."""
    exit_with_parent()
    with suppress(psutil.Error):
        parent = psutil.Process(os.getppid())
        if " -m stages." in "".join(parent.cmdline()[-1:]):
            on_parent_exit(lambda: os._exit(1), parent.ppid)


def end_group_with_parent() -> None:
    """The child's half of `supervise`."""
    if os.getpgrp() == os.getpid():
        on_parent_exit(_end_group, os.getppid)


def _end_group() -> None:
    # To DVC a process holds its locks until it is reaped, and a container may reap no orphan.
    children = psutil.Process().children()
    for child in children:
        with suppress(psutil.NoSuchProcess):
            child.kill()
    psutil.wait_procs(children, GRACE_SECONDS)
    os.killpg(0, signal.SIGKILL)


def supervise(
    command: Sequence[str], *, cwd: Path, env: Mapping[str, str], stdout: int | None = None
) -> int:
    """Run a command in a process group of its own, and leave none of that group behind."""
    child = subprocess.Popen(command, cwd=cwd, env=env, stdout=stdout, start_new_session=True)
    try:
        return child.wait()
    except KeyboardInterrupt:
        with suppress(ProcessLookupError, subprocess.TimeoutExpired):
            os.killpg(child.pid, signal.SIGINT)
            child.wait(GRACE_SECONDS)
        raise
    finally:
        with suppress(ProcessLookupError):
            os.killpg(child.pid, signal.SIGKILL)
        child.wait()
