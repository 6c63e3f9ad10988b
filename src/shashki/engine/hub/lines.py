"""The protocol's one kind of line: a command, then `name=value` arguments and bare flags."""

import re
from typing import NamedTuple

#: Room for a game of several thousand plies.
MAX_LINE = 1 << 16

_ARGUMENT = re.compile(r'\s*([^\s="]+)(?:\s*=\s*(?:"([^"]*)"|([^\s="]+)))?(?=\s|$)')


class HubError(Exception):
    """A line that cannot be read, or cannot be obeyed."""


class Line(NamedTuple):
    """A command with its arguments. A flag's value is empty."""

    command: str
    arguments: dict[str, str]


def read_line(text: str) -> Line:
    """Read a line. A blank one has an empty command."""
    if len(text) > MAX_LINE:
        raise HubError(f"the line is longer than {MAX_LINE} characters")
    command, *rest = text.strip().split(maxsplit=1) or [""]
    arguments = {}
    tail, at = "".join(rest), 0
    while at < len(tail):
        if not (match := _ARGUMENT.match(tail, at)):
            raise HubError(f"cannot read {quoted(tail[at:].strip())}: an argument is name=value")
        arguments[match[1]] = match[2] or match[3] or ""
        at = match.end()
    return Line(command, arguments)


def write_line(command: str, /, **arguments: object) -> str:
    """Write a line. An underscore in a name stands for a hyphen, and None leaves the argument out."""
    words = [command]
    for name, value in arguments.items():
        if value is not None:
            # The protocol has no escapes.
            text = " ".join(str(value).replace('"', "'").split())
            plain = text and " " not in text and "=" not in text
            words.append(name.replace("_", "-") + (f"={text}" if plain else f'="{text}"'))
    return " ".join(words)


def quoted(text: str) -> str:
    """Text for an error message: short, and safe on any terminal."""
    return ascii(text if len(text) <= 40 else text[:37] + "...")
