from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tollens.corpora.brat import load_arguments, read_brat
from tollens.corpora.inspection import read_corpus
from tollens.corpora.settings import ArgumentCorpus, Scheme
from tollens.errors import InputError

INPUTS = Path(__file__).parents[1] / "inputs"
ABSTRCT = Path(__file__).parents[3] / "shared/data/abstrct"

TEXT = "Pain fell.\nIt works.\n"
ANN = "T1\tPremise 0 10\tPain fell.\nT2\tClaim 11 20\tIt works.\nR1\tSupport Arg1:T1 Arg2:T2\n"


def document(folder, *, text=TEXT, ann=ANN):
    for name, content in (("a.txt", text), ("a.ann", ann)):
        if content is not None:
            (folder / name).write_bytes(content.encode())
    return folder


@pytest.mark.parametrize("name", ["crlf-counted", "crlf-uncounted", "bom-notes", "fragments"])
def test_awkward_folders_give_the_same_argument(name):
    evidence = "Weight fell by 4 kg (p ≤ 0.01) on the first."
    components = [
        {"id": "T1", "label": "Evidence", "text": evidence},
        {"id": "T2", "label": "Claim", "text": "The first diet works better."},
    ]
    assert read_corpus(INPUTS / f"brat-{name}") == [
        {"id": "trial", "components": components, "links": [["T1", "T2"]]}
    ]


@given(
    lines=st.lists(st.text("abé≤", min_size=1), min_size=1, max_size=5),
    end=st.sampled_from(["\n", "\r\n", "\r"]),
    mark=st.sampled_from(["", "\ufeff"]),
    count_end=st.booleans(),
    count_mark=st.booleans(),
)
def test_offsets_are_found_however_they_were_counted(
    tmp_path_factory, lines, end, mark, count_end, count_mark
):
    start, ann = len(mark) * count_mark, ""
    for number, line in enumerate(lines):
        ann += f"T{number}\tClaim {start} {start + len(line)}\t{line}{end}"
        start += len(line) + (len(end) if count_end else 1)
    folder = document(tmp_path_factory.mktemp("brat"), text=mark + end.join(lines), ann=ann)
    found = read_brat(folder, Scheme())
    text = found.documents[0]["text"]
    assert [text[row["start"] : row["end"]] for row in found.components] == lines


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"ann": ANN.replace("11 20", "12 20")}, "a.ann:2: T2 quotes 'It works.'"),
        ({"ann": ANN.replace("Arg2:T2", "Arg2:T9")}, "a.ann:3: the link names T9"),
        ({"ann": ANN.replace("Arg2:T2", "Arg2:T1")}, "a.ann:3: T1 is linked to itself"),
        ({"ann": ANN.replace("T2\t", "T1\t")}, "a.ann:2: the id T1 is also on line 1"),
        ({"ann": ANN.replace("Claim", "Rebuttal")}, "a.ann:2: the type Rebuttal is in no class"),
        ({"ann": ANN.replace("Support", "Cites")}, "a.ann:3: the relation Cites is unknown"),
        ({"ann": ANN + "Evidence: see above"}, "a.ann:4: 'Evidence: see above' is no brat"),
        ({"ann": None}, "a.txt: has no .ann file"),
        ({"text": None}, "a.ann: has no .txt file"),
        ({"ann": None, "text": None}, "has no .txt or .ann files"),
        ({"ann": ""}, "the split `val` has no components"),
        ({"ann": "".join(f"T{n}\tClaim 0 4\tPain\n" for n in range(501))}, "the limit is 500"),
    ],
)
def test_bad_input_is_refused_with_its_place_and_cause(tmp_path, files, message):
    with pytest.raises(InputError) as error:
        load_arguments(ArgumentCorpus(path=str(document(tmp_path, **files)), splits={"val": "."}))
    assert message in str(error.value)


def test_case_order_repeats_and_ignored_types_change_nothing(tmp_path):
    clean = read_brat(document(tmp_path), Scheme()).pairs
    lines = ANN.replace("Claim", "CLAIM").splitlines()[::-1]
    lines += ["R2\tsupport Arg2:T2 Arg1:T1", "T3\tSymptom 0 4\tPain"]
    (tmp_path / "._a.ann").write_bytes(b"\0\5")
    assert (
        read_brat(document(tmp_path, ann="\n\n".join(lines)), Scheme(ignore=["symptom"])).pairs
        == clean
    )
    assert [pair["linked"] for pair in clean] == [True, False]


def test_an_unlabelled_reading_takes_any_type_and_plain_text(tmp_path):
    document(tmp_path, ann=ANN.replace("Claim", "Span").replace("Arg2:T2", "Arg2:T9"))
    (tmp_path / "plain.txt").write_text(TEXT)
    found = read_brat(tmp_path, None)
    assert [row["label"] for row in found.components] == [None, None]
    assert found.unmarked == ["plain"]


@pytest.mark.skipif(not ABSTRCT.is_dir(), reason="needs the real corpora")
@pytest.mark.parametrize(
    ("folder", "counts"),
    [
        ("train/neoplasm_train", (350, 1537, 730, 14286, 1417)),
        ("dev/neoplasm_dev", (50, 218, 108, 2030, 219)),
        ("test/neoplasm_test", (100, 438, 248, 4380, 424)),
        ("test/glaucoma_test", (100, 404, 190, 3332, 367)),
        ("test/mixed_test", (100, 388, 212, 3332, 329)),
    ],
)
def test_abstrct_has_its_published_counts(folder, counts):
    found = read_brat(ABSTRCT / folder, Scheme())
    labels = Counter(row["label"] for row in found.components)
    links = sum(row["linked"] for row in found.pairs)
    assert (
        len(found.documents),
        labels["Evidence"],
        labels["Claim"],
        len(found.pairs),
        links,
    ) == counts
