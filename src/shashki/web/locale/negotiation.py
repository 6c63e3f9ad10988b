"""Picking a visitor's language."""

from collections.abc import Mapping

from shashki.web.locale.catalogue import ENGLISH, LANGUAGES, Language

# Browsers send a handful of languages. Whatever follows this many characters is ignored.
MAX_HEADER_LENGTH = 1000


def negotiate(
    accept_language: str | None,
    remembered: str | None = None,
    languages: Mapping[str, Language] = LANGUAGES,
) -> Language:
    """The remembered choice, or else the best match for an `Accept-Language` header, or else English."""
    if remembered and remembered in languages:
        return languages[remembered]
    for tag in _wanted((accept_language or "")[:MAX_HEADER_LENGTH]):
        exact = [code for code in languages if code.lower() == tag]
        related = [code for code in languages if code.split("-")[0] == tag.split("-")[0]]
        if codes := exact or related:
            return languages[codes[0]]
    return ENGLISH


def _wanted(header: str) -> list[str]:
    """The header's tags in lower case, most wanted first, without those that it refuses."""
    weighted = []
    for item in header.lower().replace("_", "-").split(","):
        tag, _, parameter = item.replace(" ", "").partition(";q=")
        try:
            weight = float(parameter or 1)
        except ValueError:
            continue
        if 0 < weight <= 1:
            weighted.append((weight, tag))
    return [tag for _, tag in sorted(weighted, key=lambda pair: -pair[0])]
