"""`tollens query`."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tollens.cli.mine import FOLDER

if TYPE_CHECKING:
    from tollens.arguments.querying import Answer


@click.command("query")
@click.argument("formula")
@click.option("--model", required=True, type=FOLDER, help="A trained ensemble's folder.")
@click.option("--data", required=True, type=FOLDER, help="A folder of brat or plain documents.")
@click.option(
    "--define",
    "definitions",
    multiple=True,
    metavar="TEXT",
    help="A predicate, as `Name(x) := formula`. May be repeated.",
)
@click.option(
    "--limit", default=10, show_default=True, type=click.IntRange(0), help="Examples to print."
)
@click.option("--json", "as_json", is_flag=True, help="Print one object, with all the examples.")
def command(
    formula: str, model: Path, data: Path, definitions: tuple[str, ...], limit: int, as_json: bool
) -> None:
    """Tell how true a formula is of a trained ensemble, with counterexamples.

    FORMULA is a rule's name, or text such as 'forall x, y: Link(x, y) -> Claim(y)'. For one with
    free variables, such as 'MainClaim(x)', it lists what matches.
    """
    from tollens.arguments.querying import query

    answer = query(formula, model=model, data=data, definitions=definitions)
    if as_json:
        click.echo(json.dumps(asdict(answer)))
    else:
        for line in _lines(answer, limit):
            # A document's control characters would be commands to the terminal.
            click.echo("".join(sign if sign.isprintable() else " " for sign in line))


def _lines(answer: Answer, limit: int) -> Iterator[str]:
    yield answer.formula
    if answer.truth is not None:
        yield f"truth: {answer.truth:.3f}"
    yield f"holds: {_share(answer.holds, answer.applies)}"
    if answer.before_hard_rules:
        yield f"before hard rules: {_share(*answer.before_hard_rules)}"
    more = f" (the first {limit} follow)" if len(answer.examples) > limit else ""
    kind = "matches" if answer.free_variables else "counterexamples"
    yield f"{kind}: {len(answer.examples):,}{more}"
    for example in answer.examples[:limit]:
        yield ""
        yield f"{example['document_id']} (truth {example['truth']:.3f})"
        for variable, component in example["components"].items():
            yield f"  {variable} = {component['id']} {component['label']}: {component['text']}"


def _share(holds: int, applies: int) -> str:
    if not applies:
        return "no figure, since the left side never holds"
    return f"{holds:,} of {applies:,} instances ({holds / applies:.1%})"
