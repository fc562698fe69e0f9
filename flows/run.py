"""One reproduction: `python -m flows.run JOBS [STAGE...]`, as `tollens run` starts it."""

import os
import sys
from pathlib import Path

from tollens.console import console
from tollens.errors import TollensError
from tollens.processes import end_group_with_parent
from tollens.workspace import graph


def main(jobs: int, targets: list[str]) -> None:
    with graph.exclusive(Path.cwd()):
        stages = graph.plan(Path.cwd(), targets)
    # A temporary server takes seconds to start, and nobody would see its record of this run.
    if not any(stage.stale for stage in stages) and "PREFECT_API_URL" not in os.environ:
        print(f"All {len(stages)} stages are up to date.")
        return
    from flows.pipeline import reproduce
    from flows.server import check_server

    check_server(required=False)
    state = reproduce(targets, jobs, return_state=True)
    if not state.is_completed():
        raise TollensError(state.message)


if __name__ == "__main__":
    end_group_with_parent()
    with console():
        main(int(sys.argv[1]), sys.argv[2:])
