"""What a match's results say about strength.

The two games of an opening are not independent, so the sample is the pair, whose score has five values.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from statistics import NormalDist, fmean
from typing import NamedTuple

_Z_95 = NormalDist().inv_cdf(0.975)
#: The variance of a pair whose five scores are equally likely. One such pair is added to those played, so
#: that a few equal results do not pass for certainty.
_PRIOR_VARIANCE = 1 / 8


def expected_score(elo: float) -> float:
    return float(1 / (1 + 10 ** (-elo / 400)))


@dataclass(slots=True)
class Tally:
    """The first player's scores (1, 0.5 or 0), game by game. Each two in turn are a pair."""

    scores: list[float] = field(default_factory=list)

    @property
    def wins(self) -> int:
        return self.scores.count(1)

    @property
    def draws(self) -> int:
        return self.scores.count(0.5)

    @property
    def losses(self) -> int:
        return self.scores.count(0)

    @property
    def score(self) -> float:
        return fmean(self.scores)

    @property
    def elo(self) -> float:
        """The first player's lead. A clean sweep counts as if a quarter point had been dropped."""
        return self._elo(self.score)

    @property
    def margin(self) -> float:
        """Half the width of the 95% interval of `elo`."""
        score = self._finite(self.score)
        # Carried over by the slope of the Elo curve, the error stays finite near a score of 100%.
        return _Z_95 * math.sqrt(self.variance_of_score) * 400 / math.log(10) / (score * (1 - score))

    @property
    def variance_of_score(self) -> float:
        pairs = [fmean(self.scores[at : at + 2]) for at in range(0, len(self.scores), 2)]
        mean = self.score
        squares = sum((pair - mean) ** 2 for pair in pairs) + _PRIOR_VARIANCE
        return squares / len(pairs) ** 2

    def _finite(self, score: float) -> float:
        edge = 0.25 / len(self.scores)
        return min(max(score, edge), 1 - edge)

    def _elo(self, score: float) -> float:
        score = self._finite(score)
        return 400 * math.log10(score / (1 - score))


class Sprt(NamedTuple):
    """A sequential test of H0, that the lead is `elo0`, against H1, that it is `elo1`."""

    elo0: float
    elo1: float
    #: The chance of each kind of wrong answer.
    risk: float = 0.05

    @property
    def bound(self) -> float:
        """The test ends when the log-likelihood ratio is this far from 0."""
        return math.log((1 - self.risk) / self.risk)

    def llr(self, tally: Tally) -> float:
        """The log-likelihood ratio, in the normal approximation."""
        low, high = expected_score(self.elo0), expected_score(self.elo1)
        return (high - low) * (2 * tally.score - low - high) / (2 * tally.variance_of_score)

    def accepted(self, tally: Tally) -> str | None:
        """The hypothesis that has won, "H0" or "H1". It is decided only after whole pairs."""
        llr = self.llr(tally)
        if len(tally.scores) % 2 or abs(llr) < self.bound:
            return None
        return "H1" if llr > 0 else "H0"
