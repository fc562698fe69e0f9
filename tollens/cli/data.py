"""`tollens data`"""

import json
from pathlib import Path

import click


@click.command("data")
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print each record as one line of JSON.")
def command(path: Path, as_json: bool) -> None:
    """Check a question file or a brat folder, and summarize it."""
    from tollens.corpora.inspection import read_corpus, summarize

    records = read_corpus(path)
    for line in map(json.dumps, records) if as_json else summarize(records):
        click.echo(line)
