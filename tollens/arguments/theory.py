"""The rules of params.yaml, parsed for one corpus's classes."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from tollens.arguments.formulas import Formula, Quantified, parse, predicates
from tollens.arguments.settings import Miner, Rules, TrainLtn
from tollens.corpora.settings import Scheme
from tollens.errors import ParamsError


@dataclass(frozen=True)
class Axiom:
    name: str
    formula: Formula
    weight: float = 1.0
    hard: bool = False


def read_axioms(rules: Rules, classes: Sequence[str]) -> list[Axiom]:
    with _under("definitions"):
        known = predicates(classes, rules.definitions)
    axioms = []
    for name, rule in rules.axioms.items():
        with _under(f"axioms.{name}.formula"):
            axioms.append(Axiom(name, parse(rule.formula, known), rule.weight, rule.hard))
    return axioms


def training_axioms(miner: Miner, axioms: Sequence[Axiom]) -> list[Axiom]:
    return [axiom for axiom in axioms if miner.train_on_rules and axiom.weight > 0]


def check_miners(
    miners: Mapping[str, Miner],
    *,
    corpora: Mapping[str, Scheme],
    rules: Rules,
    encode: Collection[str],
    train_ltn: TrainLtn,
) -> None:
    """Raise for what no one section of params.yaml can show, once each is valid by itself."""
    axioms = {}
    for dataset, corpus in corpora.items():
        with _under(f"rules, for `{dataset}`"):
            axioms[dataset] = read_axioms(rules.of(dataset), list(corpus.classes))
    for dataset in encode:
        if dataset not in corpora:
            raise ParamsError(f"encode.{dataset}: no such data set in `load_arguments`.")
    for name, miner in miners.items():
        with _under(f"miners.{name}"):
            variants = [m.variant for m in miners.values() if m.dataset == miner.dataset]
            if miner.baseline not in variants:
                raise ParamsError(
                    f"`baseline` names no variant `{miner.baseline}`. There are: "
                    f"{', '.join(variants)}. A variant that names itself is compared with none."
                )
            if miner.network == "context" and miner.dataset not in encode:
                raise ParamsError(f"the context network needs `{miner.dataset}` under `encode`.")
            if miner.variant == "features":
                raise ParamsError("the variant name `features` is taken. Choose another.")
            _check_rules(miner, train_ltn.overridden(miner.train_ltn), axioms[miner.dataset])


def _check_rules(miner: Miner, settings: TrainLtn, axioms: Sequence[Axiom]) -> None:
    names = [axiom.name for axiom in axioms]
    for name in miner.hard:
        if name not in names:
            raise ParamsError(f"`hard` names no rule `{name}`. There are: {', '.join(names)}")
    if settings.variables_range != "corpus":
        return
    if miner.network == "context":
        raise ParamsError(
            "the context network links only within a document. Set `variables_range: document`."
        )
    for axiom in training_axioms(miner, axioms):
        if not (isinstance(axiom.formula, Quantified) and axiom.formula.kind == "forall"):
            raise ParamsError(
                f"under `variables_range: corpus`, `{axiom.name}` must start with `forall`."
            )


@contextmanager
def _under(key: str) -> Iterator[None]:
    try:
        yield
    except ParamsError as error:
        raise ParamsError(f"{key}: {error}") from None
