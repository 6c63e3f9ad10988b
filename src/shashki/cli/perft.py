"""`shashki perft`: count the leaves of the move tree."""

import json
from time import perf_counter
from typing import Annotated

import typer

from shashki.cli._compiling import notice_of_compiling
from shashki.cli._options import FenOption, JsonOption, VariantOption, position_from
from shashki.rules import Variant

MAX_DEPTH = 30


def command(
    depth: Annotated[int, typer.Argument(min=0, max=MAX_DEPTH, help="How many plies to go.")],
    fen: FenOption = None,
    variant: VariantOption = Variant.RUSSIAN,
    as_json: JsonOption = False,
) -> None:
    """Count the move sequences of a given length, on one thread and with no hash table."""
    position = position_from(fen, variant)

    with notice_of_compiling():
        from shashki.engine.leaves import count_leaves

    started = perf_counter()
    leaves = count_leaves(position, depth)
    seconds = perf_counter() - started
    if as_json:
        typer.echo(json.dumps({"leaves": leaves, "seconds": seconds}))
    else:
        typer.echo(
            f"{leaves:,} leaves in {seconds:.3f} s ({leaves / max(seconds, 1e-9) / 1e6:.1f} M a second)"
        )
