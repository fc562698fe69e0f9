"""`tollens mine`."""

from pathlib import Path

import click

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command("mine")
@click.argument("folder", metavar="DIR", type=FOLDER)
@click.option("--model", required=True, type=FOLDER, help="A trained ensemble's folder.")
@click.option(
    "--out", required=True, type=click.Path(path_type=Path), help="A new folder for the result."
)
def command(folder: Path, model: Path, out: Path) -> None:
    """Label and link the components of brat documents, and write brat.

    Labels and links in DIR are ignored. In a .txt file with no .ann beside it, the argumentative
    sentences are found first.
    """
    from tollens.arguments.mining import mine

    components, pairs = mine(folder, model=model, out=out)
    links = sum(pair["linked"] for pair in pairs)
    click.echo(f"Wrote {len(components):,} components and {links:,} links to {out}")
