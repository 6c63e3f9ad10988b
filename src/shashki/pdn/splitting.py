"""Finding where one game ends and the next begins, and telling games from the prose around them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from shashki.pdn.faults import MAX_GAME_LENGTH, MAX_GAME_TOKENS, MAX_TAG_LENGTH, Cause, Fault, Oddity, Remark
from shashki.pdn.tags import SETUP_TAGS, TAG_NAME, tag_name
from shashki.pdn.tokens import Scanner, Token, read_tag
from shashki.rules.spelling import excerpt

_OPENING_PLIES = 6
_MOVE_ONE = {one + mark for one in ("1", "01") for mark in ("", ".", " .", ")", "...", "…")}


@dataclass(slots=True)
class GameText:
    """One game's tags and tokens, not yet checked against any rules."""

    line: int
    tags: dict[str, str] = field(default_factory=dict)
    tokens: list[Token] = field(default_factory=list)
    ending: str | None = None
    fault: Fault | None = None
    warnings: list[Remark] = field(default_factory=list)
    has_header: bool = False
    has_moves: bool = False
    _tag_line: int = 0
    _depth: int = 0
    _past_move_one: bool = False

    def take(self, token: Token) -> bool:
        """Add a token, unless it belongs to the next game."""
        kind = token.kind
        if self.ending is not None and kind != "comment":
            return False
        if kind == "move":
            self.has_moves = True
        elif kind == "number" and not self._depth:
            if token.text not in _MOVE_ONE:
                self._past_move_one = self.has_moves
            elif self._past_move_one:
                return False
        elif kind == "open":
            self._depth += 1
        elif kind == "close" or (kind == "number" and token.text[-1] == ")"):
            self._depth = max(0, self._depth - 1)
        elif kind in ("tag", "bad_tag"):
            if self._is_next_header(token):
                return False
            self._add_tag(token)
            return True
        elif kind == "result" and not self._depth:
            self.ending = token.text
            return True
        self.tokens.append(token)
        return True

    def _is_next_header(self, tag: Token) -> bool:
        if not self.has_header:
            return any(token.kind != "comment" for token in self.tokens)
        # A tag that comes again after a blank line opens the next header, though this game had no moves.
        apart = tag.kind == "tag" and tag.line > self._tag_line + 1
        return self.has_moves or (apart and tag_name(read_tag(tag.text)[0]) in self.tags)

    def _add_tag(self, token: Token) -> None:
        if not self.has_header:
            self.line = token.line
        self.has_header = True
        self._tag_line = token.line
        if token.kind == "bad_tag":
            params: dict[str, str | int] = {"text": excerpt(token.text), "limit": MAX_TAG_LENGTH}
            self.fault = self.fault or Fault(Cause.BAD_TAG, token.line, params)
            return
        name, value = read_tag(token.text)
        name = tag_name(name)
        if TAG_NAME.fullmatch(name) and self.tags.setdefault(name, value) == value:
            return
        if name in SETUP_TAGS:
            self.fault = self.fault or Fault(Cause.TAGS_DISAGREE, token.line, {"name": name})
        else:
            self.warnings.append(Remark(Oddity.ODD_TAG, {"name": name}))
            self.tokens.append(Token("comment", f"{{{name}: {value}}}", token.line))


def split_games(scanner: Scanner) -> Iterator[GameText]:
    """The games of a text. If it has none but is not blank, that is one game with a fault."""
    found = False
    prose: Token | None = None
    for text, is_above_header in _stretches(scanner):
        if not text.fault and not _keep_moves(text, is_above_header):
            prose = prose or next(iter(text.tokens), None)
            continue
        found = True
        yield text
    if prose and not found:
        yield GameText(prose.line, fault=Fault(Cause.NO_GAME, prose.line, {"text": excerpt(prose.text)}))


def _stretches(scanner: Scanner) -> Iterator[tuple[GameText, bool]]:
    """Each stretch of tokens, and whether a header follows it."""
    text: GameText | None = None
    length = items = 0
    for token in scanner:
        if not text or not text.take(token):
            if text:
                yield text, token.kind == "tag"
            text = GameText(token.line)
            text.take(token)
            length = items = 0
        length += len(token.text)
        items += 1
        if length > MAX_GAME_LENGTH or items > MAX_GAME_TOKENS:
            limits = {"characters": MAX_GAME_LENGTH, "items": MAX_GAME_TOKENS}
            yield GameText(text.line, text.tags, fault=Fault(Cause.GAME_TOO_LARGE, token.line, limits)), False
            scanner.skip_game()
            text = None
    if text:
        yield text, False


def _keep_moves(text: GameText, is_above_header: bool) -> bool:
    """Drop a title from a stretch with no header, and tell whether the stretch is a game."""
    if text.has_header:
        return True
    tokens = text.tokens
    lines = [list(line) for _, line in groupby(enumerate(tokens), key=lambda item: item[1].line)]
    move_line = next((line[0][0] for line in lines if _is_move_line([token for _, token in line])), None)
    # "Look at this: 1. c3-d4 ..." is a game, but a title above a header may name an opening.
    in_prose = next((i for i, pair in enumerate(pairwise(tokens)) if _opens_moves(*pair)), None)
    starts = [start for start in (move_line, in_prose) if start is not None]
    names_opening = move_line is None and sum(token.kind == "move" for token in tokens) <= _OPENING_PLIES
    if not starts or (is_above_header and names_opening):
        return any(token.kind in ("bad_comment", "setup") for token in tokens)
    title = tokens[: min(starts)]
    text.tokens = [t for t in title if t.kind in ("comment", "bad_comment", "setup")] + tokens[len(title) :]
    text.line = text.tokens[0].line
    return True


def _is_move_line(line: list[Token]) -> bool:
    kinds = [token.kind for token in line if token.kind not in ("comment", "setup", "open")]
    return kinds[:2] == ["number", "move"] or (kinds[:1] == ["move"] and "word" not in kinds[:2])


def _opens_moves(first: Token, second: Token) -> bool:
    """Whether moves begin here in the middle of a line of prose."""
    lettered = first.kind == "move" and not first.text[0].isdigit()
    return second.kind == "move" and (first.kind == "number" or lettered)
