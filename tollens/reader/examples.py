"""The text that one reader sees: questions joined with their extensions and negatives."""

from collections import defaultdict
from collections.abc import Sequence

from tollens.errors import InputError, ParamsError
from tollens.reader.settings import Reader, View
from tollens.syntax.cleanup import repair
from tollens.tables import Row

DRILL_QUESTION = "If the statements above are true, which one of the following must also be true?"

# Both sentences of a pair have the same words and negations. Only the direction differs.
DRILL_PAIRS = [("contrapositive", "inverse"), ("restated", "converse")]


def is_extractive(questions: Sequence[Row]) -> bool:
    for question in questions:
        if bool(question["options"]) != bool(questions[0]["options"]):
            raise InputError(
                "a reader answers either questions with options or questions without, and this "
                "data set has both. Make two data sets of it.",
                question["source"],
                question["line"],
            )
    return not questions[0]["options"]


def check_trainable(questions: Sequence[Row], reader: Reader) -> None:
    choosing = reader.negatives != "none" or reader.options_only or reader.drills
    if is_extractive(questions) and choosing:
        raise ParamsError(
            f"readers.{reader.dataset}-{reader.variant}: `negatives`, `options_only` and "
            f"`drills` need options, and the questions of `{reader.dataset}` have none. "
            "Turn them off."
        )
    for question in questions:
        labelled = question["label"] is not None or question["answers"]
        if question["split"] in ("train", "val") and not labelled:
            raise InputError(
                f"question `{question['question_id']}` has no label, which the "
                f"`{question['split']}` split needs. Give it one, or move it to a test split.",
                question["source"],
                question["line"],
            )


def build_examples(
    questions: Sequence[Row], extensions: Sequence[Row], negatives: Sequence[Row], view: View
) -> list[Row]:
    """EXAMPLES rows. `negatives` holds at most one row a question."""
    extended = defaultdict(list)
    for row in extensions if view.extension else ():
        extended[row["question_id"]].append(row["extension"])
    negative_of = {row["question_id"]: row for row in negatives}
    examples = []
    for question in questions:
        key, options = question["question_id"], question["options"]
        example = _example(key, question["split"], [repair(option) for option in options])
        example |= {name: question[name] for name in ("label", "answers", "answer_starts")}
        if not view.options_only:
            # An extractive answer is a place in the passage as it was given.
            example["context"] = repair(question["context"]) if options else question["context"]
            example["question"] = repair(question["question"])
        if view.extension:
            example["extensions"] = extended[key]
        if negative := negative_of.get(key):
            example["negative_context"] = negative["context"]
            example["negative_extension"] = negative["extension"] if view.extension else ""
        examples.append(example)
    return examples


def build_drills(examples: Sequence[Row], drills: Sequence[Row]) -> list[Row]:
    """Two-option questions on the training passages: which way does an implication run?"""
    contexts = {row["question_id"]: row["context"] for row in examples if row["split"] == "train"}
    return [
        _example(drill["question_id"], "drill", [drill[right], drill[wrong]])
        | {"context": contexts[drill["question_id"]], "question": DRILL_QUESTION, "label": 0}
        for drill in drills
        if drill["question_id"] in contexts
        for right, wrong in DRILL_PAIRS
    ]


def _example(question_id: str, split: str, options: list[str]) -> Row:
    return {
        "question_id": question_id,
        "split": split,
        "context": "",
        "question": "",
        "options": options,
        "extensions": [""] * max(len(options), 1),
        "label": None,
        "negative_context": None,
        "negative_extension": None,
        "answers": [],
        "answer_starts": [],
    }
