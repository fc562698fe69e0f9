"""`tollens init`"""

import shlex
from pathlib import Path

import click


@click.command("init")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def command(folder: Path) -> None:
    """Make a workspace. Files that are there stay as they are."""
    from tollens.workspace.create import init_workspace

    for path in init_workspace(folder):
        click.echo(f"Kept your {path}, which differs from the package's.")
    click.echo(f"The workspace is ready. Next: cd {shlex.quote(str(folder))} && dvc repro")
