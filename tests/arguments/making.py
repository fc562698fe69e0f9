"""Small graphs and random formulas, and a slow, plain evaluator to hold the product against."""

from itertools import product

import numpy as np
from hypothesis import strategies as st

from tollens.arguments.formulas import (
    Class,
    Connective,
    Defined,
    Equal,
    Link,
    Quantified,
    parse,
    predicates,
)
from tollens.arguments.graphs import Examples, Graphs, Labelling
from tollens.arguments.theory import Axiom

CLASSES = ["Evidence", "Claim"]
MAIN_CLAIM = "MainClaim(x) := Claim(x) & (exists y: Link(y, x)) & ~(exists y: Link(x, y))"
KNOWN = predicates(CLASSES, [MAIN_CLAIM])
EQ_2 = "forall x, y: Link(x, y) -> ~Link(y, x)"
EQ_3 = "forall x, y: Link(x, y) & Claim(x) -> Claim(y)"


def axiom(text, **options):
    return Axiom("rule", parse(text, KNOWN), **options)


def rows(sizes, split="test"):
    """Rows of `components`."""
    return [
        {"split": split, "document_id": f"d{d}", "component_id": f"T{i + 1}", "text": f"text {i}"}
        | {"start": 10 * i, "end": 10 * i + 9}
        for d, size in enumerate(sizes)
        for i in range(size)
    ]


def examples(sizes, seed=0, width=25):
    """Evidence links to its document's last component, and the first feature betrays the class."""
    random, graphs = np.random.default_rng(seed), Graphs(np.array(sizes))
    last = (graphs.starts + graphs.sizes - 1)[graphs.document]
    classes = (np.arange(len(last)) == last).astype(int)
    x = random.normal(size=(len(last), width)).astype(np.float32)
    x[:, 0] += 2 * classes - 1
    pairs = random.normal(size=(len(graphs.source), 3)).astype(np.float32)
    return Examples(graphs, x, pairs, Labelling(classes, graphs.target == last[graphs.source]))


@st.composite
def formulas(draw, scope=(), depth=4):
    """The text of a closed formula."""
    kinds = ["quantifier"] * (len(scope) < 3 and depth > 0) * 2
    kinds += ["atom", *["not", "binary", "binary"] * (depth > 0)] if scope else []
    match draw(st.sampled_from(kinds)):
        case "quantifier":
            new = "xyz"[len(scope) : draw(st.integers(len(scope) + 1, 3))]
            body = draw(formulas((*scope, *new), depth - 1))
            return f"({draw(st.sampled_from(['forall', 'exists']))} {', '.join(new)}: {body})"
        case "not":
            return f"~{draw(formulas(scope, depth - 1))}"
        case "binary":
            left, right = (draw(formulas(scope, depth - 1)) for _ in "lr")
            return f"({left} {draw(st.sampled_from(['&', '|', '->']))} {right})"
    atoms = ["Link({}, {})", "Claim({})", "Evidence({})", "MainClaim({})", "{} = {}", "{} != {}"]
    return draw(st.sampled_from(atoms)).format(*(draw(st.sampled_from(scope)) for _ in "ab"))


def is_true(formula, classes, links, scope=None):
    """Of one document, whose links are a set of pairs."""
    scope = scope or {}
    match formula:
        case Class(index, variable):
            return classes[scope[variable]] == index
        case Link(source, target):
            return (scope[source], scope[target]) in links
        case Equal(left, right):
            return scope[left] == scope[right]
        case Defined(parameters, body, arguments):
            inner = {p: scope[a] for p, a in zip(parameters, arguments, strict=True)}
            return is_true(body, classes, links, inner)
        case Connective(kind, operands):
            a, b = (is_true(operands[i], classes, links, scope) for i in (0, -1))
            return {"not": not a, "and": a and b, "or": a or b, "implies": not a or b}[kind]
        case Quantified(kind, variables, body):
            return (all if kind == "forall" else any)(
                is_true(body, classes, links, scope | dict(zip(variables, values, strict=True)))
                for values in product(range(len(classes)), repeat=len(variables))
            )


def link_set(graphs, links):
    return set(zip(graphs.source[links].tolist(), graphs.target[links].tolist(), strict=True))
