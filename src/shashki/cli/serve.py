"""`shashki serve`."""

import sys
from contextlib import suppress
from typing import Annotated

import typer


def command(
    host: Annotated[
        str | None, typer.Option(help="0.0.0.0 lets in the local network.", show_default="127.0.0.1")
    ] = None,
    port: Annotated[int | None, typer.Option(help="0 picks a free one.", show_default="8064")] = None,
    database: Annotated[
        str | None,
        typer.Option(help="A file's path or a SQLAlchemy URL.", show_default="in your data folder"),
    ] = None,
    public_url: Annotated[str | None, typer.Option(help="The address to put in room links.")] = None,
    engines: Annotated[
        int | None, typer.Option(help="Engine processes.", show_default="one less than the cores, 1 to 4")
    ] = None,
) -> None:
    """Serve the site. Each option is also a variable, such as SHASHKI_PORT."""
    from pydantic import ValidationError

    from shashki.service.settings import Settings
    from shashki.web.listening import listen, local_url, network_url

    options = {"host": host, "port": port, "database": database, "public_url": public_url, "engines": engines}
    given = {name: value for name, value in options.items() if value is not None}
    try:
        settings = Settings(**given)  # type: ignore[arg-type]
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][0])
        where = f"--{name.replace('_', '-')}" if name in given else f"SHASHKI_{name.upper()}"
        raise typer.BadParameter(fault["msg"].removeprefix("Value error, "), param_hint=where) from None

    with listen(settings.host, settings.port) as listener, suppress(KeyboardInterrupt):
        from shashki.web.server import serve

        serve(
            settings,
            listener,
            lambda: _announce(local_url(listener), settings.public_url or network_url(listener)),
        )


def _announce(here: str, elsewhere: str | None) -> None:
    import segno

    typer.echo(f"Play at {here} (Ctrl-C stops the server)")
    if elsewhere:
        typer.echo(f"From other devices: {elsewhere}")
        segno.make_qr(elsewhere).terminal(sys.stdout, border=2, compact=_can_print("▀▄█"))
    sys.stdout.flush()


def _can_print(text: str) -> bool:
    try:
        text.encode(sys.stdout.encoding)
    except UnicodeEncodeError:
        return False
    return True
