"""Rows of the per-question tables, as the logic stages look them up."""

from collections.abc import Iterable, Sequence
from string import ascii_uppercase

from tollens.errors import InputError
from tollens.logic.symbols import Literal
from tollens.tables import Row


def lettered(options: Sequence[str]) -> dict[str, str]:
    if len(options) > len(ascii_uppercase):
        raise InputError(f"There are {len(options)} options, and the limit is 26. Give fewer.")
    return dict(zip(ascii_uppercase, options, strict=False))


def options_of(question: Row) -> dict[str, str]:
    """Each option by its part. An extractive question plays the option's role."""
    return lettered(question["options"]) or {"question": question["question"]}


def right_option(question: Row) -> tuple[str, str] | None:
    """The part and text of the right option, if the question has options and a label."""
    label = question["label"]
    return None if label is None else list(options_of(question).items())[label]


def literals_of(row: Row) -> tuple[Literal, Literal]:
    """The two sides of a row of `derived` or `verbalized`."""
    condition = Literal(row["if_symbol"], row["if_negated"])
    return condition, Literal(row["then_symbol"], row["then_negated"])


def grouped(rows: Iterable[Row]) -> dict[str, list[Row]]:
    questions: dict[str, list[Row]] = {}
    for row in rows:
        questions.setdefault(row["question_id"], []).append(row)
    return questions
