"""What each part of the search is worth: an SPRT of the whole search against the search without it.

    python benchmarks/search_parts.py [PART[:NODES]...] [--variant V] [--nodes N]

The games are limited by nodes, so the result is the same on any machine and under any load.
"""

import argparse

from shashki import Variant
from shashki.engine.kernel import parts
from shashki.engine.match.statistics import Sprt, Tally
from shashki.engine.tables.shelf import SHIPPED_PIECES
from shashki.engine.weights import shipped_network
from shashki.engine.workspace import Workspace
from shashki.training.duel import duel

NAMES = [name for name in vars(parts) if name.isupper() and name != "ALL"]
SPRT = Sprt(0, 20)
LEAST_GAMES = 100


def player(variant, without=0):
    workspace = Workspace(1, 1 << 19)
    workspace.use_network(shipped_network(variant), variant)
    workspace.set(parts=parts.ALL & ~without, tables_pieces=SHIPPED_PIECES)
    return workspace


def measure(name, variant, nodes):
    tally = Tally()
    for pair in duel(player(variant), player(variant, getattr(parts, name)), variant, nodes, seed=1):
        tally.scores += pair
        if len(tally.scores) >= LEAST_GAMES and SPRT.accepted(tally):
            break
    verdict = "passes" if SPRT.accepted(tally) == "H1" else "fails"
    games = f"+{tally.wins} ={tally.draws} -{tally.losses}"
    print(
        f"{name:20} {nodes:7,} nodes  {games:18} {tally.elo:+.0f} ± {tally.margin:.0f} Elo  {verdict}",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("parts", nargs="*", default=NAMES, help=", ".join(NAMES))
    parser.add_argument("--variant", type=Variant, default=Variant.RUSSIAN)
    parser.add_argument("--nodes", type=int, default=10_000)
    arguments = parser.parse_args()
    for part in arguments.parts:
        name, _, nodes = part.partition(":")
        measure(name, arguments.variant, int(nodes or arguments.nodes))
