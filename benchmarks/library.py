"""The pure-Python library beside py-draughts: import time, perft through the public API, and replaying PDN.

    python benchmarks/library.py PEER_PYTHON GAMES.pdn...

PEER_PYTHON is the interpreter of another virtual environment, which has py-draughts. Each side runs in a
process of its own and reports the best CPU time of several rounds. Only games that both replay are timed.
"""

import json
import re
import subprocess
import sys
import time
from pathlib import Path

DEPTH = 6
ROUNDS = 5


def best_time(work):
    times = []
    for _ in range(ROUNDS):
        began = time.process_time()
        result = work()
        times.append(time.process_time() - began)
    return result, min(times)


def ours():
    from shashki import Position, pdn

    def perft(position, depth):
        if depth == 0:
            return 1
        return sum(perft(position.after(move), depth - 1) for move in position.legal_moves())

    def replay(text):
        record, *_ = pdn.read_text(text)
        return None if record.fault else len(record.nodes)

    return lambda: perft(Position.start(), DEPTH), replay


def peers():
    from draughts import RussianBoard

    def perft(board, depth):
        if depth == 0:
            return 1
        leaves = 0
        for move in board.legal_moves:
            board.push(move)
            leaves += perft(board, depth - 1)
            board.pop()
        return leaves

    def replay(text):
        try:
            return len(RussianBoard.from_pdn(text)._moves_stack)
        except (ValueError, KeyError, IndexError):
            return None

    return lambda: perft(RussianBoard(), DEPTH), replay


def work(side, job):
    perft, replay = {"ours": ours, "peers": peers}[side]()
    games = json.load(sys.stdin)
    if job == "plies":
        return [replay(game) for game in games]
    return {"perft": best_time(perft), "replay": best_time(lambda: sum(map(replay, games)))}


def ask(python, side, job, games):
    command = [python, __file__, "--work", side, job]
    done = subprocess.run(command, input=json.dumps(games), stdout=subprocess.PIPE, text=True, check=True)
    return json.loads(done.stdout)


def import_seconds(python, module):
    code = f"import time; began = time.perf_counter(); import {module}; print(time.perf_counter() - began)"
    return min(float(subprocess.check_output([python, "-c", code])) for _ in range(ROUNDS))


def main(peer_python, *files):
    text = "\n\n".join(Path(file).read_text(encoding="utf-8") for file in files)
    games = re.split(r"\n\s*\n(?=\[Event)", text)
    sides = [(sys.executable, "ours"), (peer_python, "peers")]
    plies = zip(games, *(ask(*side, "plies", games) for side in sides), strict=True)
    common = [game for game, mine, theirs in plies if mine and mine == theirs]
    print(f"both replay {len(common)} of {len(games)} games")
    mine, theirs = (ask(*side, "speed", common) for side in sides)
    for job, unit in (("perft", "leaves"), ("replay", "plies")):
        ours_rate, peers_rate = (count / seconds for count, seconds in (mine[job], theirs[job]))
        print(f"{job}: {ours_rate:,.0f} against {peers_rate:,.0f} {unit}/s, {ours_rate / peers_rate:.1f}x")
    times = import_seconds(sys.executable, "shashki"), import_seconds(peer_python, "draughts")
    print("import: {:.0f} against {:.0f} ms".format(*(1000 * seconds for seconds in times)))


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    if sys.argv[1] == "--work":
        print(json.dumps(work(*sys.argv[2:])))
    else:
        main(*sys.argv[1:])
