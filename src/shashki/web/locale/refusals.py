"""Why something was refused, in a player's words, by an error's `rule` or else its `code`."""

from typing import NamedTuple

from shashki.web.locale.catalogue import N_


class Phrase(NamedTuple):
    """Untranslated text, and the anchor of the rule that it rests on, if the rules page has one."""

    text: str
    anchor: str | None = None


UNKNOWN = Phrase(N_("Something went wrong. Please try again."))

RULES: dict[str, Phrase] = {}

CODES = {
    "bad_position": Phrase(N_("This position cannot be played.")),
    "unreadable": Phrase(N_("That is not a move. Name its squares, like c3-d4 or 11-15."), "notation"),
    "ambiguous": Phrase(N_("That fits more than one capture. Give every square on the way."), "notation"),
    "must_capture": Phrase(N_("You must capture: the ringed piece can."), "capture"),
    "must_continue": Phrase(N_("The capture must go on: there is more to take."), "choice"),
    "illegal": Phrase(N_("That move is against the rules."), "moves"),
    "game_over": Phrase(N_("The game is over.")),
    # Raised by the pages themselves.
    "offline": Phrase(N_("No connection to the server. Check your network and try again.")),
}
