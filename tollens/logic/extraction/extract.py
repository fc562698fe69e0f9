"""From parsed sentences to a question's logic, with either extractor."""

from collections.abc import Mapping, Sequence
from functools import partial

from tollens.logic.extraction import paper
from tollens.logic.extraction.grammar import reading as grammar
from tollens.logic.extraction.merging import merge
from tollens.logic.extraction.overlap import same_symbol
from tollens.logic.extraction.rows import to_rows
from tollens.logic.extraction.settings import ExtractSymbols
from tollens.logic.symbols import Fact, Implication, Logic
from tollens.syntax.sentence import Sentence, by_question
from tollens.tables import Row


def extract_logic(
    question_id: str, parts: Mapping[str, Sequence[Sentence]], *, settings: ExtractSymbols
) -> Logic:
    """The logic of a context and its options. `parts` has the context first."""
    logic = Logic(question_id)
    faithful = settings.extractor == "paper"
    for part, sentences in parts.items():
        readings = list(map(paper.read, sentences)) if faithful else grammar.read(sentences)
        logic.complete[part] = all(reading.complete for reading in readings)
        for sentence, reading in zip(sentences, readings, strict=True):
            statements: list[Implication | Fact] = [*reading.implications, *reading.facts]
            for statement in statements:
                statement.part, statement.sentence = part, sentence.index
            logic.implications += reading.implications
            logic.facts += reading.facts
    by_overlap = settings.merge == "overlap" or (settings.merge is None and faithful)
    merge(logic, same=partial(same_symbol, overlap=settings.overlap) if by_overlap else None)
    return logic


def extract_symbols(sentences: Sequence[Row], *, settings: ExtractSymbols) -> list[list[Row]]:
    """The rows of `LOGIC_TABLES` for these rows of `SENTENCES`."""
    questions = by_question(sentences)
    return to_rows(extract_logic(id_, parts, settings=settings) for id_, parts in questions.items())
