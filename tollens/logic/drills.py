"""Each stated implication in its four forms, to teach a reader which of them are equivalent."""

from collections.abc import Sequence

from tollens.logic.english import if_then
from tollens.logic.questions import literals_of
from tollens.logic.symbols import CONTEXT, Logic
from tollens.tables import Row


def drill_rows(logic: Logic, derived: Sequence[Row]) -> list[Row]:
    """For each implication whose contrapositive is derived and whose converse does not follow."""
    stated = logic.implications_in(CONTEXT)
    follows = {literals_of(row) for row in derived} | {each.literals for each in stated}
    return [
        {
            "question_id": logic.question_id,
            "restated": if_then(a, b, logic),
            "contrapositive": if_then(~b, ~a, logic),
            "converse": if_then(b, a, logic),
            "inverse": if_then(~a, ~b, logic),
        }
        for a, b in dict.fromkeys(each.literals for each in stated if each.kind != "causal")
        if (~b, ~a) in follows and (b, a) not in follows
    ]
