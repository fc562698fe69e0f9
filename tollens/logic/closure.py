"""Contraposition and transitivity to a fixed point (the paper's Eq. 2 and 3).

Each stated implication is an edge between two literals, and its contrapositive is another.
What follows is what can be reached, and a shortest path is a shortest proof.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tollens.errors import InputError
from tollens.logic.symbols import KINDS, Kind, Literal

Meaning = frozenset[tuple[Literal, Literal]]


class Premise(NamedTuple):
    condition: Literal
    result: Literal
    kind: Kind = "strict"


class Step(NamedTuple):
    """One use of a premise, given by its index, as it stands or as its contrapositive."""

    condition: Literal
    result: Literal
    premise: int
    contraposed: bool


class Proof(NamedTuple):
    """A chain of steps from `condition` to `result`. `kind` is its weakest premise's."""

    condition: Literal
    result: Literal
    kind: Kind
    steps: tuple[Step, ...]


@dataclass(frozen=True)
class Closure:
    premises: Sequence[Premise]
    proofs: dict[tuple[Literal, Literal], Proof]

    def forces(self, literal: Literal) -> bool:
        """Whether the literal must hold, since its opposite leads to it."""
        return (~literal, literal) in self.proofs

    def is_free(self, symbol: int) -> bool:
        return not (self.forces(Literal(symbol, False)) or self.forces(Literal(symbol, True)))

    @property
    def forced(self) -> list[Proof]:
        """For each literal that must hold, the proof that its opposite leads to it."""
        return [proof for proof in self.proofs.values() if proof.condition == ~proof.result]

    @property
    def consistent(self) -> bool:
        return not any(self.forces(proof.condition) for proof in self.forced)

    @property
    def derived(self) -> list[Proof]:
        """What follows and isn't stated, shortest proofs first.

        Forced symbols are left out: anything implies a truth, and a falsehood implies anything.
        """
        stated = {(premise.condition, premise.result) for premise in self.premises}
        found = [
            proof
            for pair, proof in self.proofs.items()
            if pair not in stated and all(self.is_free(literal.symbol) for literal in pair)
        ]
        return sorted(found, key=lambda proof: (len(proof.steps), proof.steps[0].premise))

    @property
    def meaning(self) -> Meaning:
        """Equal for two satisfiable sets of premises exactly when they are equivalent."""
        return frozenset(
            pair
            for pair in self.proofs
            if pair[0] == ~pair[1] or all(self.is_free(literal.symbol) for literal in pair)
        )


def close(premises: Sequence[Premise], *, limit: int | None = None) -> Closure:
    """Everything that the premises imply, refusing to hold more than `limit` implications."""
    edges: dict[Literal, list[Step]] = defaultdict(list)
    for index, (condition, result, _) in enumerate(premises):
        edges[condition].append(Step(condition, result, index, False))
        edges[~result].append(Step(~result, ~condition, index, True))
    proofs: dict[tuple[Literal, Literal], Proof] = {}
    for start in list(edges):
        for proof in _shortest_proofs(start, edges, premises):
            proofs[start, proof.result] = proof
            check_size(len(proofs), premises, limit)
    return Closure(premises, proofs)


def check_size(count: int, premises: Sequence[Premise], limit: int | None) -> None:
    if limit is not None and count > limit:
        raise InputError(
            f"the passage's {len(premises):,} implications lead to more than the limit of "
            f"{limit:,}. Split the passage, or raise `extend_logic.max_implications`."
        )


def _shortest_proofs(
    start: Literal, edges: dict[Literal, list[Step]], premises: Sequence[Premise]
) -> Iterator[Proof]:
    """Breadth first. Of two proofs of one length, the one with the stronger kind wins."""
    seen = {start}
    layer = {start: Proof(start, start, KINDS[0], ())}
    while layer:
        following: dict[Literal, Proof] = {}
        for proof in layer.values():
            for step in edges[proof.result]:
                if step.result in seen:
                    continue
                kind = max(proof.kind, premises[step.premise].kind, key=KINDS.index)
                rival = following.get(step.result)
                if rival is None or KINDS.index(kind) < KINDS.index(rival.kind):
                    following[step.result] = Proof(start, step.result, kind, (*proof.steps, step))
        seen.update(following)
        yield from following.values()
        layer = following
