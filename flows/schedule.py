"""Reproductions on a schedule: `python -m flows.schedule CRON TIMEZONE JOBS [STAGE...]`."""

import hashlib
import re
import sys
from pathlib import Path

from prefect.client.schemas.schedules import CronSchedule
from pydantic import ValidationError

from flows.pipeline import reproduce
from flows.server import check_server
from tollens.console import console
from tollens.errors import ParamsError
from tollens.processes import end_group_with_parent
from tollens.workspace import graph


def main(cron: str, timezone: str, jobs: int, targets: list[str]) -> None:
    try:
        schedule = CronSchedule(cron=cron, timezone=timezone)
    except ValidationError as error:
        raise ParamsError(
            f"`{cron}` in {timezone} is no schedule: {error.errors()[0]['msg'][:100]}. "
            "Mondays at 3:00 is `0 3 * * 1`, and a time zone is named like Europe/Paris."
        ) from None
    root = Path.cwd()
    graph.plan(root, targets)
    check_server(required=True)
    # Two workspaces of the same name must not take each other's runs.
    name = re.sub(r"\W+", "-", f"{root.name}-{hashlib.sha256(bytes(root)).hexdigest()[:6]}")
    parameters = {"targets": targets, "jobs": jobs}
    reproduce.serve(name=name, schedules=[schedule], parameters=parameters, limit=1)


if __name__ == "__main__":
    end_group_with_parent()
    with console():
        main(sys.argv[1], sys.argv[2], int(sys.argv[3]), sys.argv[4:])
