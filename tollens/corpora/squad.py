"""SQuAD 1.1: extractive questions, nested in articles and paragraphs."""

from collections.abc import Iterator
from typing import Any

from tollens.corpora.text import check_length
from tollens.errors import InputError
from tollens.tables import Row


def squad_questions(record: dict[str, Any]) -> Iterator[Row]:
    try:
        for article in record["data"]:
            for paragraph in article["paragraphs"]:
                check_length(paragraph["context"], "a context")
                for question in paragraph["qas"]:
                    yield _question(paragraph["context"], question)
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise InputError(f"has `data`, but not SQuAD's layout under it ({error!r}).") from None


def _question(context: str, question: dict[str, Any]) -> Row:
    name = question.get("id", "")
    if question.get("is_impossible"):
        raise InputError(f"question {name} has no answer. Only SQuAD 1.1's kind is supported.")
    answers = [(a["text"], int(a["answer_start"])) for a in question.get("answers", [])]
    for text, start in answers:
        if start < 0 or not context.startswith(text, start):
            raise InputError(f"question {name}: the answer {text!r} is not at offset {start}.")
    return {
        "question_id": name.strip(),
        "context": context,
        "question": question["question"].strip(),
        "options": [],
        "label": None,
        "question_type": None,
        "answers": [text for text, _ in answers],
        "answer_starts": [start for _, start in answers],
    }
