"""Options that several commands share."""

from typing import Annotated

import typer

from shashki.rules import Position, Variant

FenOption = Annotated[
    str | None, typer.Option("--fen", help="The position, such as W:Wa1,Kc3:Bd6. Default: the start.")
]
VariantOption = Annotated[Variant, typer.Option("--variant", case_sensitive=False, help="The rules.")]
JsonOption = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


def position_from(fen: str | None, variant: Variant) -> Position:
    """The position that `--fen` and `--variant` name."""
    return Position.start(variant) if fen is None else Position.from_fen(fen, variant)
