"""What `tollens logic` finds in a passage, as plain data."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from tollens.corpora.text import check_length, read_text
from tollens.errors import InputError
from tollens.logic.closure import Proof
from tollens.logic.english import statement
from tollens.logic.extension import close_context, derived_rows, forced_rows
from tollens.logic.extraction.extract import extract_logic
from tollens.logic.extraction.settings import ExtractSymbols
from tollens.logic.questions import lettered
from tollens.logic.relevance import read_option
from tollens.logic.settings import ExtendLogic, Verbalize
from tollens.logic.symbols import CONTEXT, Logic, Mention
from tollens.logic.verbalization import choose, extended_context, in_english
from tollens.logic.verdicts import Judge, chain
from tollens.syntax.parsing import parse_texts
from tollens.syntax.sentence import Sentence, passage
from tollens.syntax.settings import Parse
from tollens.tables import Row

BATCH_LINES = 256


def analyze(
    text: str,
    *,
    options: Sequence[str] = (),
    parse: Parse | None = None,
    extraction: ExtractSymbols | None = None,
    extension: ExtendLogic | None = None,
) -> Row:
    """A passage's symbols, its stated and derived implications, and a verdict on each option."""
    parts = {CONTEXT: text} | lettered(options)
    parsed = dict(zip(parts, parse_texts(list(parts.values()), parse), strict=True))
    return _analysis(text, parsed, extraction, extension)


def analyze_lines(
    path: Path,
    *,
    parse: Parse | None = None,
    extraction: ExtractSymbols | None = None,
    extension: ExtendLogic | None = None,
) -> Iterator[Row]:
    """`analyze` for each line of a file, the empty ones too."""
    content = read_text(path)
    lines = content.removesuffix("\n").split("\n") if content else []
    for number, line in enumerate(lines, 1):
        check_length(line, f"{path}:{number}: the line")
    for start in range(0, len(lines), BATCH_LINES):
        batch = lines[start : start + BATCH_LINES]
        for index, sentences in enumerate(parse_texts(batch, parse), start):
            try:
                yield _analysis(lines[index], {CONTEXT: sentences}, extraction, extension)
            except InputError as error:
                raise InputError(str(error), path, index + 1) from None


def _analysis(
    text: str,
    parts: dict[str, list[Sentence]],
    extraction: ExtractSymbols | None,
    extension: ExtendLogic | None,
) -> Row:
    logic = extract_logic("", parts, settings=extraction or ExtractSymbols())
    extension = extension or ExtendLogic()
    closure = close_context(logic, extension)
    derived = [row | in_english(row, logic) for row in derived_rows(logic, closure)]
    judge = Judge(logic, extension)
    stated, contradiction = _stated(logic), judge.contradiction()
    used = {each[side]["symbol"] for each in stated for side in ("if", "then")}
    used.update(proof.result.symbol for proof in contradiction)
    return {
        "text": text,
        "stated": stated,
        "derived": [_derived(row) for row in derived],
        "forced": [_without(row, "question_id") for row in forced_rows(logic, closure)],
        "conclusions": [_conclusion(proof, logic) for proof in judge.conclusions()],
        "contradiction": [_conclusion(proof, logic) for proof in contradiction],
        "symbols": [
            {"id": each.id, "text": each.text} for each in logic.symbols if each.id in used
        ],
        "repaired": passage(parts[CONTEXT]),
        "notes": sorted({note for sentence in parts[CONTEXT] for note in sentence.notes}),
        "options": [
            _option(part, passage(sentences), judge, derived)
            for part, sentences in parts.items()
            if part != CONTEXT
        ],
    }


def _stated(logic: Logic) -> list[Row]:
    return [
        {
            "id": number,
            "if": _mention(each.condition),
            "then": _mention(each.consequence),
            "kind": each.kind,
            "cue": each.cue,
            "span": list(each.span),
        }
        for number, each in enumerate(logic.implications)
        if each.part == CONTEXT
    ]


def _mention(mention: Mention) -> Row:
    literal = {"text": mention.text, "negated": mention.negated, "symbol": mention.symbol}
    return literal | {"span": list(mention.span)}


def _derived(row: Row) -> Row:
    sides = {
        side: {name: row[f"{side}_{name}"] for name in ("text", "negated", "symbol")}
        for side in ("if", "then")
    }
    return sides | {
        key: row[key] for key in ("sentence", "kind", "premises", "contraposed", "proof")
    }


def _conclusion(proof: Proof, logic: Logic) -> Row:
    symbol, negated = proof.result
    literal = {"text": logic.symbols[symbol].text, "negated": negated, "symbol": symbol}
    return literal | {"sentence": statement(proof.result, logic), "proof": chain(proof, logic)}


def _option(part: str, text: str, judge: Judge, derived: Sequence[Row]) -> Row:
    verdict, settings = judge.verdict(part), Verbalize()
    chosen = choose(derived, read_option(text, judge.logic, part), settings)
    extension = extended_context(chosen)
    return {"part": part, "text": text, **verdict._asdict(), "extension": extension}


def _without(row: Row, key: str) -> Row:
    return {name: value for name, value in row.items() if name != key}
