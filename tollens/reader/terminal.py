"""An answer, laid out for a terminal. Text goes in as `Text`, never as markup."""

from collections.abc import Iterator

from rich.console import Group
from rich.text import Text

from tollens.logic.terminal import grid, plain
from tollens.tables import Row


def render(answer: Row) -> Group:
    title = Text.assemble(plain(answer["id"], "bold"), "  ", plain(answer["question"]))
    rows = []
    spans = [answer | {"text": answer["answer"], "probability": answer["probabilities"][0]}]
    for option in answer["options"] or spans:
        chosen = option["letter"] == answer["letter"]
        mark = Text(f"{'>' if chosen else ' '} {option['letter'] or ''}", "bold")
        text = plain(option["text"], "bold" if chosen else "")
        lines = Text("\n").join([text, *_reasons(option)])
        rows.append((mark, Text(f"{option['probability']:4.0%}"), lines))
    notes = []
    if answer["correct"] is not None:
        label = answer["label"]
        expected = "" if label is None else f": the label is {answer['options'][label]['letter']}"
        notes.append(
            Text("Right", "green") if answer["correct"] else Text(f"Wrong{expected}", "red")
        )
    if answer["truncated"]:
        notes.append(Text("It was too long, and the reader saw only part of it.", "yellow"))
    return Group(title, grid(rows), *notes, Text())


def _reasons(option: Row) -> Iterator[Text]:
    for each in option["derived"]:
        yield plain(f"extension: {each['sentence']}", "cyan")
        yield plain(f"  by {each['proof']}", "dim")
    if option["proof"]:
        style = "green" if option["verdict"] == "proved" else "red"
        yield plain(f"{option['verdict']}: {option['proof']}", style)
