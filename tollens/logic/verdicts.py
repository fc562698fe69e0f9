"""Whether a passage's strict implications and plain facts prove an option, or refute it.

A symbol with a variable subject is a predicate. Reasoning is therefore about one thing at a
time: about anything at all, or about one named individual, to whom the general rules apply too.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tollens.logic.closure import Closure, Premise, Proof, check_size, close
from tollens.logic.settings import ExtendLogic
from tollens.logic.symbols import CONTEXT, Implication, Literal, Logic

GIVEN = Literal(-1, False)  # always true: a fact is an implication from it
ANYTHING = ""

Claim = tuple[Literal, Literal]


class Verdict(NamedTuple):
    verdict: str
    proof: str
    reason: str
    premises: list[int]


def chain(proof: Proof, logic: Logic, who: str = ANYTHING) -> str:
    """A proof as the literals that it passes through."""

    def show(literal: Literal) -> str:
        given = f"is {who}" if who else "the passage"
        text = given if literal.symbol == GIVEN.symbol else logic.symbols[literal.symbol].text
        return f"¬({text})" if literal.negated else text

    steps = " → ".join(show(step.result) for step in proof.steps)
    start = "given: " if proof.condition == GIVEN else f"{show(proof.condition)} → "
    return (f"of {who}, " if who else "") + start + steps


@dataclass
class Judge:
    logic: Logic
    settings: ExtendLogic

    def verdict(self, part: str) -> Verdict:
        implications = self.logic.implications_in(part)
        claims = [each.literals for each in implications if self._is_universal(each)]
        claims += self._facts(part)
        if not claims:
            return _neither("it states no implication or fact")
        if not all(_consistent(closure) for closure in self._closures.values()):
            return _neither("the passage contradicts itself")
        for condition, result in claims:
            if refutation := next(self._proofs((condition, ~result), vacuous=False), None):
                return self._settled("refuted", [refutation])
        proofs = [found for claim in claims if (found := next(self._proofs(claim), None))]
        if len(proofs) < len(claims):
            return _neither("the strict implications don't settle it")
        if not (self.logic.complete[part] and all(map(self._is_universal, implications))):
            return _neither("it claims more than what is proved")
        return self._settled("proved", proofs)

    def conclusions(self) -> list[Proof]:
        """What the passage's facts lead to, and it doesn't assert."""
        if not (self._facts(CONTEXT) and _consistent(self._general)):
            return []
        return [
            proof
            for proof in self._general.proofs.values()
            if proof.condition == GIVEN and proof.steps[1:] and not self._is_variable(proof.result)
        ]

    def contradiction(self) -> list[Proof]:
        """A fact of the passage and the proof of its opposite, if there is one."""
        for fact in self._facts(CONTEXT):
            if denial := _given(self._general, ~fact[1]):
                return [self._general.proofs[fact], denial]
        return []

    def _settled(self, verdict: str, proofs: list[tuple[str, Proof]]) -> Verdict:
        lines = [chain(proof, self.logic, who) for who, proof in proofs]
        used = [self._premises[step.premise][0] for _, proof in proofs for step in proof.steps]
        return Verdict(verdict, "\n".join(lines), "", [each for each in used if each is not None])

    def _proofs(self, claim: Claim, *, vacuous: bool = True) -> Iterator[tuple[str, Proof]]:
        """Proofs of the claim, with whom each is about. None rests on an impossible condition.

        A `vacuous` claim has a condition that the facts deny. It refutes nothing.
        """
        for who in self._subjects(claim):
            closure = self._closures[who]
            condition, result = (self._about(who, literal) for literal in claim)
            if closure.forces(~condition) or (not vacuous and _given(closure, ~condition)):
                continue
            proof = closure.proofs.get((condition, result))
            if proof := proof or (_given(closure, result) if condition == GIVEN else None):
                yield who, proof

    def _subjects(self, claim: Claim) -> list[str]:
        """What holds of one individual proves nothing about everyone, nor about another."""
        if not any(map(self._is_variable, claim)):
            return list(self._closures)
        condition = claim[0]
        if self._is_variable(condition) and not condition.negated:
            return [self.logic.symbols[condition.symbol].individual]
        return [ANYTHING]

    @cached_property
    def _closures(self) -> dict[str, Closure]:
        names = [
            symbol.individual
            for symbol in self.logic.symbols
            if symbol.clause.variable or symbol.general is not None
        ]
        closures, size = {}, 0
        for who in dict.fromkeys([ANYTHING, *names]):
            closure = closures[who] = self._closure(who) if who else self._general
            size += len(closure.proofs)
            check_size(size, closure.premises, self.settings.max_implications)
        return closures

    @cached_property
    def _general(self) -> Closure:
        return self._closure(ANYTHING)

    def _closure(self, who: str) -> Closure:
        premises = [
            Premise(self._about(who, a), self._about(who, b)) for _, (a, b) in self._premises
        ]
        return close(premises, limit=self.settings.max_implications)

    @cached_property
    def _premises(self) -> list[tuple[int | None, Claim]]:
        """Each with its implication's id, which a fact lacks."""
        strict = [
            (number, each.literals)
            for number, each in enumerate(self.logic.implications)
            if each.part == CONTEXT and each.kind == "strict" and self._is_universal(each)
        ]
        return [*strict, *((None, fact) for fact in self._facts(CONTEXT))]

    def _facts(self, part: str) -> list[Claim]:
        literals = (fact.mention.literal for fact in self.logic.facts_in(part))
        return [(GIVEN, literal) for literal in literals if not self._is_variable(literal)]

    def _about(self, who: str, literal: Literal) -> Literal:
        """With the variable set to Ann, "is Ann" is given, and "Ann flies" is "flies"."""
        if who == ANYTHING or literal == GIVEN:
            return literal
        symbol = self.logic.symbols[literal.symbol]
        if symbol.individual != who:
            return literal
        if symbol.clause.variable:
            return Literal(GIVEN.symbol, literal.negated)
        return literal if symbol.general is None else Literal(symbol.general, literal.negated)

    def _is_variable(self, literal: Literal) -> bool:
        return literal != GIVEN and self.logic.symbols[literal.symbol].clause.variable

    def _is_universal(self, implication: Implication) -> bool:
        """False where a variable on one side alone may mean "some", as in "then someone pays"."""
        condition, result = implication.literals
        if self._is_variable(condition) == self._is_variable(result):
            return True
        return not condition.negated if self._is_variable(condition) else result.negated


def _given(closure: Closure, literal: Literal) -> Proof | None:
    """A proof that the literal holds, from the facts or because it is forced."""
    return closure.proofs.get((GIVEN, literal)) or closure.proofs.get((~literal, literal))


def _consistent(closure: Closure) -> bool:
    return closure.consistent and not closure.forces(~GIVEN)


def _neither(reason: str) -> Verdict:
    return Verdict("neither", "", reason, [])
