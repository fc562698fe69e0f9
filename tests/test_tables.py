import resource
import subprocess
import sys
from dataclasses import replace

import pandas as pd
import pyarrow as pa
import pytest

from tollens.errors import FormatError
from tollens.files import atomic
from tollens.tables import Table, column

NOTES = Table(
    "notes", "Notes.", [column("text", pa.string(), ""), column("rank", pa.int32(), "", null=True)]
)
ROWS = [{"text": "NA", "rank": 1}, {"text": "", "rank": None}]


def test_rows_and_frames_give_the_same_bytes(tmp_path):
    NOTES.write(tmp_path / "a", ROWS)
    NOTES.write(tmp_path / "b", pd.DataFrame(ROWS))
    assert NOTES.rows(tmp_path / "a") == ROWS
    assert NOTES.path(tmp_path / "a").read_bytes() == NOTES.path(tmp_path / "b").read_bytes()


@pytest.mark.parametrize(
    "row",
    [
        {"text": "a"},
        {"text": "a", "rank": 1, "more": 2},
        {"text": None, "rank": 1},
        {"text": "a", "rank": "1"},
    ],
)
def test_a_row_that_breaks_the_schema_leaves_the_old_table(tmp_path, row):
    NOTES.write(tmp_path, ROWS)
    with pytest.raises((ValueError, TypeError)):
        NOTES.write(tmp_path, [*ROWS, row])
    assert NOTES.rows(tmp_path) == ROWS
    assert list(tmp_path.iterdir()) == [NOTES.path(tmp_path)]


def test_a_newer_or_cut_table_is_refused(tmp_path):
    replace(NOTES, version=2).write(tmp_path, ROWS)
    with pytest.raises(FormatError, match="format version 2"):
        NOTES.rows(tmp_path)
    NOTES.path(tmp_path).write_bytes(NOTES.path(tmp_path).read_bytes()[:-9])
    with pytest.raises(FormatError, match="damaged"):
        NOTES.rows(tmp_path)


def test_what_a_killed_writer_left_is_cleared(tmp_path):
    (tmp_path / ".model.partial").mkdir()
    (tmp_path / ".model.partial/half").touch()
    with atomic(tmp_path / "model") as folder:
        folder.mkdir()
        (folder / "whole").touch()
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["model", "whole"]


def test_a_disk_that_fills_up_leaves_no_table(workspace):
    def run(limit):
        return subprocess.run(
            [sys.executable, "-B", "-m", "stages.load_questions", "deduction"],
            cwd=workspace,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
            capture_output=True,
            text=True,
        )

    full = run(2000)
    assert full.returncode == 1
    assert "File too large" in full.stderr and "Traceback" not in full.stderr
    assert not list((workspace / "data/deduction").iterdir())
    assert run(10**9).returncode == 0
    assert len(pd.read_parquet(workspace / "data/deduction/questions.parquet")) == 60
