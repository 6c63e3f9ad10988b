"""Bytes to text, in pieces, whichever way the file was saved."""

import codecs
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import BinaryIO

CHUNK = 1 << 16

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile(rb"[\x01-\x08\x0e-\x19]")
_UTF8_LINE = re.compile(r"[\0-\u052f\u2000-\u22ff\ufeff]*")

# Signs that a one-byte code page is the right one, with their weights. Ties go to the first page.
_TYPOGRAPHY = (r"[–—…«»“”№\xa0]", 1)
_CYRILLIC = (
    _TYPOGRAPHY,
    (r"[а-яА-ЯёЁ]", 1),
    (r"(?i)[оеаинтсрвл]", 1),
    (r"(?i)[асе][1-8]|[1-8]х", 2),
    (r"[а-я][А-Я]|[А-я][A-Za-z]{2}|[A-Za-z]{2}[А-я]|[A-Z][а-я][a-z]", -4),
    (r"[^\0-\x7fа-яА-ЯёЁ–—…«»“”№\xa0]", -3),
)
_SIGNS = {
    "cp1251": _CYRILLIC,
    "cp866": _CYRILLIC,
    "koi8-r": _CYRILLIC,
    "cp1252": (_TYPOGRAPHY, (r"[A-Za-z][À-ÿ]|[À-ÿ][a-z]", 1), (r"[0-9][×°]|½", 3), (r"[\x80-\xff]{3}", -3)),
}


class NotTextError(ValueError):
    """The file is a picture, an archive or the like."""


def decode(file: BinaryIO, encoding: str | None = None) -> Iterator[str]:
    """The text of `file`. A byte that the encoding lacks becomes U+FFFD."""
    chunks = iter(partial(file.read, CHUNK), b"")
    head = next(chunks, b"")
    encoding = encoding or _wide_encoding(head)
    if encoding:
        return codecs.iterdecode(chain([head], chunks), _with_byte_order(encoding, head), errors="replace")
    if len(_CONTROL.findall(head)) > 2 + len(head) // 100:
        raise NotTextError
    return _decode_narrow(_whole_lines(chain([head], chunks)))


def _wide_encoding(head: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    even, odd = head[0::2].count(0), head[1::2].count(0)
    return "utf-16" if abs(even - odd) > len(head) // 8 else None


def _with_byte_order(encoding: str, head: bytes) -> str:
    name = codecs.lookup(encoding).name
    if name in ("utf-16", "utf-32") and not head.startswith(tuple(m for m, e in _MARKS if e == name)):
        return name + ("-be" if head[0::2].count(0) > head[1::2].count(0) else "-le")
    return name


def _whole_lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The same bytes, cut at line ends or spaces where there are any, so that no character is split."""
    rest = b""
    for chunk in chunks:
        data = rest + chunk
        cut = (data.rfind(b"\n") + 1) or (data.rfind(b" ") + 1) or len(data)
        yield data[:cut]
        rest = data[cut:]
    yield rest


def _decode_narrow(chunks: Iterable[bytes]) -> Iterator[str]:
    """UTF-8 where it is valid, else the likeliest code page so far. Files are often joined from both."""
    evidence: Counter[str] = Counter()
    for chunk in chunks:
        try:
            yield chunk.decode()
        except UnicodeDecodeError:
            lines = [(line, _as_utf8(line)) for line in chunk.splitlines(keepends=True)]
            sample = b"".join(line for line, text in lines if text is None)
            for page, signs in _SIGNS.items():
                reading = sample.decode(page, "replace")
                evidence[page] += sum(weight * len(re.findall(sign, reading)) for sign, weight in signs)
            page = max(_SIGNS, key=evidence.__getitem__)
            yield "".join(text or line.decode(page, "replace") for line, text in lines)


def _as_utf8(line: bytes) -> str | None:
    """A line's text if it is UTF-8. A few CP866 words are valid UTF-8 by chance, but of other scripts."""
    try:
        text = line.decode()
    except UnicodeDecodeError:
        return None
    return text if _UTF8_LINE.fullmatch(text) else None
