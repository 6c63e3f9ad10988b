"""How long the real server takes to review a 60-ply game, and how well its marks agree with a longer look.

    python benchmarks/review.py [--games 6] [--check SECONDS]

The games are between the computer's levels 2 and 3, which make the many mistakes that cost a review most.
"""

import argparse
import json
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from itertools import count
from pathlib import Path

import httpx

from shashki import Game
from shashki.engine import Engine
from shashki.engine.review import Mark, mark_for, replay

PLIES = 60


def games_to_review(wanted: int) -> list[Game]:
    games = []
    for seed in count():
        engine, game = Engine(seed=seed), Game()
        while not game.outcome and len(game.moves) < PLIES:
            game.push(engine.best_move(game, level=2 + seed % 2))
        if len(game.moves) == PLIES:
            games.append(game)
        if len(games) == wanted:
            return games
    raise AssertionError


def timed_reviews(games: list[Game]) -> list[tuple[float, dict]]:
    with tempfile.TemporaryDirectory() as folder:
        database = str(Path(folder) / "site.db")
        command = [sys.executable, "-m", "shashki", "serve", "--port", "0", "--database", database]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
            try:
                address = next(
                    found[0] for line in server.stdout if (found := re.search(r"http://\S+", line))
                )
                with httpx.Client(base_url=f"{address}/api/v1", timeout=60, trust_env=False) as api:
                    api.post("/guests")
                    while api.get("/lobby").json()["engine"] != "ready":
                        time.sleep(0.2)
                    return [timed_review(api, game) for game in games]
            finally:
                server.terminate()


def timed_review(api: httpx.Client, game: Game) -> tuple[float, dict]:
    began = time.perf_counter()
    answer = api.post("/analysis/review", json={"moves": [str(move) for move in game.moves]})
    return time.perf_counter() - began, json.loads(answer.text.splitlines()[-1])["review"]


def longer_look(engine: Engine, game: Game, ply: int, seconds: float) -> Mark | None:
    before, played = replay(game.start, game.moves[:ply]), game.moves[ply]
    if len(before.position.legal_moves()) == 1:
        return None
    best = engine.analyse(before, time=seconds)
    if best.move == played:
        return None
    return mark_for(best.score, engine.analyse(before, time=seconds, only=[played]).score)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=6)
    parser.add_argument("--check", type=float, metavar="SECONDS", help="judge each move again, this long")
    options = parser.parse_args()
    games = games_to_review(options.games)
    reviews = timed_reviews(games)
    seconds = [took for took, _ in reviews]
    middle = statistics.median(seconds)
    print(f"{len(games)} games of {PLIES} plies: median {middle:.1f} s, most {max(seconds):.1f} s")
    print("marked moves:", [len(review["faults"]) for _, review in reviews])
    if options.check:
        engine, pairs = Engine(), Counter()
        for game, (_, review) in zip(games, reviews, strict=True):
            marks = {fault["ply"]: fault["mark"] for fault in review["faults"]}
            for ply in reversed(range(PLIES)):
                pairs[marks.get(ply), longer_look(engine, game, ply, options.check)] += 1
        kinds = [None, *Mark]
        print(f"{'review / longer look':<22}", *(f"{kind or 'none':>11}" for kind in kinds))
        for given in kinds:
            print(f"{given or 'none':<22}", *(f"{pairs[given, kind]:>11}" for kind in kinds))


if __name__ == "__main__":
    main()
