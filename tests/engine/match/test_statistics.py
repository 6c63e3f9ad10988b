import random

import pytest

from shashki.engine.match.statistics import Sprt, Tally, expected_score


def simulated(dice, elo, games, draws=0.6):
    wins = expected_score(elo) - draws / 2
    return dice.choices((1, 0.5, 0), (wins, draws, 1 - wins - draws), k=games)


def test_elo_follows_from_the_score():
    tally = Tally([1, 0.5] * 50)
    assert (tally.wins, tally.draws, tally.losses, round(tally.elo, 1)) == (50, 50, 0, 190.8)


def test_the_margin_comes_from_pairs():
    # The same wins and losses: decided by the opening in one, and by the players in the other.
    assert Tally([1, 0] * 200).margin < 3
    assert Tally([1, 1, 0, 0] * 100).margin == pytest.approx(48.2, abs=0.1)


def test_a_clean_sweep_is_finite():
    sweep = Tally([1] * 10)
    assert 600 < sweep.elo == pytest.approx(-Tally([0] * 10).elo)
    assert 0 < sweep.margin < 2000


def test_the_interval_holds_the_truth_95_times_in_100():
    dice = random.Random(1)
    tallies = [Tally(simulated(dice, 80, 200)) for _ in range(1000)]
    assert 930 <= sum(abs(tally.elo - 80) <= tally.margin for tally in tallies) <= 970


@pytest.mark.parametrize(("truth", "right"), [(0, "H0"), (60, "H1")])
def test_the_sprt_errs_no_more_than_it_says(truth, right):
    dice, sprt, answers = random.Random(2), Sprt(0, 60), []
    for _ in range(200):
        tally = Tally(simulated(dice, truth, 2))
        while not sprt.accepted(tally):
            tally.scores += simulated(dice, truth, 2)
        answers.append(sprt.accepted(tally))
    assert answers.count(right) >= 182
