"""`tollens show`"""

import json

import click


@click.command("show")
@click.argument("id")
@click.option("--dataset", metavar="NAME", help="Look in this data set only.")
@click.option("--split", metavar="NAME", help="Look in this split only.")
@click.option("--json", "as_json", is_flag=True, help="Print each match as one line of JSON.")
def command(id: str, dataset: str | None, split: str | None, as_json: bool) -> None:
    """Follow one question or abstract through every stage."""
    from rich.console import Console

    from tollens.report.inspection import follow
    from tollens.report.terminal import render_record

    records = follow(id, dataset=dataset, split=split)
    for record in records:
        if as_json:
            click.echo(json.dumps(record))
        else:
            Console().print(render_record(record))
    if len(records) > 1 and not as_json:
        click.echo(f"{len(records)} have this id. Choose with --dataset or --split.", err=True)
