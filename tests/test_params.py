from pathlib import Path

import pytest

from tollens.errors import TollensError
from tollens.params import load_params

ROOT = Path(__file__).parents[1]
QUIZ = "load_questions: {quiz: {path: ., splits: {train: a.csv, val: b.csv}}}\n"
READER = "readers: {quiz-base: {dataset: quiz, variant: base, extension: false, negatives: none}}"


def load(tmp_path, text):
    (tmp_path / "params.yaml").write_text(text)
    return load_params(tmp_path / "params.yaml")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("fine_tuning: {}", "fine_tuning: unknown key"),
        ("fine_tune: {learning_rat: 1}", "fine_tune.learning_rat: unknown key"),
        (
            "fine_tune: {learning_rate: fast}",
            "fine_tune.learning_rate: Input should be a valid number, not 'fast'",
        ),
        (
            "verbalize: {max_sentences: true}",
            "verbalize.max_sentences: Input should be a valid integer",
        ),
        ("verbalize: {per_dataset: {quiz: {}}}", "verbalize.per_dataset.quiz: no such data set"),
        (
            QUIZ + "verbalize: {per_dataset: {quiz: {most: 3}}}",
            "verbalize.per_dataset.quiz.most: unknown key",
        ),
        (READER, "readers.quiz-base: no data set `quiz`"),
        (QUIZ + READER.replace("quiz-base", "mine"), "name it `quiz-base`"),
        (QUIZ.replace("val", "dev") + READER, "needs `train` and `val` splits"),
        (
            QUIZ + READER.replace("}}", ", fine_tune: {rate: 1}}}"),
            "readers.quiz-base.fine_tune.rate: unknown key",
        ),
        (QUIZ.replace("quiz", "'a; b'"), "should match pattern"),
        (QUIZ.replace("quiz", "sample"), "`sample` is taken"),
        ("parse: {}\nparse: {}", "line 2"),
        ("format_version: 2\nnew_stage: {}", "format version 2"),
    ],
)
def test_a_mistake_is_named(tmp_path, text, message):
    with pytest.raises(TollensError) as error:
        load(tmp_path, text)
    assert message in str(error.value)


def test_numbers_are_read_as_dvc_writes_them(tmp_path):
    assert load(tmp_path, "fine_tune: {learning_rate: 1e-5}").fine_tune.learning_rate == 0.00001


@pytest.mark.parametrize("preset", ["cpu", "paper"])
def test_the_presets_keep_the_papers_number_of_sentences(preset):
    verbalize = load_params(ROOT / f"presets/{preset}.yaml").verbalize
    assert [verbalize.of(name).max_sentences for name in ("reclor", "logiqa")] == [2, 3]
