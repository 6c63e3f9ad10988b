"""Training from nothing: rounds of self-play and fitting, kept in a folder so that they can resume."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from shashki.engine.tables.shelf import SHIPPED_PIECES
from shashki.engine.workspace import Workspace
from shashki.rules import Variant
from shashki.training.fitting import fit
from shashki.training.model import Weights, first_weights, quantised
from shashki.training.samples import SAMPLE
from shashki.training.selfplay import fill

PIECE_SAMPLES = 100_000
_HASH_BYTES = 1 << 18


class Generation(NamedTuple):
    #: Pieces of self-play to add, and the nodes after which a move's search goes no deeper.
    pieces: int
    nodes: int
    #: How many of the newest pieces to fit on, and how often to go through them.
    window: int
    epochs: int
    #: λ: how much of a target comes from what happened later in the game.
    trace: float = 0.7


def train(
    variant: Variant,
    folder: Path,
    plan: Sequence[Generation],
    *,
    seed: int,
    piece_samples: int = PIECE_SAMPLES,
    report: Callable[[str], None],
) -> Weights:
    """Carry out whatever of `plan` the folder does not hold yet, and return the last weights."""
    folder.mkdir(parents=True, exist_ok=True)
    russian = variant is Variant.RUSSIAN
    weights = first_weights(seed)
    pieces: list[Path] = []
    for number, generation in enumerate(plan, 1):
        for part in range(1, generation.pieces + 1):
            path = folder / f"samples-{number:02}-{part:03}.npy"
            pieces.append(path)
            if not path.exists():
                piece_seed = int(np.random.default_rng([seed, number, part]).integers(1 << 62))
                samples, games = _self_play(variant, weights, piece_samples, piece_seed, generation.nodes)
                _save(path, samples)
                report(
                    f"generation {number} of {len(plan)}: piece {part} of {generation.pieces}, {games} games"
                )
        path = folder / f"weights-{number:02}.npy"
        if not path.exists():
            samples = np.concatenate(
                [np.load(piece, "r") for piece in pieces[-generation.window :]], dtype=SAMPLE
            )
            weights, loss = fit(
                weights,
                samples,
                russian=russian,
                epochs=generation.epochs,
                trace=generation.trace,
                seed=seed + number,
            )
            _save(path, weights)
            report(f"generation {number} of {len(plan)}: fitted {len(samples):,} positions, error {loss:.5f}")
        weights = np.load(path)
    return weights


def _self_play(
    variant: Variant, weights: Weights, count: int, seed: int, nodes: int
) -> tuple[NDArray[Any], int]:
    workspace = Workspace(1, _HASH_BYTES)
    workspace.use_network(quantised(weights), variant)
    # Larger tables are there only for some users, and the result should not depend on them.
    workspace.set(tables_pieces=SHIPPED_PIECES)
    samples = np.zeros(count, SAMPLE)
    return samples, fill(workspace.states[0], samples, seed, nodes)


def _save(path: Path, array: NDArray[Any]) -> None:
    """Write the file whole or not at all."""
    draft = path.with_suffix(".part")
    with draft.open("wb") as file:
        np.save(file, array)
    draft.replace(path)
