"""Questions on which way an implication of a passage runs."""

from tollens.tables import Row

QUESTION = "If the statements above are true, which one of the following must also be true?"

# Columns of `drills`: what follows, and what doesn't. The two have the same words and negations.
PAIRS = [("contrapositive", "inverse"), ("restated", "converse")]


def drill_examples(example: Row, drill: Row) -> list[Row]:
    """An EXAMPLES row for each of PAIRS, on the example's passage. The first option is right."""
    return [
        example
        | {
            "split": "drill",
            "question": QUESTION,
            "options": [drill[right], drill[wrong]],
            "extensions": ["", ""],
            "label": 0,
            "negative_context": None,
            "negative_extension": None,
        }
        for right, wrong in PAIRS
    ]
