"""Count the verdicts on ReClor and LogiQA, and check them on the must-be-true questions.

The ratio is the share of proved options that are the right answer there, over chance (1 in 4).
"""

import re
from string import ascii_uppercase

import pandas as pd
from logic_workspace import SPLITS, STAGES, arguments, parsed

from tollens import layout
from tollens.schemas.corpora import QUESTIONS
from tollens.schemas.inference import VERDICTS

ASKS_WHAT_FOLLOWS = re.compile(
    r"must (also )?be (true|correct)|\b(infer|inferred|deduced?|derived)\b|follows (logically )?from"
    r"|logically follows|it follows|be (\w+ )?(drawn|concluded) from",
    re.IGNORECASE,
)
ASKS_OTHERWISE = re.compile(
    r"except|not\b|n't|false|assum|in order|weaken|strengthen|support|doubt|premise", re.IGNORECASE
)


def must_be_true(question: str) -> bool:
    return bool(ASKS_WHAT_FOLLOWS.search(question)) and not ASKS_OTHERWISE.search(question)


def report(dataset: str, options: pd.DataFrame) -> pd.Series:
    """Print the counts, and return whether each proved option of such a question is right."""
    print(f"{dataset}: {len(options)} options, {options.verdict.value_counts().to_dict()}")
    asked = options[options.label.notna() & options.question.map(must_be_true)]
    right = asked.part.map(ascii_uppercase.index) == asked.label
    print(f"  {asked.question_id.nunique()} labelled must-be-true questions")
    for verdict in ("proved", "refuted"):
        given = right[asked.verdict == verdict]
        print(f"  {verdict}: {len(given)} options, of which {given.sum()} are the right answer")
    return right[asked.verdict == "proved"]


def main() -> None:
    args, proved = arguments(__doc__), []
    for dataset in SPLITS:
        with parsed(args, dataset, STAGES[:2]) as workspace:
            folder = workspace / layout.tables(dataset)
            options = VERDICTS.frame(folder).merge(QUESTIONS.frame(folder), on="question_id")
        proved.append(report(dataset, options))
    print(f"ratio: {4 * pd.concat(proved).mean():.2f}")


if __name__ == "__main__":
    main()
