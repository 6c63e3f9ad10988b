"""The one place where the code's identifiers become a player's words.

Templates call `Words`. Scripts get the same tables, translated, through `static/js/words.js`.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from shashki.web.locale import refusals
from shashki.web.locale.catalogue import N_, Language
from shashki.web.locale.refusals import Phrase

VARIANTS = {"russian": N_("Russian draughts"), "english": N_("English checkers")}

COLORS = {"white": N_("White"), "black": N_("Black")}

PIECES = {
    "white-man": N_("white man"),
    "white-king": N_("white king"),
    "black-man": N_("black man"),
    "black-king": N_("black king"),
}

LEVELS = {1: N_("Beginner"), 2: N_("Casual"), 3: N_("Club player"), 4: N_("Master"), 5: N_("Champion")}

LEVEL_NOTES = {
    1: N_("Overlooks things, as a beginner does. A child can beat it."),
    2: N_("Sees simple threats, but walks into combinations."),
    3: N_("Punishes slips and sets short traps."),
    4: N_("Calculates far ahead and seldom errs."),
    5: N_("Full strength. A draw is something to be proud of."),
}

RESULTS = {
    "white": N_("White wins"),
    "black": N_("Black wins"),
    "draw": N_("It is a draw"),
    "aborted": N_("Game aborted"),
}

# A win is keyed by reason and winner, since its sentence names the loser; a draw by reason alone.
ENDINGS = {
    "no_moves:white": Phrase(N_("Black has no move left."), "winning"),
    "no_moves:black": Phrase(N_("White has no move left."), "winning"),
    "resignation:white": Phrase(N_("Black resigned.")),
    "resignation:black": Phrase(N_("White resigned.")),
    "timeout:white": Phrase(N_("Black ran out of time."), "winning"),
    "timeout:black": Phrase(N_("White ran out of time."), "winning"),
    "abandoned:white": Phrase(N_("Black left the game.")),
    "abandoned:black": Phrase(N_("White left the game.")),
    "abandoned": Phrase(N_("The game was left unfinished.")),
    "aborted": Phrase(N_("The game was called off before it got going.")),
    "agreement": Phrase(N_("The players agreed to a draw."), "draw-agreement"),
    "repetition": Phrase(N_("The same position came up for the third time."), "draw-repetition"),
    "kings_only": Phrase(N_("Only kings moved for too long, with no capture."), "draw-kings_only"),
    "three_kings": Phrase(N_("Three or more kings did not catch the lone king in time."), "draw-three_kings"),
    "balance": Phrase(N_("The ending went on too long with no capture and no new king."), "draw-balance"),
    "long_diagonal": Phrase(N_("The lone king held the long diagonal."), "draw-long_diagonal"),
    "two_pieces": Phrase(N_("Too few pieces were left to catch the lone king."), "draw-two_pieces"),
    "no_progress": Phrase(N_("No man moved and nothing was captured for too long."), "draw-no_progress"),
}

DRAW_COUNTS = {
    "kings_only": N_("Only kings are moving"),
    "three_kings": N_("Three or more kings against one"),
    "balance": N_("No capture and no new king"),
    "long_diagonal": N_("A lone king on the long diagonal"),
    "two_pieces": N_("One or two pieces against a lone king"),
    "no_progress": N_("No capture and no man moved"),
}

HINT_AIMS: dict[str, str] = {}

ANIMALS: dict[str, str] = {}

GUEST = N_("Guest")


class Explanation(NamedTuple):
    text: str
    href: str | None


@dataclass(frozen=True)
class Words:
    """The tables above in one language."""

    language: Language

    def variant_name(self, variant: str) -> str:
        return self.language.gettext(VARIANTS[variant])

    def color_name(self, color: str) -> str:
        return self.language.gettext(COLORS[color])

    def level_name(self, level: int) -> str:
        return self.language.gettext(LEVELS[level])

    def level_note(self, level: int) -> str:
        return self.language.gettext(LEVEL_NOTES[level])

    def player_name(self, name: str | None, alias: str | None) -> str:
        """A chosen name as it is, or a generated one such as "falcon-42" translated."""
        animal, _, number = (alias or "").partition("-")
        return name or f"{self.language.gettext(ANIMALS.get(animal, GUEST))} {number}".strip()

    def explain(
        self, code: str, rule: str | None = None, params: Mapping[str, object] | None = None
    ) -> Explanation:
        """Why something was refused, and where its rule is taught."""
        phrase = refusals.RULES.get(rule or "") or refusals.CODES.get(code, refusals.UNKNOWN)
        values: dict[str, str] = defaultdict(str)
        for name, value in (params or {}).items():
            values[name] = ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value)
        href = f"/{self.language.code}/rules#{phrase.anchor}" if phrase.anchor else None
        return Explanation(self.language.pattern(phrase.text) % values, href)

    def for_scripts(self) -> dict[str, object]:
        """The tables as `words.js` reads them."""
        translate = self.language.pattern
        names: dict[str, Mapping[str, str]] = {
            "variants": VARIANTS,
            "colors": COLORS,
            "pieces": PIECES,
            "levels": {str(level): name for level, name in LEVELS.items()},
            "results": RESULTS,
            "drawCounts": DRAW_COUNTS,
            "hintAims": HINT_AIMS,
            "animals": {**ANIMALS, "": GUEST},
        }
        phrases = {
            "rules": refusals.RULES,
            "codes": {**refusals.CODES, "": refusals.UNKNOWN},
            "endings": ENDINGS,
        }
        return {
            **{name: {key: translate(text) for key, text in table.items()} for name, table in names.items()},
            **{
                name: {key: (translate(text), anchor) for key, (text, anchor) in table.items()}
                for name, table in phrases.items()
            },
        }
