"""Collecting the site's text, and holding the catalogues to it."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from shashki.web.locale.catalogue import FOLDER, forms, is_translated, read_catalogue
from shashki.web.locale.scripts import read_code, texts_in

WEB = FOLDER.parent

_EXTRACTORS = {".py": "python", ".html": "jinja2.ext:babel_extract"}
_OPTIONS = {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"}
_PLACEHOLDER = re.compile(r"%\((\w+)\)s")
# A real date would change each catalogue at each update; the repository has the history.
_VOLATILE_HEADERS = re.compile(rb'^"(POT-Creation-Date|PO-Revision-Date|Generated-By|Report-M).*\n', re.M)


def extract(root: Path = WEB) -> Catalog:
    """Every message in the modules, templates and scripts under `root`."""
    template = Catalog()
    for path in sorted(root.rglob("*"), key=Path.as_posix):
        where = [(path.relative_to(root).as_posix(), 0)]
        if path.suffix == ".js":
            for text in texts_in(read_code(path)):
                msgid = (text.msgid, text.plural) if text.plural else text.msgid
                template.add(msgid, locations=where, context=text.context)
        elif method := _EXTRACTORS.get(path.suffix):
            found = extract_from_file(method, path, comment_tags=["Translators:"], options=_OPTIONS)
            for _line, message, comments, context in found:
                template.add(message, locations=where, auto_comments=comments, context=context)
    return template


def update(path: Path, template: Catalog) -> None:
    """Give a catalogue the template's messages, keeping its translations. A new one is created."""
    catalogue = read_catalogue(path) if path.exists() else _new_catalogue(path.stem)
    catalogue.update(template, no_fuzzy_matching=True)
    write_catalogue(path, catalogue)


def write_catalogue(path: Path, catalogue: Catalog) -> None:
    text = BytesIO()
    write_po(text, catalogue, width=110, ignore_obsolete=True, include_lineno=False)
    path.write_bytes(_VOLATILE_HEADERS.sub(b"", text.getvalue()).rstrip() + b"\n")


def faults(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    """One line for each translation that is missing or stale, or whose placeholders differ."""
    wanted = {(message.context, forms(message.id)): message for message in template if message.id}
    present = {(message.context, forms(message.id)): message for message in catalogue if message.id}
    for key, source in wanted.items():
        message = present.get(key)
        if message is None or not is_translated(message):
            yield f"missing: {source.id!r}"
        elif not _placeholders_match(message):
            yield f"placeholders differ: {source.id!r}"
    yield from (f"stale: {message.id!r}" for key, message in present.items() if key not in wanted)


def placeholders(text: str) -> set[str]:
    """The names that a text fills in, and "%" if it has a percent sign that would not format."""
    stray = "%" in _PLACEHOLDER.sub("", text.replace("%%", ""))
    return set(_PLACEHOLDER.findall(text)) | ({"%"} if stray else set())


def _placeholders_match(message: Message) -> bool:
    # Even the first plural form needs the number: in Russian it also serves for 21 and 31.
    expected = placeholders(forms(message.id)[-1])
    return "%" not in expected and all(placeholders(form) == expected for form in forms(message.string))


def _new_catalogue(code: str) -> Catalog:
    return Catalog(
        locale=code,
        project="shashki",
        version="1",
        header_comment="# The site's text. See docs/translating.md.",
        last_translator="none",
        language_team="none",
        fuzzy=False,
    )
