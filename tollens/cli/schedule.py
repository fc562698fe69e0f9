"""`tollens schedule`"""

import sys

import click

from tollens.cli import options


@click.command("schedule")
@options.stages
@click.option("--cron", metavar="EXPR", required=True, help="When to run, such as '0 3 * * 1'.")
@click.option("--timezone", default="UTC", show_default=True, help="The schedule's time zone.")
@options.jobs
@options.scheduler
def command(
    stages: tuple[str, ...], cron: str, timezone: str, jobs: int, scheduler: str | None
) -> None:
    """Reproduce on a schedule, as a Prefect deployment."""
    from tollens.workspace.create import find_root
    from tollens.workspace.launch import launch

    arguments = [cron, timezone, str(jobs), *stages]
    sys.exit(launch(find_root(), "schedule", arguments, scheduler=scheduler))
