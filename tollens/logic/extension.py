"""The `extend_logic` stage: what follows from each passage, and each option's verdict."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tollens.errors import InputError
from tollens.logic.closure import Closure, Premise, Proof, close
from tollens.logic.extraction.rows import from_rows
from tollens.logic.questions import options_of
from tollens.logic.settings import ExtendLogic
from tollens.logic.symbols import CONTEXT, KINDS, Literal, Logic
from tollens.logic.verdicts import Judge, chain
from tollens.tables import Row


def extend_logic(
    questions: Sequence[Row], *logic_rows: Sequence[Row], settings: ExtendLogic
) -> tuple[list[Row], list[Row], list[Row]]:
    """Rows of `questions` and `LOGIC_TABLES` to those of `EXTEND_TABLES`."""
    logics = from_rows(*logic_rows)
    derived, forced, verdicts = [], [], []
    for question in questions:
        key = question["question_id"]
        logic = logics.get(key) or Logic(key)
        with naming(key):
            closure = close_context(logic, settings)
            derived += derived_rows(logic, closure)
            forced += forced_rows(logic, closure)
            judge = Judge(logic, settings)
            verdicts += [
                {"question_id": key, "part": part, "text": text} | judge.verdict(part)._asdict()
                for part, text in options_of(question).items()
            ]
    return derived, forced, verdicts


@contextmanager
def naming(question_id: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"{question_id}: {error}") from None


def close_context(logic: Logic, settings: ExtendLogic) -> Closure:
    premises = [Premise(*each.literals, each.kind) for each in logic.implications_in(CONTEXT)]
    return close(premises, limit=settings.max_implications)


def derived_rows(logic: Logic, closure: Closure) -> list[Row]:
    ids = _context_ids(logic)
    return [
        {"question_id": logic.question_id, "derived_id": number}
        | _side("if", proof.condition, logic)
        | _side("then", proof.result, logic)
        | {
            "kind": proof.kind,
            "premises": [ids[step.premise] for step in proof.steps],
            "contraposed": [step.contraposed for step in proof.steps],
            "proof": chain(proof, logic),
        }
        for number, proof in enumerate(closure.derived)
    ]


def forced_rows(logic: Logic, closure: Closure) -> list[Row]:
    ids = _context_ids(logic)
    by_symbol: dict[int, list[Proof]] = defaultdict(list)
    for proof in closure.forced:
        by_symbol[proof.result.symbol].append(proof)
    return [
        {
            "question_id": logic.question_id,
            "symbol_id": symbol,
            "text": logic.symbols[symbol].text,
            "value": _value(proofs),
            "kind": max((proof.kind for proof in proofs), key=KINDS.index),
            "premises": [ids[step.premise] for proof in proofs for step in proof.steps],
            "proof": "\n".join(chain(proof, logic) for proof in proofs),
        }
        for symbol, proofs in sorted(by_symbol.items())
    ]


def _value(proofs: Sequence[Proof]) -> str:
    if len(proofs) > 1:
        return "contradiction"
    return "false" if proofs[0].result.negated else "true"


def _context_ids(logic: Logic) -> list[int]:
    return [number for number, each in enumerate(logic.implications) if each.part == CONTEXT]


def _side(name: str, literal: Literal, logic: Logic) -> Row:
    return {
        f"{name}_symbol": literal.symbol,
        f"{name}_negated": literal.negated,
        f"{name}_text": logic.symbols[literal.symbol].text,
    }
