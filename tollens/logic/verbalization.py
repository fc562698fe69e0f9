"""The `verbalize` stage: derived implications in English, and each option's extended context."""

from collections.abc import Sequence

from tollens.logic.drills import drill_rows
from tollens.logic.english import if_then
from tollens.logic.extraction.rows import from_rows
from tollens.logic.questions import grouped, literals_of
from tollens.logic.relevance import Option, rank, read_option
from tollens.logic.settings import Verbalize
from tollens.logic.symbols import Logic
from tollens.schemas.inference import VERBALIZED
from tollens.tables import Row

_COLUMNS = VERBALIZED.schema.names


def verbalize(
    verdicts: Sequence[Row], derived: Sequence[Row], *logic_rows: Sequence[Row], settings: Verbalize
) -> tuple[list[Row], ...]:
    """Rows of `verdicts`, `derived` and `LOGIC_TABLES` to those of `VERBALIZE_TABLES`."""
    logics = from_rows(*logic_rows)
    verbalized = [in_english(row, logics[row["question_id"]]) for row in derived]
    by_question = grouped(verbalized)
    related, extensions = [], []
    for row in verdicts:
        key = {"question_id": row["question_id"], "part": row["part"]}
        option = read_option(row["text"], logics.get(row["question_id"]), row["part"])
        chosen = choose(by_question.get(row["question_id"], []), option, settings)
        related += [key | each for each in chosen]
        extension = extended_context(chosen)
        extensions.append(
            key | {"extension": extension, "verdict": row["verdict"], "proof": row["proof"]}
        )
    drills = [row for key, rows in by_question.items() for row in drill_rows(logics[key], rows)]
    return verbalized, related, extensions, drills


def in_english(derived: Row, logic: Logic) -> Row:
    """A row of `derived` as a row of `verbalized`."""
    row = derived | {"sentence": if_then(*literals_of(derived), logic)}
    return {name: row[name] for name in _COLUMNS}


def choose(verbalized: Sequence[Row], option: Option, settings: Verbalize) -> list[Row]:
    """The sentences most relevant to the option, each once."""
    best: dict[str, Row] = {}
    for relevance, row in rank(verbalized, option, min_overlap=settings.min_overlap):
        chosen = {"rank": len(best), "relevance": relevance, "derived_id": row["derived_id"]}
        best.setdefault(row["sentence"], chosen | {"sentence": row["sentence"]})
    return list(best.values())[: settings.max_sentences]


def extended_context(chosen: Sequence[Row]) -> str:
    return " ".join(row["sentence"] for row in chosen)
