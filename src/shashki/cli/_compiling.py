"""Telling the user why a first run is slow."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer

import typer

#: Loading compiled code takes about a second, so a longer wait is a compile.
_PATIENCE_SECONDS = 4


@contextmanager
def notice_of_compiling() -> Iterator[None]:
    """Wrap the import of compiled code. If it takes long, a line on stderr says why."""
    timer = Timer(
        _PATIENCE_SECONDS, typer.echo, ["Compiling the engine. This is done only once."], {"err": True}
    )
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
