"""Every way in which the site says no, apart from the rules' own errors."""

from enum import StrEnum
from typing import Self


class Code(StrEnum):
    """A stable code, with its HTTP status and its English words. Pages have their own words for each."""

    status: int
    words: str

    def __new__(cls, code: str, status: int, words: str) -> Self:
        member = str.__new__(cls, code)
        member._value_, member.status, member.words = code, status, words
        return member

    BAD_JSON = "bad_json", 400, "The request's body is not JSON."
    NO_GUEST = "no_guest", 401, "This needs a guest's token; POST /api/v1/guests gives one."
    NOT_YOUR_SEAT = "not_your_seat", 403, "You are not a player in this game."
    BAD_ORIGIN = "bad_origin", 403, "The request came from a page of another site."
    LIVE_GAME = "live_game", 403, "The engine gives no help in a live game between two people."
    NOT_FOUND = "not_found", 404, "There is nothing at this address."
    GAME_NOT_FOUND = "game_not_found", 404, "There is no such game."
    ROOM_NOT_FOUND = "room_not_found", 404, "No room has this code."
    TRANSFER_NOT_FOUND = "transfer_not_found", 404, "This code is wrong, used or expired."
    METHOD_NOT_ALLOWED = "method_not_allowed", 405, "This address does not take that method."
    STALE = "stale", 409, "The game is at ply {ply}."
    NOT_YOUR_TURN = "not_your_turn", 409, "It is not your turn."
    NOT_STARTED = "not_started", 409, "The game is still waiting for its second player."
    GAME_OVER = "game_over", 409, "The game is over."
    NOT_OVER = "not_over", 409, "The game is not over yet."
    NOTHING_TO_UNDO = "nothing_to_undo", 409, "You have no move to take back."
    NO_OFFER = "no_offer", 409, "There is no offer to decline."
    TOO_LATE_TO_ABORT = "too_late_to_abort", 409, "Both sides have moved, so the game cannot be aborted."
    CANNOT_CLAIM = "cannot_claim", 409, "A claim needs 40 s of absence, in a game with a clock or a stranger."
    ROOM_FULL = "room_full", 409, "Both seats in this room are taken; you can watch."
    ROOM_EXPIRED = "room_expired", 410, "This room has expired or was closed."
    TOO_LARGE = "too_large", 413, "The request's body is over {limit} bytes."
    INVALID_REQUEST = "invalid_request", 422, "{field}: {why}."
    BAD_NICKNAME = "bad_nickname", 422, "A name has at most {limit} characters."
    RATE_LIMITED = "rate_limited", 429, "Too many requests; try again in {seconds} s."
    TOO_MANY_GUESSES = "too_many_guesses", 429, "Too many wrong codes; try again in {seconds} s."
    TOO_MANY_OFFERS = "too_many_offers", 429, "You have offered that often enough for now."
    TOO_MANY_GAMES = "too_many_games", 429, "You have {limit} unfinished games; finish or resign one."
    TOO_MANY_SOCKETS = "too_many_sockets", 429, "Too many connections are open; the limit is {limit}."
    INTERNAL_ERROR = "internal_error", 500, "The server has a fault, which it has logged."
    STORAGE_FAILED = "storage_failed", 503, "The server cannot use its database just now; try again."
    SERVER_FULL = "server_full", 503, "The server has no room for a new game just now."
    ENGINE_BUSY = "engine_busy", 503, "The engine cannot take this on just now."


class Refusal(Exception):
    """A request that is turned down, having changed nothing."""

    def __init__(self, code: Code, **params: str | int) -> None:
        super().__init__(code.words.format(**params))
        self.code = code
        self.params = params
