from stages.common import run
from tollens import layout
from tollens.corpora.questions import load_questions
from tollens.params import Params
from tollens.schemas.corpora import QUESTIONS, SHARD_SIZE


def main(params: Params, dataset: str) -> None:
    questions = load_questions(params.load_questions[dataset])
    QUESTIONS.write(layout.tables(dataset), questions, group_size=SHARD_SIZE)


if __name__ == "__main__":
    run(main)
