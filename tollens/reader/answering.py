"""New questions, answered by a trained reader with the logic that it was trained with."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any

from tollens.corpora.questions import question_rows, read_questions
from tollens.errors import InputError
from tollens.reader.examples import build_examples
from tollens.reader.network.card import read_card
from tollens.reader.settings import Recipe
from tollens.tables import Row

if TYPE_CHECKING:
    from tollens.reader.network.model import Model


def answer(
    questions: str | PathLike[str] | Iterable[Mapping[str, Any]],
    model: str | PathLike[str] | Model,
) -> list[Row]:
    """Answer a question file, or records with such a file's keys, in their order.

    `model` is a reader's folder, or what `load_reader` gave for one.
    """
    if isinstance(questions, str | PathLike):
        rows = read_questions(Path(questions))
    else:
        rows = question_rows([questions] if isinstance(questions, Mapping) else questions)
    recipe = read_card(Path(model)).recipe if isinstance(model, str | PathLike) else model.recipe
    _check_kind(rows, recipe)
    logic = _run_logic(rows, recipe)
    examples = build_examples(rows, logic["extensions"], [], recipe)

    # Only now, so that bad input is refused before the seconds that torch takes to load.
    from tollens.reader.network.storage import load_reader

    reader = load_reader(model) if isinstance(model, str | PathLike) else model
    predictions = reader.predict(examples, reader.encode(examples))
    reasons = _reasons(logic, recipe)
    return [
        _answer(row, example["extensions"], prediction, reasons[row["question_id"]])
        for row, example, prediction in zip(rows, examples, predictions, strict=True)
    ]


def _check_kind(questions: Sequence[Row], recipe: Recipe) -> None:
    for row in questions:
        if bool(row["options"]) == recipe.extractive:
            kinds = ["multiple-choice", "extractive"]
            raise InputError(
                f"question `{row['question_id']}` is {kinds[not recipe.extractive]}, and this "
                f"reader was trained on {kinds[recipe.extractive]} ones. Choose another reader.",
                row["source"],
                row["line"],
            )


def _run_logic(questions: Sequence[Row], recipe: Recipe) -> Mapping[str, Sequence[Row]]:
    if recipe.logic is None or not questions:
        return defaultdict(list)

    from tollens.logic.pipeline import run_logic

    return run_logic(
        questions,
        parse=recipe.logic.parse,
        extraction=recipe.logic.extract_symbols,
        extension=recipe.logic.extend_logic,
        verbalization=recipe.logic.verbalize,
    )


def _reasons(logic: Mapping[str, Sequence[Row]], recipe: Recipe) -> dict[str, list[Row]]:
    """By question: each option's verdict and proof, and the proofs of its extension's sentences."""
    proofs = {(row["question_id"], row["derived_id"]): row["proof"] for row in logic["derived"]}
    derived = defaultdict(list)
    for row in logic["related"] if recipe.extension else ():
        proof = proofs[row["question_id"], row["derived_id"]]
        derived[row["question_id"], row["part"]].append(
            {"sentence": row["sentence"], "proof": proof}
        )
    reasons = defaultdict(list)
    for row in logic["extensions"]:
        reasons[row["question_id"]].append(
            {
                "verdict": row["verdict"],
                "proof": row["proof"] or None,
                "derived": derived[row["question_id"], row["part"]],
            }
        )
    return reasons


def _answer(question: Row, extensions: list[str], prediction: Row, reasons: list[Row]) -> Row:
    unknown: list[Row] = [{"verdict": None, "proof": None, "derived": []} for _ in extensions]
    parts = [
        {"extension": extension} | reason
        for extension, reason in zip(extensions, reasons or unknown, strict=True)
    ]
    choice, probabilities = prediction["prediction"], prediction["probabilities"]
    options = [
        {"letter": ascii_uppercase[i], "text": text, "probability": probabilities[i]} | parts[i]
        for i, text in enumerate(question["options"])
    ]
    return {
        "id": question["question_id"],
        "question": question["question"],
        "prediction": choice,
        "letter": options[choice]["letter"] if options else None,
        "answer": options[choice]["text"] if options else prediction["answer"],
        "probabilities": probabilities,
        **parts[choice or 0],
        "options": options,
        **{key: prediction[key] for key in ("label", "correct", "truncated")},
    }
