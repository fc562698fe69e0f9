"""`tollens run`"""

import sys

import click

from tollens.cli import options


@click.command("run")
@options.stages
@options.jobs
@options.scheduler
def command(stages: tuple[str, ...], jobs: int, scheduler: str | None) -> None:
    """Run the stale stages through Prefect."""
    from tollens.workspace.create import find_root
    from tollens.workspace.launch import launch

    sys.exit(launch(find_root(), "run", [str(jobs), *stages], scheduler=scheduler))
