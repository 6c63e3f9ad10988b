"""The engine's speed, timing and memory, beside other programs in the same run. It needs an idle machine.

    python benchmarks/engine_speed.py [--py-draughts PYTHON] [--perft COMMAND] [--hub COMMAND]

PYTHON is the interpreter of another virtual environment, which has py-draughts. The perft COMMAND is given
a depth, and prints {"leaves", "seconds"} for the Russian start. The Hub COMMAND is any engine that reports
its nodes. Each speed is the median of three rounds, by the wall clock.
"""

import argparse
import json
import shlex
import statistics
import subprocess
import sys
import time

ROUNDS = 3
PERFT_DEPTH, PEER_PERFT_DEPTH = 11, 6
SECONDS = 0.5
OVERSHOOT_MOVES, OVERSHOOT_SECONDS = 500, 0.05


def median_rate(work):
    return statistics.median(count / seconds for count, seconds in (work() for _ in range(ROUNDS)))


def timed(work):
    began = time.perf_counter()
    return work(), time.perf_counter() - began


def show(what, ours, theirs, name):
    print(
        f"{what}: {ours / 1e6:.2f} M/s against {theirs / 1e6:.3f} M/s ({name}), {ours / theirs:.2f}x",
        flush=True,
    )


def py_draughts(fens):
    """Runs in the other environment."""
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

    perft_rate = median_rate(lambda: timed(lambda: perft(RussianBoard(), PEER_PERFT_DEPTH)))
    return perft_rate, median_rate(lambda: timed(search))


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

    return median_rate(search)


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
        return median_rate(lambda: timed(search))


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
    perft = median_rate(lambda: timed(lambda: count_leaves(Position.start(), PERFT_DEPTH)))
    print(f"perft: {perft / 1e6:.1f} M/s")
    if arguments.perft:

        def other_perft():
            answer = json.loads(subprocess.check_output([*shlex.split(arguments.perft), str(PERFT_DEPTH)]))
            return answer["leaves"], answer["seconds"]

        show("perft", perft, median_rate(other_perft), arguments.perft)
    search = our_search(1, positions)
    show("two threads", our_search(2, positions), search, "one thread")
    if arguments.hub:
        show("search", search, hub_search(arguments.hub, positions), arguments.hub)
    if arguments.py_draughts:
        command = [arguments.py_draughts, __file__, "--as-py-draughts", *map(numbered_fen, positions)]
        their_perft, their_search = json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))
        show("perft", perft, their_perft, "py-draughts")
        show("search", search, their_search, "py-draughts")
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
