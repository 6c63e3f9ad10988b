"""Progress on stderr: a bar on a terminal, and plain lines in a log."""

import sys
import time
from typing import Self

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

_SECONDS_BETWEEN_LINES = 2.0


class Meter:
    """Shows how far one long job has come, while it is open as a context."""

    def __init__(self) -> None:
        self._live = sys.stderr.isatty()
        columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
        self._bar = Progress(
            *columns, TimeElapsedColumn(), console=Console(stderr=True), transient=True, refresh_per_second=2
        )
        self._task = self._bar.add_task("", total=1)
        self._next_line = 0.0

    def __enter__(self) -> Self:
        if self._live:
            self._bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._live:
            self._bar.stop()

    def show(self, text: str, share: float) -> None:
        """Say what is in hand, and what share of the job, from 0 to 1, is done."""
        if self._live:
            self._bar.update(self._task, description=text, completed=share)
        elif time.monotonic() >= self._next_line:
            self._next_line = time.monotonic() + _SECONDS_BETWEEN_LINES
            print(f"{share:4.0%} {text}", file=sys.stderr, flush=True)
