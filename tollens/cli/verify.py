"""`tollens verify`"""

import sys

import click

from tollens.cli import options


@click.command("verify")
@options.stages
@options.jobs
def command(stages: tuple[str, ...], jobs: int) -> None:
    """Recompute from scratch, and fail if the results drift."""
    from tollens.workspace.create import find_root
    from tollens.workspace.verify import markdown, verify

    comparisons = verify(find_root(), stages, jobs=jobs)
    click.echo(markdown(comparisons))
    sys.exit(int(any(found.drifted for found in comparisons)))
