"""Write exactly the text that one reader sees, so that it is retrained only if that changes."""

from stages.common import run
from tollens import layout
from tollens.files import write_json
from tollens.params import Params
from tollens.reader.examples import build_drills, build_examples, check_trainable, is_extractive
from tollens.reader.settings import RECIPE, LogicSettings, Recipe
from tollens.schemas.corpora import QUESTIONS
from tollens.schemas.examples import EXAMPLES
from tollens.schemas.inference import DRILLS, EXTENSIONS, NEGATIVES


def main(params: Params, name: str) -> None:
    reader = params.readers[name]
    tables, folder = layout.tables(reader.dataset), layout.run_tables(reader)
    questions = QUESTIONS.rows(tables)
    check_trainable(questions, reader)
    training = {row["question_id"] for row in questions if row["split"] == "train"}
    negatives = [
        row
        for row in NEGATIVES.rows(tables)
        if row["strategy"] == reader.negatives and row["question_id"] in training
    ]
    examples = build_examples(questions, EXTENSIONS.rows(tables), negatives, reader)
    if reader.drills:
        examples += build_drills(examples, DRILLS.rows(tables))
    EXAMPLES.write(folder, examples)
    logic = {key: getattr(params, key).of(reader.dataset) for key in LogicSettings.model_fields}
    recipe = Recipe(
        extension=reader.extension,
        verdict=reader.verdict,
        options_only=reader.options_only,
        extractive=is_extractive(questions),
        logic=LogicSettings(**logic) if reader.needs_logic else None,
    )
    write_json(folder / RECIPE, recipe.model_dump())


if __name__ == "__main__":
    run(main)
