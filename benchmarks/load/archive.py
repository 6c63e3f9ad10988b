"""Filling a database with the games of earlier days."""

import random
from dataclasses import replace

from sqlalchemy import insert, text, update

from shashki.play.commands import Play
from shashki.play.names import random_name
from shashki.play.referee import decide
from shashki.play.starts import new_game
from shashki.play.state import Opponent, Seat
from shashki.rules import Color, Position
from shashki.service.ids import digest, new_id
from shashki.store import schema
from shashki.store.connect import database_url, open_engines
from shashki.store.games import add_games
from shashki.store.guests import Guest, add_guests

_DIFFERENT_GAMES, _A_BATCH = 50, 1000
_DAY = 86_400_000


def fill(location, count, unix_time):
    """A fifth of the games were left unfinished, and a guest has about ten."""
    dice = random.Random(0)
    models = [_played(dice, 20 if number % 5 == 0 else 1000) for number in range(_DIFFERENT_GAMES)]
    writer, reader = open_engines(database_url(location), 1)
    for done in range(0, count, _A_BATCH):
        guests = [Guest(new_id(), random_name(dice), None, unix_time) for _ in range(_A_BATCH // 5)]
        records = [
            replace(
                dice.choice(models),
                id=new_id(),
                seats={color: guest.seat for color, guest in zip(Color, dice.sample(guests, 2), strict=True)},
                created_at=unix_time - dice.randrange(_DAY),
            )
            for _ in range(min(_A_BATCH, count - done))
        ]
        with writer.begin() as connection:
            add_guests(connection, [(guest, digest(guest.id)) for guest in guests])
            add_games(connection, records)
            connection.execute(insert(schema.changes), [row for record in records for row in _log_of(record)])
    with writer.begin() as connection:
        connection.execute(
            text("UPDATE games SET version = (SELECT max(version) FROM changes WHERE game_id = games.id)")
        )
        connection.execute(update(schema.site).values(time=2 * _DAY))
    writer.dispose()
    reader.dispose()


def _played(dice, plies):
    seats = {color: Seat(color.value) for color in Color}
    state = new_game("", Opponent.FRIEND, seats, Position.start(), now=0, created_at=0)
    while not state.outcome and state.ply < plies:
        move = dice.choice(state.game.position.legal_moves())
        state = decide(state, Play(state.turn.value, str(move), state.ply), 0).state
    return state


def _log_of(record):
    for ply, move in enumerate(record.moves):
        yield {
            "game_id": record.id,
            "version": ply + 2,
            "kind": "move",
            "ply": ply + 1,
            "color": record.mover_at(ply).value,
            "move": move,
        }
