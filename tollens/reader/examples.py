"""The text that one reader sees: questions joined with their extensions and negatives."""

from collections import defaultdict
from collections.abc import Sequence

from tollens.errors import InputError, ParamsError
from tollens.reader.drills import drill_examples
from tollens.reader.settings import Reader, View
from tollens.syntax.cleanup import repair
from tollens.tables import Row

VERDICTS = {"proved": "This follows from the passage.", "refuted": "The passage rules this out."}


def is_extractive(questions: Sequence[Row]) -> bool:
    """`load_questions` lets no data set have both kinds."""
    return not questions[0]["options"]


def is_labelled(question: Row) -> bool:
    return question["label"] is not None or bool(question["answers"])


def check_trainable(questions: Sequence[Row], reader: Reader) -> None:
    choosing = reader.negatives != "none" or reader.options_only or reader.drills or reader.verdict
    if is_extractive(questions) and choosing:
        raise ParamsError(
            f"readers.{reader.dataset}-{reader.variant}: `negatives`, `options_only`, `verdict` "
            f"and `drills` need options, and the questions of `{reader.dataset}` have none. "
            "Turn them off."
        )
    for question in questions:
        if question["split"] in ("train", "val") and not is_labelled(question):
            raise InputError(
                f"question `{question['question_id']}` has no label, which the "
                f"`{question['split']}` split needs. Give it one, or move it to a test split.",
                question["source"],
                question["line"],
            )
        if question["split"] == "drill":
            raise ParamsError(
                f"load_questions.{reader.dataset}: the split name `drill` is taken. Choose another."
            )


def extension_of(row: Row, view: View) -> str:
    """What follows `[EXT]`, from a row of `extensions` or `negatives`."""
    # The verdict goes first, since truncation cuts an extension from its end.
    verdict = VERDICTS.get(row["verdict"], "") if view.verdict else ""
    return f"{verdict} {row['extension'] if view.extension else ''}".strip()


def build_examples(
    questions: Sequence[Row], extensions: Sequence[Row], negatives: Sequence[Row], view: View
) -> list[Row]:
    """EXAMPLES rows. `negatives` holds at most one row a question."""
    extended = defaultdict(list)
    for row in extensions:
        extended[row["question_id"]].append(extension_of(row, view))
    negative_of = {row["question_id"]: row for row in negatives}
    examples = []
    for question in questions:
        key, options = question["question_id"], question["options"]
        # An extractive answer is a place in the passage as it was given.
        context = repair(question["context"]) if options else question["context"]
        negative = negative_of.get(key)
        kept = ("question_id", "split", "label", "answers", "answer_starts")
        examples.append(
            {name: question[name] for name in kept}
            | {
                "context": "" if view.options_only else context,
                "question": "" if view.options_only else repair(question["question"]),
                "options": [repair(option) for option in options],
                "extensions": extended[key] or [""] * max(len(options), 1),
                "negative_context": negative["context"] if negative else None,
                "negative_extension": extension_of(negative, view) if negative else None,
            }
        )
    return examples


def build_drills(examples: Sequence[Row], drills: Sequence[Row]) -> list[Row]:
    """EXAMPLES rows for the first round of training, from the training passages alone."""
    training = {row["question_id"]: row for row in examples if row["split"] == "train"}
    return [
        row
        for drill in drills
        if drill["question_id"] in training
        for row in drill_examples(training[drill["question_id"]], drill)
    ]
