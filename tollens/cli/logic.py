"""`tollens logic`."""

import json
from pathlib import Path

import click


@click.command()
@click.argument("text", required=False)
@click.option(
    "--lines",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Read each line of this file as a passage.",
)
@click.option("--option", "options", multiple=True, help="A statement to judge. May be repeated.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object a passage.")
@click.option(
    "--extractor",
    type=click.Choice(["grammar", "paper"]),
    help="`grammar` (the default), or `paper` for the paper's Algorithm 1.",
)
@click.option(
    "--merge",
    type=click.Choice(["exact", "overlap"]),
    help="When two phrases are one symbol. By default, as the extractor has it.",
)
@click.option("--spacy", metavar="MODEL", help="Parse with this spaCy model, by name or folder.")
@click.option("--benepar", metavar="MODEL", help="Take constituents from this benepar model.")
@click.option(
    "--max-implications",
    type=click.IntRange(min=1),
    help="Refuse a passage that leads to more implications than this.",
)
def command(
    text: str | None,
    lines: Path | None,
    options: tuple[str, ...],
    as_json: bool,
    extractor: str | None,
    merge: str | None,
    spacy: str | None,
    benepar: str | None,
    max_implications: int | None,
) -> None:
    """Show a passage's symbols, its implications and what follows from them."""
    if (text is None) == (lines is None):
        raise click.UsageError("Give either a passage as TEXT, or --lines FILE.")
    if lines and options:
        raise click.UsageError("--option goes with one passage as TEXT, not with --lines.")

    from rich.console import Console

    from tollens.logic.analysis import analyze, analyze_lines
    from tollens.logic.extraction.settings import ExtractSymbols
    from tollens.logic.settings import ExtendLogic
    from tollens.logic.terminal import render
    from tollens.syntax.settings import Parse

    parse = Parse().overridden(_given(spacy=spacy, benepar=benepar))
    extraction = ExtractSymbols().overridden(_given(extractor=extractor, merge=merge))
    extension = ExtendLogic().overridden(_given(max_implications=max_implications))
    analyses = (
        analyze_lines(lines, parse=parse, extraction=extraction, extension=extension)
        if lines
        else [
            analyze(
                text or "", options=options, parse=parse, extraction=extraction, extension=extension
            )
        ]
    )
    terminal = Console()
    for analysis in analyses:
        if as_json:
            click.echo(json.dumps(analysis))
        else:
            terminal.print(render(analysis))


def _given(**values: object) -> dict[str, object]:
    return {name: value for name, value in values.items() if value is not None}
