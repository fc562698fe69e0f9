"""Texts in, parsed sentences out."""

import threading
from collections.abc import Iterable, Sequence

from tollens.syntax import spacy_model
from tollens.syntax.placing import places, question_places
from tollens.syntax.sentence import Sentence
from tollens.syntax.settings import Parse
from tollens.tables import Row

# Loading either model, and limiting spaCy's threads, change the whole process for a moment.
_PROCESS = threading.Lock()


def parse_texts(texts: Sequence[str], settings: Parse | None = None) -> list[list[Sentence]]:
    """Repair, split and parse each text. A sentence that occurs twice is parsed once."""
    cut = {text: places(text) for text in dict.fromkeys(texts)}
    sentences = (place.text for text in cut for place in cut[text])
    parses = parse_sentences(sentences, settings=settings or Parse())
    return [[Sentence.from_row(at.row(parses[at.text])) for at in cut[text]] for text in texts]


def parse_questions(questions: Sequence[Row], *, settings: Parse) -> list[list[Row]]:
    """From rows of `questions`, the rows of `sentences`."""
    found = question_places(questions)
    parses = parse_sentences((place.text for place, _, _ in found), settings=settings)
    return [[place.row(parses[place.text], *owner) for place, *owner in found]]


def parse_sentences(texts: Iterable[str], *, settings: Parse) -> dict[str, Row]:
    """The row of each distinct sentence, as if it stood alone."""
    with _PROCESS:
        if settings.benepar is not None:
            from tollens.syntax import benepar_model, chart

            parser = benepar_model.load(settings.benepar, settings.precision)
        nlp = spacy_model.load(settings.spacy)
        from tollens.syntax import dependencies  # After `load`, which decides how to import spaCy.

        rows = dependencies.parse(nlp, list(dict.fromkeys(texts)))
    if settings.benepar is not None:
        sentences = [Sentence.from_row(row) for row in rows]
        chart.add_constituents(parser, sentences)
        rows = [sentence.to_row("", "") for sentence in sentences]
    return {row["text"]: row for row in rows}
