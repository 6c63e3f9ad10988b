"""What the API is sent."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from shashki.play.clock import TimeControl
from shashki.rules import Color, Variant


class Write(BaseModel):
    request_id: str | None = Field(
        None, min_length=1, max_length=128, description="A repeat with the same id changes nothing."
    )


class NewGuest(BaseModel):
    keep: bool = Field(False, description="Stay the same guest, if the caller already is one.")


class Nickname(BaseModel):
    nickname: Annotated[str, Field(max_length=200)] | None


class Transfer(BaseModel):
    code: str = Field(max_length=64)


class ClockChoice(BaseModel):
    initial: int = Field(ge=5, le=10_800, strict=True, description="Seconds.")
    increment: int = Field(0, ge=0, le=180, strict=True, description="Seconds.")

    @property
    def control(self) -> TimeControl:
        return TimeControl(self.initial, self.increment)


class NewGame(Write):
    opponent: Literal["computer", "local", "friend"]
    variant: Variant = Variant.RUSSIAN
    level: Annotated[int, Field(ge=1, le=5, strict=True)] | None = Field(None, description="3 if left out.")
    color: Literal["white", "black", "random"] | None = Field(
        None, description="If left out: the side that moves first against the computer, random in a room."
    )
    fen: str | None = None
    clock: ClockChoice | None = None
    listed: bool = Field(False, description="Put a room's game on the list of games to watch.")


class NewSeek(Write):
    variant: Variant = Variant.RUSSIAN
    clock: ClockChoice | None = None


class NewMove(Write):
    move: str = Field(description="In any spelling that `parse_move` reads.")
    ply: int = Field(ge=0, strict=True, description="The count of moves already made.")
    think_ms: Annotated[int, Field(ge=0)] | None = Field(
        None, description="From seeing the position to moving. The rest of the turn is lag."
    )


class Resignation(Write):
    color: Color | None = Field(None, description="Who resigns on one device; else the side to move.")


class Claim(Write):
    result: Literal["win", "draw"]
