"""Text as people type it, brought to plain lower-case ASCII."""

import unicodedata

# Cyrillic letters that look like Latin ones or like digits, in either case.
_LOOK_ALIKES = dict(zip("авьсенкхзб×", "abbcehkx36x", strict=True))
_DASHES = dict.fromkeys("‐‑‒–—―−", "-")
_INVISIBLE = dict.fromkeys("\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad", "")
_PLAIN = str.maketrans(_LOOK_ALIKES | _DASHES | _INVISIBLE)


def plain(text: str) -> str:
    """`text` in lower case, with look-alike letters, long dashes and wide forms replaced."""
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFKC", text).lower().translate(_PLAIN)


def excerpt(text: str, limit: int = 40) -> str:
    """`text` made short and printable enough to quote in a message."""
    text = "".join(char if char.isprintable() else " " for char in text.strip()[: limit + 1])
    return text if len(text) <= limit else text[:limit] + "…"
