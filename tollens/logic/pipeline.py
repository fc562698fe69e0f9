"""The logic stages chained in memory, for questions that are in no workspace."""

from collections.abc import Sequence

from tollens.logic.extension import extend_logic
from tollens.logic.extraction.extract import extract_symbols
from tollens.logic.extraction.settings import ExtractSymbols
from tollens.logic.settings import ExtendLogic, Verbalize
from tollens.logic.verbalization import verbalize
from tollens.schemas.extraction import LOGIC_TABLES
from tollens.schemas.inference import EXTEND_TABLES, VERBALIZE_TABLES
from tollens.schemas.syntax import SENTENCES
from tollens.syntax.parsing import parse_questions
from tollens.syntax.settings import Parse
from tollens.tables import Row

_TABLES = (SENTENCES, *LOGIC_TABLES, *EXTEND_TABLES, *VERBALIZE_TABLES)


def run_logic(
    questions: Sequence[Row],
    *,
    parse: Parse | None = None,
    extraction: ExtractSymbols | None = None,
    extension: ExtendLogic | None = None,
    verbalization: Verbalize | None = None,
) -> dict[str, list[Row]]:
    """The rows of every table from `parse` to `verbalize`, by the table's name.

    A question needs `question_id`, `context`, `question` and `options`.
    """
    (sentences,) = parse_questions(questions, settings=parse or Parse())
    logic = extract_symbols(sentences, settings=extraction or ExtractSymbols())
    derived, forced, verdicts = extend_logic(questions, *logic, settings=extension or ExtendLogic())
    english = verbalize(verdicts, derived, *logic, settings=verbalization or Verbalize())
    rows = (sentences, *logic, derived, forced, verdicts, *english)
    return {table.name: list(each) for table, each in zip(_TABLES, rows, strict=True)}
