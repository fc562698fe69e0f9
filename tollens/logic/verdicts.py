"""Whether a passage's strict implications and plain facts prove an option, or refute it.

A symbol with a variable subject is a predicate. Reasoning is therefore about one thing at a
time: about anything at all, or about one named individual, to whom the general rules apply too.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tollens.logic.closure import Closure, Premise, Proof, close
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


def chain(proof: Proof, logic: Logic) -> str:
    """A proof as the literals that it passes through."""
    literals = [proof.condition, *(step.result for step in proof.steps)]
    return " → ".join(_show(literal, logic) for literal in literals)


def _show(literal: Literal, logic: Logic) -> str:
    text = "the passage" if literal.symbol == GIVEN.symbol else logic.symbols[literal.symbol].text
    return f"¬({text})" if literal.negated else text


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
            if refutation := next(self._proofs((condition, ~result)), None):
                return self._settled("refuted", [refutation])
        proofs = [found for claim in claims if (found := next(self._proofs(claim), None))]
        if len(proofs) < len(claims):
            return _neither("the strict implications don't settle it")
        if not (self.logic.complete[part] and all(map(self._is_universal, implications))):
            return _neither("it claims more than what is proved")
        return self._settled("proved", proofs)

    def _settled(self, verdict: str, proofs: list[tuple[str, Proof]]) -> Verdict:
        lines = [(f"{who}: " if who else "") + chain(proof, self.logic) for who, proof in proofs]
        used = [self._premises[step.premise][0] for _, proof in proofs for step in proof.steps]
        return Verdict(verdict, "\n".join(lines), "", [each for each in used if each is not None])

    def _proofs(self, claim: Claim) -> Iterator[tuple[str, Proof]]:
        """Proofs of the claim, with whom each is about. None rests on an impossible condition."""
        for who in self._subjects(claim):
            closure = self._closures[who]
            condition, result = (self._about(who, literal) for literal in claim)
            if _given(closure, ~condition):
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
        return {
            who: close(
                [Premise(self._about(who, a), self._about(who, b)) for _, (a, b) in self._premises],
                limit=self.settings.max_implications,
            )
            for who in dict.fromkeys([ANYTHING, *names])
        }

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
