"""From parsed sentences to a question's logic, with either extractor."""

from collections.abc import Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import partial

from tollens.logic.extraction import paper
from tollens.logic.extraction.grammar import reading as grammar
from tollens.logic.extraction.merging import merge
from tollens.logic.extraction.overlap import same_symbol
from tollens.logic.extraction.rows import to_rows
from tollens.logic.extraction.settings import ExtractSymbols
from tollens.logic.symbols import Logic, Mention, Reading
from tollens.syntax.sentence import Sentence, by_question, passage
from tollens.tables import Row


def extract_logic(
    question_id: str, parts: Mapping[str, Sequence[Sentence]], *, settings: ExtractSymbols
) -> Logic:
    """The logic of a context and its options. `parts` has the context first."""
    readings = {part: _read(sentences, settings) for part, sentences in parts.items()}
    return _merged(question_id, readings, settings)


def extract_symbols(sentences: Sequence[Row], *, settings: ExtractSymbols) -> list[list[Row]]:
    """The rows of `LOGIC_TABLES` for these rows of `SENTENCES`."""
    known: dict[str, list[Reading]] = {}

    def read_once(part: list[Sentence]) -> list[Reading]:
        # Questions often share their context.
        text = passage(part)
        if text not in known:
            known[text] = _read(part, settings)
        return known[text]

    return to_rows(
        _merged(question_id, {name: read_once(part) for name, part in parts.items()}, settings)
        for question_id, parts in by_question(sentences).items()
    )


def _read(sentences: Sequence[Sentence], settings: ExtractSymbols) -> list[Reading]:
    if settings.extractor == "paper":
        return [paper.read(sentence) for sentence in sentences]
    return grammar.read(sentences)


def _merged(
    question_id: str, parts: Mapping[str, list[Reading]], settings: ExtractSymbols
) -> Logic:
    logic = Logic(question_id)
    for part, readings in parts.items():
        logic.complete[part] = all(reading.complete for reading in readings)
        for number, reading in enumerate(readings):
            _add(logic, reading, part, number)
    by_overlap = settings.merge == "overlap" or (
        settings.merge is None and settings.extractor == "paper"
    )
    merge(logic, same=partial(same_symbol, overlap=settings.overlap) if by_overlap else None)
    return logic


def _add(logic: Logic, reading: Reading, part: str, sentence: int) -> None:
    """Add copies, since merging changes mentions and the reading may be another question's too."""
    copies: dict[int, Mention] = {}

    def own(mention: Mention) -> Mention:
        return copies.setdefault(id(mention), copy(mention))

    logic.implications += [
        replace(
            each,
            condition=own(each.condition),
            consequence=own(each.consequence),
            part=part,
            sentence=sentence,
        )
        for each in reading.implications
    ]
    logic.facts += [
        replace(fact, mention=own(fact.mention), part=part, sentence=sentence)
        for fact in reading.facts
    ]
