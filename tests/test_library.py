import doctest
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize("page", ["README.md", "docs/library.md", "docs/pdn.md"])
def test_the_examples_in_the_docs_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # A blank line in place of each fence ends an example's output.
    text = (ROOT / page).read_text(encoding="utf-8").replace("```\n", "\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert tried > 5
    assert not failed


@pytest.mark.parametrize(
    ("module", "heavy"),
    [
        ("shashki, shashki.pdn", {"numba", "numpy", "fastapi", "sqlalchemy", "pydantic", "typer"}),
        ("shashki.engine", {"numba", "fastapi", "sqlalchemy"}),
    ],
)
def test_an_import_loads_nothing_heavy(module, heavy):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "shashki.rules" in loaded
    assert not heavy & loaded
