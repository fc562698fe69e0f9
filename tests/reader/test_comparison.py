import pytest

from tollens.errors import ParamsError
from tollens.reader.comparison import compare
from tollens.reader.settings import Compare, FineTune, Reader

# Each run's probability of the first option, which is always right, on four questions.
RUNS = {
    "base": ([0.9, 0.4, 0.4, 0.1], {}),
    "base2": ([0.9, 0.6, 0.6, 0.1], {"fine_tune": {"seed": 2}}),
    "ce": ([0.4, 0.9, 0.9, 0.6], {"extension": True}),
    "blind": ([0.9, 0.9, 0.1, 0.1], {"options_only": True}),
}


@pytest.fixture
def compared(example):
    def question(key, split, context, wording="What must be true?"):
        return example(context, wording, question_id=key, split=split, question_type=None)

    def answer(number, checkpoint, first):
        # The best checkpoints get all wrong, so that a comparison that used them would show it.
        first = first if checkpoint == "last" else 0.0
        row = {"question_id": f"v{number}", "checkpoint": checkpoint, "label": 0}
        row |= {"prediction": int(first < 0.5), "probabilities": [first, 1 - first]}
        return row | {"correct": first > 0.5, "truncated": False}

    def run(**settings):
        questions = [question(f"v{i}", "val", f"passage {i}") for i in range(3)]
        questions.append(question("v3", "val", "passage 3", "What would weaken it?"))
        questions.append(question("t", "train", "passage 0") | {"options": ["f g", "e"]})
        plain = {"dataset": "toy", "extension": False, "negatives": "none"}
        return compare(
            questions,
            [{"question_id": "v1", "extension": "If so."}, {"question_id": "v2", "extension": ""}],
            {
                name: [answer(i, c, p) for c in ("best", "last") for i, p in enumerate(shares)]
                for name, (shares, _) in RUNS.items()
            },
            readers=[Reader(variant=name, **plain | more) for name, (_, more) in RUNS.items()],
            fine_tune=FineTune(),
            settings=Compare(**settings),
        )

    return run


def last(comparison, system):
    rows = (r for r in comparison.scores if (r["system"], r["checkpoint"]) == (system, "last"))
    return {row["subset"]: row for row in rows}


def test_each_subset_has_its_questions(compared):
    found = {name: (r["questions"], r["value"]) for name, r in last(compared(), "ce").items()}
    assert found == {
        "all": (4, 75),
        "unseen": (3, 100),
        "extended": (1, 100),
        "hard": (2, 100),
        "type:Implication": (3, 66.67),
        "type:Weaken": (1, 100),
    }


def test_seeds_give_a_mean_and_a_spread(compared):
    found = last(compared(), "base")["all"]
    assert (found["seeds"], found["value"], found["spread"]) == (2, 50, 35.36)


def test_paired_tests_use_the_last_epoch(compared):
    rows = [row for row in compared(pairs=[["ce", "blind"]]).differences if row["subset"] == "all"]
    assert {(r["system"], r["against"]): (r["difference"], r["test"]) for r in rows} == {
        ("ce", "base"): (25, "paired t"),
        ("blind", "base"): (0, "paired t"),
        ("ce", "blind"): (25, "McNemar"),
    }


def test_an_ensemble_averages_probabilities_and_its_other_seeds_join_it(compared):
    found = compared(ensembles={"one": ["base", "ce"], "two": ["ce", "base2"]})
    assert [row["prediction"] for row in found.ensembles["one"][4:]] == [0, 0, 0, 1]
    assert found.ensembles["one"][4]["probabilities"] == pytest.approx([0.65, 0.35])
    assert last(found, "one")["all"]["seeds"] == 2
    assert not last(found, "two")


@pytest.mark.parametrize(
    "wrong",
    [
        {"baseline": "bass"},
        {"pairs": [["ce", "bass"]]},
        {"ensembles": {"both": ["ce", "bass"]}},
        {"ensembles": {"ce": ["ce", "base"]}},
    ],
)
def test_a_wrong_name_is_refused(wrong):
    with pytest.raises(ParamsError, match=r"no variant `bass`|`ce` has a variant's name"):
        Compare(**wrong).check(["base", "ce"])
