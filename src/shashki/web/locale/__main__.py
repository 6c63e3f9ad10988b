"""`python -m shashki.web.locale [CODE]...`: update the catalogues, and start one for each new code."""

from typing import Annotated

import typer
from babel import Locale, UnknownLocaleError

from shashki.web.locale.catalogue import ENGLISH, FOLDER, catalogue_paths, read_catalogue
from shashki.web.locale.extraction import extract, faults, update


def command(
    codes: Annotated[list[str] | None, typer.Argument(help="New languages, such as kk or pt-BR.")] = None,
) -> None:
    """Bring the catalogues up to date with the site's text, and list what is left to translate."""
    paths = {*catalogue_paths(), *(FOLDER / f"{_new_locale(code)}.po" for code in codes or [])}
    template = extract()
    complete = True
    for path in sorted(paths):
        update(path, template)
        for fault in faults(read_catalogue(path), template):
            complete = False
            typer.echo(f"{path.name}: {fault}")
    raise typer.Exit(0 if complete else 1)


def _new_locale(code: str) -> Locale:
    try:
        locale = Locale.parse(code.replace("-", "_"))
    except (ValueError, UnknownLocaleError):
        raise typer.BadParameter(f"{code!r} is not a known language code") from None
    if locale == ENGLISH.locale:
        raise typer.BadParameter("English is the source text and has no catalogue")
    return locale


if __name__ == "__main__":
    typer.run(command)
