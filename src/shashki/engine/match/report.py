"""The running account of a match, for programs and for people."""

from collections import Counter
from statistics import fmean

from shashki.engine.match.players import Player
from shashki.engine.match.referee import Played
from shashki.engine.match.statistics import Sprt, Tally

_PLAYER_LINE = "{name}: {mean_ms} ms a move, {p99_ms} ms at the 99th percentile, {forfeits} forfeits"


class Report:
    """Results are the first player's."""

    def __init__(self, first: Player, second: Player, sprt: Sprt | None) -> None:
        self.tally = Tally()
        self._players = first, second
        self._sprt = sprt
        self._seconds: tuple[list[float], list[float]] = [], []
        self._forfeits = [0, 0]
        self._endings: Counter[str] = Counter()

    def add(self, played: Played) -> None:
        self.tally.scores.append(played.score_of(self._players[0]))
        self._endings[played.ending.partition(":")[0]] += 1
        for index, player in enumerate(self._players):
            self._seconds[index].extend(played.seconds[played.color_of(player)])
            self._forfeits[index] += played.is_forfeit and not played.score_of(player)

    @property
    def accepted(self) -> str | None:
        """The hypothesis that the SPRT has accepted, if any."""
        return self._sprt.accepted(self.tally) if self._sprt else None

    def data(self) -> dict[str, object]:
        tally = self.tally
        data: dict[str, object] = {
            "wins": tally.wins,
            "draws": tally.draws,
            "losses": tally.losses,
            "elo": round(tally.elo, 1),
            "margin": round(tally.margin, 1),
            "endings": dict(self._endings.most_common()),
            "players": [self._player_data(index) for index in (0, 1)],
        }
        if self._sprt:
            data["sprt"] = {"llr": round(self._sprt.llr(tally), 2), "accepted": self.accepted}
        return data

    def standing(self) -> str:
        tally = self.tally
        text = f"+{tally.wins} ={tally.draws} -{tally.losses}, {tally.score:.1%}"
        text += f", Elo {tally.elo:+.0f} +/- {tally.margin:.0f}"
        if self._sprt:
            text += f", LLR {self._sprt.llr(tally):.2f} of +/-{self._sprt.bound:.2f}"
        return text

    def text(self) -> str:
        first, second = self._players
        lines = [f"{first.name} against {second.name}: {self.standing()}"]
        if self._sprt:
            elo = {"H0": self._sprt.elo0, "H1": self._sprt.elo1}.get(self.accepted or "")
            lines.append(
                "SPRT: " + ("undecided" if elo is None else f"{self.accepted} ({elo:+g} Elo) accepted")
            )
        lines.append(
            "Endings: " + ", ".join(f"{name} {count}" for name, count in self._endings.most_common())
        )
        lines += [_PLAYER_LINE.format_map(self._player_data(index)) for index in (0, 1)]
        return "\n".join(lines)

    def _player_data(self, index: int) -> dict[str, object]:
        seconds = sorted(self._seconds[index]) or [0.0]
        return {
            "name": self._players[index].name,
            "mean_ms": round(1000 * fmean(seconds), 1),
            "p99_ms": round(1000 * seconds[len(seconds) * 99 // 100], 1),
            "forfeits": self._forfeits[index],
        }
