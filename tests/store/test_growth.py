"""The queries of every second must not slow down as games pile up. SQLite's own steps are the measure."""

import pytest

from benchmarks.load.archive import fill
from shashki.store import listings
from shashki.store.connect import database_url, make_engines

NOW = 2 * 86_400_000


@pytest.fixture(scope="module")
def archives(tmp_path_factory):
    files = {count: str(tmp_path_factory.mktemp("archive") / "site.db") for count in (100, 1000)}
    for count, file in files.items():
        fill(file, count, 10**12)
    return files.values()


def steps(file, query):
    _, reader = make_engines(database_url(file), 1)
    taken = []
    with reader.connect() as connection:
        query(connection)
        connection.connection.driver_connection.set_progress_handler(lambda: taken.append(None), 1)
        query(connection)
    reader.dispose()
    return len(taken)


QUERIES = {
    "active": lambda db: listings.count_active(db, NOW - 300_000),
    "due": lambda db: listings.games_due(db, NOW, 500),
    "computer": lambda db: listings.games_awaiting_computer(db, NOW, 500),
    "watch": lambda db: listings.games_to_watch(db, NOW, before=None, limit=20),
    "mine": lambda db: listings.games_of(db, "nobody", over=False, limit=20),
    "mine, over": lambda db: listings.games_of(db, "nobody", over=True, limit=20),
    "unfinished": lambda db: listings.count_unfinished(db, "nobody"),
}


@pytest.mark.parametrize("name", QUERIES)
def test_ten_times_the_stored_games_cost_a_query_nothing_more(archives, name):
    few, many = (steps(file, QUERIES[name]) for file in archives)
    assert 0 < many <= few + 5
