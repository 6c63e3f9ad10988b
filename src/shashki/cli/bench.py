"""`shashki bench`: the search's speed, and its fingerprint."""

import json

import typer

from shashki.cli._compiling import notice_of_compiling
from shashki.cli._options import JsonOption


def command(as_json: JsonOption = False) -> None:
    """Search fixed positions to a fixed depth. The node count changes only when the engine does."""
    with notice_of_compiling():
        from shashki.engine.bench import bench

    nodes, seconds = bench()
    if as_json:
        typer.echo(json.dumps({"nodes": nodes, "seconds": seconds}))
    else:
        typer.echo(f"{nodes:,} nodes in {seconds:.2f} s ({nodes / seconds / 1e6:.2f} M a second)")
