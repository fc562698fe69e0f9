"""`tollens answer`."""

import json
from pathlib import Path

import click


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option(
    "--model",
    metavar="DIR",
    required=True,
    type=click.Path(path_type=Path),
    help="A trained reader, such as models/deduction/ce_da.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a question.")
def command(file: Path, model: Path, as_json: bool) -> None:
    """Answer the questions in FILE with a trained reader."""
    from tollens.reader.answering import answer

    answers = answer(file, model)
    if as_json:
        for each in answers:
            click.echo(json.dumps(each))
        return

    from rich.console import Console

    from tollens.reader.terminal import render

    terminal = Console()
    for each in answers:
        terminal.print(render(each))
