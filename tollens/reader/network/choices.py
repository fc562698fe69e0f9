"""Multiple-choice questions: their tokens, their loss terms and their answers."""

from collections.abc import Sequence

import numpy as np

from tollens.reader.network.sequences import Contest, Ids, Item, Template, Tree
from tollens.reader.settings import FineTune
from tollens.tables import Row

OUTPUTS = 1  # an option's score, read from its [CLS]


def encode(examples: Sequence[Row], template: Template, settings: FineTune) -> list[Item]:
    shared = settings.layout == "shared"
    leading = template.tokenize(
        row[key] or "" for row in examples for key in ("context", "question", "negative_context")
    )
    following = template.tokenize(
        (
            text
            for row in examples
            for text in (*row["options"], *row["extensions"], row["negative_extension"] or "")
        ),
        spaced=True,
    )
    items = []
    for row in examples:
        question, label = leading[row["question"]].ids, row["label"]
        options = [following[text].ids for text in row["options"]]
        extensions = [following[text].ids for text in row["extensions"]]
        longest = max(map(len, options))
        context = leading[row["context"]].ids
        trees, truncated = _trees(template, context, question, options, extensions, longest, shared)
        contests = []
        if label is not None:
            wrong = [i for i in range(len(options)) if i != label]
            contests.append(Contest([label, *wrong]))  # Eq. 1
        if row["negative_context"] is not None:
            context = leading[row["negative_context"]].ids
            extensions = [following[row["negative_extension"]].ids]
            trees += _trees(
                template, context, question, [options[label]], extensions, longest, shared
            )[0]
            # Eq. 6, whose s'(+) is the score that Eq. 1 has
            contests.append(Contest([label, len(options)], settings.contrastive_weight))
        items.append(Item(trees, contests, truncated))
    return items


def _trees(
    template: Template,
    context: Ids,
    question: Ids,
    options: list[Ids],
    extensions: list[Ids],
    longest: int,
    shared: bool,
) -> tuple[list[Tree], bool]:
    """Room goes first to the option, then to the question, the passage and the extension."""
    room = template.room
    kept_question = question[: max(room - longest, 0)]
    kept_context = context[: max(room - longest - len(question), 0)]
    room -= len(kept_context) + len(kept_question)
    pairs = list(zip(options, extensions, strict=True))
    branches = [template.extended(option[:room], extension, room) for option, extension in pairs]
    needed = max(len(option) + len(extension) + bool(extension) for option, extension in pairs)
    truncated = len(context) + len(question) + needed > template.room
    if shared:
        return [template.fork(kept_context, kept_question, branches)], truncated
    return [template.chain(kept_context, kept_question + b) for b in branches], truncated


def decode(example: Row, item: Item, scores: np.ndarray) -> Row:
    """The columns of PREDICTIONS that the scores decide."""
    options, label = example["options"], example["label"]
    scores = scores[: len(options)].astype(np.float64)
    choice = int(scores.argmax())
    return {
        "prediction": choice,
        "answer": options[choice],
        "scores": scores.tolist(),
        "probabilities": np.exp(scores - np.logaddexp.reduce(scores)).tolist(),
        "correct": None if label is None else choice == label,
        "f1": None,
    }
