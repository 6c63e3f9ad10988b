"""The engine's speed, timing and memory, beside other programs in the same run. It needs an idle machine.

    python benchmarks/engine_speed.py [--py-draughts PYTHON] [--perft COMMAND] [--hub COMMAND]

PYTHON is the interpreter of another virtual environment, which has py-draughts. The perft COMMAND is given
a depth, and prints {"leaves", "seconds"} for the Russian start. The Hub COMMAND is any engine that reports
its nodes. The two sides take turns, by the wall clock, and the round with the median ratio is shown.
"""

import argparse
import json
import shlex
import statistics
import subprocess
import sys
import time
from functools import partial

ROUNDS = 5
PERFT_DEPTH, PEER_PERFT_DEPTH = 11, 6
SECONDS = 0.25
OVERSHOOT_MOVES, OVERSHOOT_SECONDS = 500, 0.05


def timed(work):
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def compare(what, ours, theirs):
    """Each side is a function that gives a count and its seconds."""
    rounds = [[count / seconds / 1e6 for count, seconds in (ours(), theirs())] for _ in range(ROUNDS)]
    rounds.sort(key=lambda rates: rates[0] / rates[1])
    (mine, other), ratios = rounds[ROUNDS // 2], [mine / other for mine, other in rounds]
    spread = f"{ratios[0]:.2f} to {ratios[-1]:.2f}"
    print(f"{what}: {mine:.2f} against {other:.3f} M/s, {mine / other:.2f}x ({spread})", flush=True)


def answer_of(*command):
    return json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))


def py_draughts(fens):
    """Runs in the other environment: a search of each position, or with none, perft."""
    from draughts import RussianBoard
    from draughts.engines.simple import SimpleEngine

    def perft(board, depth):
        moves = list(board.legal_moves)
        if depth == 1:
            return len(moves)
        leaves = 0
        for move in moves:
            board.push(move)
            leaves += perft(board, depth - 1)
            board.pop()
        return leaves

    def search():
        nodes = 0
        for fen in fens:
            engine = SimpleEngine(depth_limit=30, time_limit=SECONDS)
            engine.get_best_move(RussianBoard.from_fen(fen))
            nodes += engine.nodes
        return nodes

    return timed(search if fens else lambda: perft(RussianBoard(), PEER_PERFT_DEPTH))


def numbered_fen(position):
    from shashki import SQUARES, Color

    def side(color):
        pieces = position.pieces().items()
        return ",".join(
            "K" * piece.is_king + str(SQUARES.index(at) + 1) for at, piece in pieces if piece.color is color
        )

    return f"{position.turn[0].upper()}:W{side(Color.WHITE)}:B{side(Color.BLACK)}"


def our_search(threads, positions):
    from shashki.engine import Engine

    engine = Engine(threads)

    def search():
        engine.new_game()
        found = [engine.analyse(position, time=SECONDS) for position in positions]
        return sum(each.nodes for each in found), sum(each.seconds for each in found)

    return search


def hub_search(command, positions):
    from shashki.engine.hub.notation import write_position

    with subprocess.Popen(
        shlex.split(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as engine:

        def ask(text, until):
            print(text, file=engine.stdin, flush=True)
            nodes = 0
            while not (line := engine.stdout.readline() or until).startswith(until):
                nodes = next((int(word[6:]) for word in line.split() if word.startswith("nodes=")), nodes)
            return nodes

        def search():
            questions = (
                f"pos pos={write_position(p)}\nlevel move-time={SECONDS}\ngo think" for p in positions
            )
            return sum(ask(question, "done") for question in questions)

        ask("hub", "wait")
        ask("init", "ready")
        return timed(search)


def overshoot_and_memory():
    """Runs in a process of its own, which plays whole games at full strength."""
    import psutil

    from shashki import Game, Position, Variant
    from shashki.engine import Engine

    engine, late, games = Engine(seed=1), [], 0
    engine.warm_up()
    while len(late) < OVERSHOOT_MOVES:
        game = Game(Position.start(list(Variant)[games % 2]))
        games += 1
        while not game.outcome:
            move, seconds = timed(lambda game=game: engine.best_move(game, time=OVERSHOOT_SECONDS))
            if len(game.position.legal_moves()) > 1:
                late.append(1000 * (seconds - OVERSHOOT_SECONDS))
            game.push(move)
    percentile = statistics.quantiles(late, n=100)[-1]
    print(
        f"overshoot in {len(late)} moves: {percentile:.1f} ms at the 99th percentile, {max(late):.1f} at most"
    )
    print(f"memory: {psutil.Process().memory_info().rss / 1e6:.0f} MB resident")


def main(arguments):
    from shashki import Position, Variant
    from shashki.engine.bench import POSITIONS
    from shashki.engine.leaves import count_leaves

    positions = [position for position in POSITIONS if position.variant is Variant.RUSSIAN]
    perft, search = (
        partial(timed, lambda: count_leaves(Position.start(), PERFT_DEPTH)),
        our_search(1, positions),
    )

    def other_perft():
        answer = answer_of(*shlex.split(arguments.perft), str(PERFT_DEPTH))
        return answer["leaves"], answer["seconds"]

    compare("two threads against one", our_search(2, positions), search)
    if arguments.perft:
        compare("perft against the command", perft, other_perft)
    if arguments.hub:
        compare("search against the Hub engine", search, partial(hub_search, arguments.hub, positions))
    if arguments.py_draughts:
        peer = partial(answer_of, arguments.py_draughts, __file__, "--as-py-draughts")
        compare("perft against py-draughts", perft, peer)
        compare("search against py-draughts", search, partial(peer, *map(numbered_fen, positions)))
    subprocess.run([sys.executable, __file__, "--as-player"], check=True)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--as-py-draughts"]:
        print(json.dumps(py_draughts(sys.argv[2:])))
    elif sys.argv[1:2] == ["--as-player"]:
        overshoot_and_memory()
    else:
        parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
        parser.add_argument("--py-draughts", metavar="PYTHON")
        parser.add_argument("--perft", metavar="COMMAND")
        parser.add_argument("--hub", metavar="COMMAND")
        main(parser.parse_args())
