"""A game's tokens as lines of written moves, with their comments, marks and variations."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from shashki.pdn.faults import MAX_COMMENT_LENGTH, MAX_NESTING, Cause, Fault, Oddity, Remark
from shashki.pdn.tokens import Token
from shashki.rules.spelling import excerpt

#: Annotation marks, by their numeric glyphs.
MARKS = {"!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "*": 7}

_MARK = re.compile(r"[!?]{1,2}|\*")
# With a digit, a bracket or two files in it, a stray word may be a mistyped move, so it is never prose.
_NOT_PROSE = re.compile(r"[0-9{}\[\]]|(?i:^[a-h][-:x]?[a-h]$)")


@dataclass(slots=True)
class WrittenMove:
    """A move's text, and what is written after it."""

    text: str
    line: int
    comments: list[str]
    marks: list[int]
    variations: list[WrittenLine]
    #: Words outside braces that come before the move. If it is refused, they are the likelier fault.
    prose: Token | None


@dataclass(slots=True)
class WrittenLine:
    """The main line or a variation, up to its first fault."""

    moves: list[WrittenMove] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    fault: Fault | None = None
    setup: str | None = None


def read_movetext(tokens: list[Token], warnings: list[Remark]) -> WrittenLine:
    """The main line that `tokens` spell."""
    return _read_line(iter(tokens), warnings, depth=0, opened=0)


def _read_line(tokens: Iterator[Token], warnings: list[Remark], depth: int, opened: int) -> WrittenLine:
    line = WrittenLine()
    comments = line.comments
    early_variations: list[WrittenLine] = []
    prose: Token | None = None
    previous = ""
    gaps = 0

    def fail(cause: Cause, token: Token, **params: str | int) -> None:
        line.fault = line.fault or Fault(cause, token.line, params)

    for token in tokens:
        kind, text = token.kind, token.text
        if depth and (kind == "close" or (kind == "number" and text[-1] == ")")):
            break
        if kind == "move":
            # After one missing ply the wrong side would move, but two would pass unseen.
            if gaps > 1:
                fail(Cause.MOVES_LEFT_OUT, token)
            if not line.fault:
                move = WrittenMove(text, token.line, [], [], early_variations, prose)
                line.moves.append(move)
                comments, early_variations, prose, gaps = move.comments, [], None, 0
        elif kind == "number":
            pass
        elif kind == "comment":
            comments.append(text[1:-1])
        elif kind == "mark" and line.moves:
            marks = [int(text[1:])] if text[0] == "$" else [MARKS[mark] for mark in _MARK.findall(text)]
            line.moves[-1].marks += marks
        elif kind == "open" and depth == MAX_NESTING:
            fail(Cause.NESTED_TOO_DEEP, token, limit=MAX_NESTING)
        elif kind == "open":
            variation = _read_line(tokens, warnings, depth + 1, token.line)
            if variation.fault and variation.fault.cause in (Cause.NESTED_TOO_DEEP, Cause.UNCLOSED_VARIATION):
                line.fault = line.fault or variation.fault
            elif not variation.moves and not variation.fault:
                comments += variation.comments
            elif not line.fault:
                (line.moves[-1].variations if line.moves else early_variations).append(variation)
        elif kind == "gap":
            gaps += 1
        elif kind == "setup" and (depth or line.moves):
            fail(Cause.SETUP_IN_GAME, token)
        elif kind == "setup":
            line.setup = text.split('"')[1]
        elif kind == "bad_comment":
            fail(Cause.UNCLOSED_COMMENT, token, limit=MAX_COMMENT_LENGTH)
        elif kind == "close" or (kind == "word" and (previous == "number" or _NOT_PROSE.search(text))):
            fail(Cause.STRAY_TEXT, token, text=excerpt(text))
        else:
            comments.append(text)
            if not prose and any(map(str.isalpha, text)):
                prose = token
                if not warnings or warnings[-1].cause is not Oddity.LOOSE_TEXT:
                    warnings.append(Remark(Oddity.LOOSE_TEXT, {"line": token.line}))
        previous = kind
    else:
        if depth:
            line.fault = line.fault or Fault(Cause.UNCLOSED_VARIATION, opened)
    if early_variations and not line.fault:
        # A bracketed line with no move before or after it is the only line there is.
        only = early_variations[0]
        line.moves, line.fault = only.moves, only.fault
        line.comments += only.comments
        if line.moves:
            line.moves[0].variations += early_variations[1:]
    return line
