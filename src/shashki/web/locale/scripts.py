"""Finding the text that browser modules use, so that a page carries only its own."""

import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

STATIC = Path(__file__).resolve().parent.parent / "static"

_LITERAL = r"""(?:"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')"""
_TEXT = rf"{_LITERAL}(?:\s*\+\s*{_LITERAL})*"
_CALL = re.compile(rf"(?<![\w$])(_|ngettext|pgettext)\(\s*({_TEXT})(?:\s*,\s*({_TEXT}))?")
_IMPORT = re.compile(r"""\b(?:from|import)\s*\(?\s*["'](\.{1,2}/[^"']+\.js)["']""")
_COMMENT = re.compile(r"/\*\*.*?\*/|^\s*//[^\n]*", re.DOTALL | re.MULTILINE)


class Text(NamedTuple):
    """A message as the source has it."""

    msgid: str
    plural: str | None = None
    context: str | None = None


def read_code(path: Path) -> str:
    """A module without its comments, whose examples and type imports are not code."""
    return _COMMENT.sub("", path.read_text(encoding="utf-8"))


def texts_in(code: str) -> Iterator[Text]:
    """Every call of `_`, `ngettext` and `pgettext`.

    Babel's own extractor misses a call in another's arguments, and is too slow to run for a request.
    """
    for function, first, second in _CALL.findall(code):
        if function == "_":
            yield Text(_decode(first))
        elif function == "ngettext":
            yield Text(_decode(first), plural=_decode(second))
        else:
            yield Text(_decode(second), context=_decode(first))


def with_imports(modules: Iterable[Path]) -> dict[Path, str]:
    """The code of these modules and of all that they import, at once or later."""
    found: dict[Path, str] = {}
    pending = list(modules)
    while pending:
        path = pending.pop().resolve()
        if path not in found:
            found[path] = read_code(path)
            pending += [path.parent / target for target in _IMPORT.findall(found[path])]
    return found


def _decode(literals: str) -> str:
    def as_json(literal: str) -> str:
        return '"' + literal[1:-1].replace("\\'", "'").replace('\\"', '"').replace('"', '\\"') + '"'

    return "".join(json.loads(as_json(literal)) for literal in re.findall(_LITERAL, literals))
