"""First-order formulas about argument graphs, parsed from text."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import NoReturn

from lark import Lark, Token, Tree, UnexpectedCharacters, UnexpectedToken

from tollens.errors import ParamsError

LINK = "Link"
MAX_VARIABLES = 3
MAX_CHARACTERS = 2000
MAX_PARTS = 200

# A quantifier reaches as far right as it can, since LALR shifts where it could also reduce.
GRAMMAR = r"""
definition: NAME "(" variables ")" ":=" formula
?formula: disjunction | disjunction _IMPLIES formula -> implies
?disjunction: conjunction | disjunction _OR conjunction -> or
?conjunction: unary | conjunction _AND unary -> and
?unary: _NOT unary -> not
    | _FORALL variables ":" formula -> forall
    | _EXISTS variables ":" formula -> exists
    | NAME "(" variables ")" -> atom
    | NAME "=" NAME -> equal
    | NAME _UNEQUAL NAME -> unequal
    | "(" formula ")"
variables: NAME ("," NAME)*
_FORALL.2: /forall\b|∀/
_EXISTS.2: /exists\b|∃/
_NOT.2: /not\b|~|¬|!(?!=)/
_AND.2: /and\b|&|∧/
_OR.2: /or\b|\||∨/
_IMPLIES.2: /implies\b|->|=>|→|⇒/
_UNEQUAL: "!=" | "≠"
NAME: /[^\W\d]\w*(-\w+)*/
%ignore /\s+/
"""

SPELLINGS = {
    "NAME": "a name",
    "$END": "the end",
    "_FORALL": "`forall`",
    "_EXISTS": "`exists`",
    "_NOT": "`~`",
    "_AND": "`&`",
    "_OR": "`|`",
    "_IMPLIES": "`->`",
    "_UNEQUAL": "`!=`",
}


@dataclass(frozen=True)
class Class:
    index: int
    variable: str


@dataclass(frozen=True)
class Link:
    source: str
    target: str


@dataclass(frozen=True)
class Equal:
    left: str
    right: str


@dataclass(frozen=True)
class Connective:
    kind: str  # not, and, or, implies
    operands: tuple[Formula, ...]


@dataclass(frozen=True)
class Quantified:
    kind: str  # forall, exists
    variables: tuple[str, ...]
    body: Formula


@dataclass(frozen=True)
class Defined:
    """A defined predicate, applied to `arguments`."""

    parameters: tuple[str, ...]
    body: Formula
    arguments: tuple[str, ...]


Formula = Class | Link | Equal | Connective | Quantified | Defined
Predicates = Mapping[str, Defined]


def predicates(classes: Sequence[str], definitions: Sequence[str] = ()) -> Predicates:
    """What formulas may name. A definition reads `Name(x) := formula`, and may use earlier ones."""
    if LINK in classes:
        raise ParamsError(f"a class can't be called `{LINK}`, which is the link predicate.")
    known = {name: Defined(("x",), Class(i, "x"), ()) for i, name in enumerate(classes)}
    known[LINK] = Defined(("x", "y"), Link("x", "y"), ())
    for text in definitions:
        name, variables, body = _tree(text, "definition").children
        assert isinstance(name, Token)
        if name in known:
            _fail(text, name.start_pos, f"`{name}` already has a meaning. Choose another name")
        parameters = _bind(text, variables, ())
        known[str(name)] = Defined(parameters, _checked(text, body, known, parameters), ())
    return known


def parse(text: str, known: Predicates, *, closed: bool = True) -> Formula:
    """Read a formula. Unless it must be `closed`, it may leave variables unquantified."""
    tree = _tree(text, "formula")
    return _checked(text, tree, known, () if closed else _unquantified(text, tree))


def free_variables(formula: Formula) -> tuple[str, ...]:
    """In alphabetical order."""
    match formula:
        case Class(_, variable):
            names = {variable}
        case Link(left, right) | Equal(left, right):
            names = {left, right}
        case Defined(_, _, arguments):
            names = set(arguments)
        case Connective(_, operands):
            names = {name for operand in operands for name in free_variables(operand)}
        case Quantified(_, variables, body):
            names = set(free_variables(body)) - set(variables)
    return tuple(sorted(names))


def parts(formula: Formula) -> Iterator[Formula]:
    yield formula
    if isinstance(formula, Connective):
        for operand in formula.operands:
            yield from parts(operand)
    elif isinstance(formula, Quantified | Defined):
        yield from parts(formula.body)


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", lexer="basic", start=["formula", "definition"])


def _fail(text: str, offset: int | None, cause: str) -> NoReturn:
    offset = offset or 0
    line = "".join(" " if character.isspace() else character for character in text)
    raise ParamsError(f"column {offset + 1}: {cause}.\n  {line}\n  {' ' * offset}^")


def _tree(text: str, start: str) -> Tree:
    if len(text) > MAX_CHARACTERS:
        raise ParamsError(
            f"the formula has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}. "
            "Split it into several rules."
        )
    try:
        tree = _parser().parse(text, start)
    except UnexpectedCharacters as error:
        _fail(text, error.pos_in_stream, f"`{error.char}` has no meaning in a formula")
    except UnexpectedToken as error:
        wanted = sorted(
            SPELLINGS.get(name) or f"`{_parser().get_terminal(name).pattern.value}`"
            for name in error.accepts or error.expected
        )
        ended = error.token.type == "$END"
        _fail(
            text,
            len(text.rstrip()) if ended else error.token.start_pos,
            f"expected {' or '.join(wanted)}, not {'the end' if ended else f'`{error.token}`'}",
        )
    _limit(sum(subtree.data != "variables" for subtree in tree.iter_subtrees()))
    return tree


def _limit(count: int) -> None:
    if count > MAX_PARTS:
        raise ParamsError(
            f"the formula has over {MAX_PARTS} parts, counting those of its definitions. "
            "Split it into several rules."
        )


def _tokens(tree: Tree) -> list[Token]:
    return list(tree.scan_values(lambda value: isinstance(value, Token)))


def _unquantified(text: str, tree: Tree) -> tuple[str, ...]:
    def free(tree: Tree) -> list[Token]:
        if tree.data in ("forall", "exists"):
            return [v for v in free(tree.children[1]) if v not in _tokens(tree.children[0])]
        if tree.data in ("atom", "equal", "unequal"):
            return _tokens(tree)[tree.data == "atom" :]
        return [variable for child in tree.children for variable in free(child)]

    return _bind(text, Tree("variables", list(dict.fromkeys(free(tree)))), ())


def _bind(text: str, variables: Tree, scope: tuple[str, ...]) -> tuple[str, ...]:
    for name in _tokens(variables):
        if name in scope:
            _fail(text, name.start_pos, f"`{name}` is already in use here. Choose another name")
        if len(scope) == MAX_VARIABLES:
            _fail(text, name.start_pos, f"at most {MAX_VARIABLES} variables can be in use at once")
        scope += (str(name),)
    return scope


def _checked(text: str, tree: Tree, known: Predicates, scope: tuple[str, ...]) -> Formula:
    formula = _build(text, tree, known, scope)
    _limit(len(list(islice(parts(formula), MAX_PARTS + 1))))
    return formula


def _build(text: str, tree: Tree, known: Predicates, scope: tuple[str, ...]) -> Formula:
    kind = str(tree.data)
    if kind in ("forall", "exists"):
        inner = _bind(text, tree.children[0], scope)
        variables, body = inner[len(scope) :], _build(text, tree.children[1], known, inner)
        if isinstance(body, Quantified) and body.kind == kind:
            return Quantified(kind, variables + body.variables, body.body)
        return Quantified(kind, variables, body)
    if kind not in ("atom", "equal", "unequal"):
        return Connective(kind, tuple(_build(text, c, known, scope) for c in tree.children))

    tokens = _tokens(tree)
    name = tokens.pop(0) if kind == "atom" else None
    if name is not None and name not in known:
        _fail(text, name.start_pos, f"no predicate `{name}`. There are: {', '.join(known)}")
    for token in tokens:
        if token not in scope:
            _fail(text, token.start_pos, f"`{token}` needs a quantifier, as in `forall {token}:`")
    arguments = tuple(map(str, tokens))
    if name is None:
        return Equal(*arguments) if kind == "equal" else Connective("not", (Equal(*arguments),))
    predicate = known[name]
    if len(arguments) != len(predicate.parameters):
        usage = f"{name}({', '.join(predicate.parameters)})"
        _fail(text, name.start_pos, f"wrong number of variables: write `{usage}`")
    return Defined(predicate.parameters, predicate.body, arguments)
