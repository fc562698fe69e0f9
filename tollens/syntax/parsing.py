"""Texts in, parsed sentences out."""

from collections.abc import Iterator, Sequence
from string import ascii_uppercase
from typing import TYPE_CHECKING

from tollens.corpora.text import check_length
from tollens.syntax import spacy_model
from tollens.syntax.cleanup import repair
from tollens.syntax.constituents import from_dependencies
from tollens.syntax.sentence import Sentence, Token, link
from tollens.syntax.settings import Parse
from tollens.syntax.splitting import lead_in, split
from tollens.tables import Row

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

BATCH_SIZE = 128


def parse_texts(texts: Sequence[str], settings: Parse | None = None) -> list[list[Sentence]]:
    """Repair, split and parse each text. A sentence that occurs twice is parsed once."""
    for text in texts:
        check_length(text, "A text")
    repaired = {text: repair(text) for text in dict.fromkeys(texts)}
    spans = {text: split(text) for text in repaired.values()}
    distinct = list(dict.fromkeys(text[a:b] for text in spans for a, b in spans[text]))
    parsed = dict(zip(distinct, _parse_sentences(distinct, settings or Parse()), strict=True))
    return [_place(repaired[text], spans[repaired[text]], parsed) for text in texts]


def parse_questions(questions: Sequence[Row], *, settings: Parse) -> list[list[Row]]:
    """From rows of `questions`, the rows of `sentences`."""
    parts = [(row["question_id"], *part) for row in questions for part in _parts(row)]
    parsed = parse_texts([text for _, _, text in parts], settings)
    return [
        [
            sentence.to_row(question_id, part)
            for (question_id, part, _), sentences in zip(parts, parsed, strict=True)
            for sentence in sentences
        ]
    ]


def _parts(question: Row) -> Iterator[tuple[str, str]]:
    yield "context", question["context"]
    for index, option in enumerate(question["options"]):
        yield ascii_uppercase[index], option
    if not question["options"]:
        yield "question", question["question"]


def _parse_sentences(texts: list[str], settings: Parse) -> list[Sentence]:
    if settings.benepar is None:
        return _parse_with_spacy(texts, settings.spacy)
    from tollens.syntax import benepar_model, chart

    parser = benepar_model.load(settings.benepar)
    sentences = _parse_with_spacy(texts, settings.spacy)
    chart.add_constituents(parser, sentences)
    return sentences


def _parse_with_spacy(texts: list[str], model: str) -> list[Sentence]:
    nlp = spacy_model.load(model)
    docs = nlp.pipe((_tokenized(nlp, text) for text in texts), batch_size=BATCH_SIZE)
    return [_sentence(text, doc) for text, doc in zip(texts, docs, strict=True)]


def _tokenized(nlp: "Language", text: str) -> "Doc":
    """Bind the parser to one tree for the sentence, and another for a lead-in like `Mayor:`."""
    doc = nlp.make_doc(text.replace("\n", " "))
    body = lead_in(text)
    for token in doc:
        token.is_sent_start = token.idx in (0, body)
    return doc


def _sentence(text: str, doc: "Doc") -> Sentence:
    body = lead_in(text)
    roots = [token for token in doc if token.head.i == token.i]
    root = max(roots, key=lambda t: (t.idx >= body, t.right_edge.i - t.left_edge.i)).i
    tokens, heads = [], []
    for t in doc:
        is_loose = t.head.i == t.i != root
        dep = "dep" if is_loose else t.dep_
        tokens.append(Token(t.i, t.text, t.idx, t.tag_, t.pos_, t.lemma_, dep, t.ent_type_))
        heads.append(root if is_loose else t.head.i)
    link(tokens, heads)
    notes = ["whitespace_skipped"] if "\n" in text else []
    return Sentence(0, 0, text, "", tokens, from_dependencies(tokens), "spacy", notes)


def _place(text: str, spans: list[tuple[int, int]], parsed: dict[str, Sentence]) -> list[Sentence]:
    """Copy each parsed sentence to its place in the text."""
    sentences = []
    for index, (start, end) in enumerate(spans):
        row = parsed[text[start:end]].to_row("", "")
        following = spans[index + 1][0] if index + 1 < len(spans) else len(text)
        row["starts"] = [start + offset for offset in row["starts"]]
        row |= {"sentence": index, "start": start, "space_after": text[end:following]}
        sentences.append(Sentence.from_row(row))
    return sentences
