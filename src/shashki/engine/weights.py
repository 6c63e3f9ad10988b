"""The files that hold a network's weights."""

import zipfile
import zlib
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from shashki.engine.kernel.shape import NETWORK
from shashki.rules import Variant


@cache
def shipped_network(variant: Variant) -> Any:
    return read_network(Path(__file__).with_name("networks") / f"{variant}.npz")


def read_network(path: Path) -> Any:
    """The `NETWORK` record in a file. Raises `OSError` if it holds none."""
    try:
        with np.load(path) as archive:
            network = archive["network"]
    except (ValueError, KeyError, TypeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise OSError(f"{path} is damaged, or is not a network") from error
    if network.dtype != NETWORK or network.shape != (1,):
        raise OSError(f"{path} holds a network of another shape")
    return network[0]


def write_network(path: Path, network: Any) -> None:
    with path.open("wb") as file:
        np.savez_compressed(file, network=np.array([network], NETWORK))
