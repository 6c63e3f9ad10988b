import json
import os
import subprocess
import sys

import pytest


@pytest.fixture
def tables(tmp_path):
    def run(*arguments):
        environment = os.environ | {"SHASHKI_TABLES_DIR": str(tmp_path)}
        command = [sys.executable, "-m", "shashki", "tables", *arguments]
        return subprocess.run(command, capture_output=True, text=True, env=environment, check=False)

    return run


def test_probe_works_with_no_step_before_it(tables):
    result = tables("probe", "W:WKe1,Ka5,Kd8:BKb8", "--json")
    assert (json.loads(result.stdout), result.stderr) == ({"value": "win", "plies": 25}, "")
    assert json.loads(tables("probe", "W:WKc1:BKb8", "--json").stdout) == {"value": "draw", "plies": None}


def test_a_damaged_file_is_reported_and_the_answer_is_still_right(tables, tmp_path):
    tables("probe", "W:WKg7:BKa1")
    path = tmp_path / "russian-k-k.table"
    path.write_bytes(path.read_bytes()[:100].ljust(path.stat().st_size, b"\0"))
    result = tables("probe", "W:WKg7:BKa1")
    assert (result.returncode, result.stdout) == (0, "win for white in 3 plies\n")
    assert f"{path} is damaged" in result.stderr


@pytest.mark.parametrize(
    ("fen", "cause"),
    [("W:Wa1,c1,e1:Bb8,d8", "tables build --pieces 5"), ("W:W21-32:B1-12", "up to 6"), ("W:Wa2:Bb8", "a2")],
)
def test_a_position_without_an_answer_gets_one_line(tables, fen, cause):
    result = tables("probe", fen)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr


def test_build_says_what_it_did(tables):
    assert "0 built, 16 already there" in tables("build", "--pieces", "3").stdout
    assert tables("build", "--pieces", "7").returncode == 2
