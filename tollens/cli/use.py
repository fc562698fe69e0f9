"""`tollens use`"""

from pathlib import Path

import click


@click.command("use")
@click.argument("preset")
@click.option(
    "--data",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="Read the corpora in DIR's folders, such as DIR/reclor, and don't download them.",
)
def command(preset: str, data: Path | None) -> None:
    """Write a preset (sample, cpu, paper, experiments) to params.yaml."""
    from tollens.workspace.create import find_root
    from tollens.workspace.presets import use_preset

    if backup := use_preset(find_root(), preset, data=data):
        click.echo(f"Your params.yaml had edits. They are kept in {backup.name}.")
    click.echo(f"params.yaml is now the `{preset}` preset. Next: dvc repro")
