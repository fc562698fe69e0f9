"""`Logic` to and from the rows of `LOGIC_TABLES`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from tollens.logic.symbols import Clause, Fact, Implication, Logic, Mention, Span, Symbol
from tollens.schemas.extraction import LOGIC_TABLES
from tollens.tables import Row

_COPIED = ("form", "key", "individual", "predicate_key")


def to_rows(logics: Iterable[Logic]) -> list[list[Row]]:
    tables: list[list[Row]] = [[] for _ in LOGIC_TABLES]
    for logic in logics:
        _append(logic, *tables)
    return tables


def _append(
    logic: Logic,
    symbols: list[Row],
    mentions: list[Row],
    implications: list[Row],
    facts: list[Row],
    parts: list[Row],
) -> None:
    question = {"question_id": logic.question_id}
    numbers: dict[int, int] = {}
    wordings: dict[tuple[int, Clause], int] = {}

    def place(statement: Implication | Fact) -> Row:
        return question | {"part": statement.part, "sentence": statement.sentence}

    def side(prefix: str, mention: Mention, statement: Implication | Fact) -> Row:
        new = id(mention) not in numbers
        number = numbers.setdefault(id(mention), len(numbers))
        literal = {
            "text": mention.text,
            "negated": mention.negated,
            "symbol_id": mention.symbol,
            "mention_id": number,
        }
        if new:
            wordings.setdefault((mention.symbol, mention.clause), number)
            mentions.append(
                place(statement)
                | literal
                | _span_columns("", mention.span)
                | _span_columns("verb_", mention.verb_span)
                | _span_columns("negator_", mention.negator_span)
                | {name: getattr(mention, name) for name in _COPIED}
                | mention.clause._asdict()
            )
        return {prefix + name: value for name, value in literal.items()}

    for number, each in enumerate(logic.implications):
        implications.append(
            place(each)
            | {"implication_id": number}
            | side("if_", each.condition, each)
            | side("then_", each.consequence, each)
            | {"kind": each.kind, "cue": each.cue}
            | _span_columns("", each.span)
            | _span_columns("cue_", each.cue_span)
        )
    facts.extend(place(fact) | side("", fact.mention, fact) for fact in logic.facts)
    symbols.extend(
        question
        | {
            "symbol_id": symbol.id,
            "text": symbol.text,
            "mention_id": wordings[symbol.id, symbol.clause],
            "individual": symbol.individual,
            "general_id": symbol.general,
        }
        for symbol in logic.symbols
    )
    parts.extend(question | {"part": part, "complete": ok} for part, ok in logic.complete.items())


def from_rows(
    symbols: Sequence[Row],
    mentions: Sequence[Row],
    implications: Sequence[Row],
    facts: Sequence[Row],
    parts: Sequence[Row],
) -> dict[str, Logic]:
    """Each question's logic by its id, in the order of the questions."""
    logics: dict[str, Logic] = {}
    for row in parts:
        logic = logics.setdefault(row["question_id"], Logic(row["question_id"]))
        logic.complete[row["part"]] = row["complete"]
    found: dict[str, dict[int, Mention]] = defaultdict(dict)
    for row in mentions:
        found[row["question_id"]][row["mention_id"]] = Mention(
            row["text"],
            row["negated"],
            Span(row["start"], row["end"]),
            Clause(*(row[name] for name in Clause._fields)),
            verb_span=_span("verb_", row),
            negator_span=_span("negator_", row),
            symbol=row["symbol_id"],
            **{name: row[name] for name in _COPIED},
        )
    for row in symbols:
        clause = found[row["question_id"]][row["mention_id"]].clause
        logics[row["question_id"]].symbols.append(
            Symbol(row["symbol_id"], row["text"], clause, row["individual"], row["general_id"])
        )
    for row in implications:
        own = found[row["question_id"]]
        logics[row["question_id"]].implications.append(
            Implication(
                own[row["if_mention_id"]],
                own[row["then_mention_id"]],
                row["kind"],
                row["cue"],
                Span(row["start"], row["end"]),
                _span("cue_", row),
                row["part"],
                row["sentence"],
            )
        )
    for row in facts:
        mention = found[row["question_id"]][row["mention_id"]]
        logics[row["question_id"]].facts.append(Fact(mention, row["part"], row["sentence"]))
    return logics


def _span_columns(prefix: str, span: Span | None) -> Row:
    start, end = span or (None, None)
    return {f"{prefix}start": start, f"{prefix}end": end}


def _span(prefix: str, row: Row) -> Span | None:
    start = row[f"{prefix}start"]
    return None if start is None else Span(start, row[f"{prefix}end"])
