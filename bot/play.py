"""What a cog adds to /play: a few lines on what is going on, and a button for each next step."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.access import ANYONE
from bot.parts import Part
from bot.roster import Character
from bot.routes import PlainRoute
from bot.sheets import SheetType
from bot.table import Table
from bot.ui import custom_ids
from bot.ui.card import Button, Menu
from rules.text import Text, say

# With a game, or with none for the one that is likeliest here. /play handles it.
PLAY = PlainRoute[str]("play", ANYONE, prompt=True)


@dataclass(frozen=True)
class Seat:
    """The game that a member's /play is about, once that is known, and their character in it."""

    sheets: SheetType[Any] | None = None
    character: Character | None = None

    @property
    def game(self) -> str:
        return self.sheets.game if self.sheets else ""


@dataclass(frozen=True)
class Section:
    """One cog's part of the card."""

    lines: Sequence[Text] = ()
    buttons: Sequence[Button] = ()
    menu: Menu | None = None


@dataclass(frozen=True)
class NextSteps(Part):
    """Draws a cog's section. They are set out from the lowest rank up."""

    name: str
    draw: Callable[[Table, Seat], Awaitable[Section]]
    rank: int = 100
    # Returns the game of anything but a scene that the cog is running in the channel, or "".
    under_way: Callable[[Table], Awaitable[str]] | None = None

    @property
    def key(self) -> str:
        """Its name."""
        return self.name


def play_button(game: str = "") -> Button:
    """Returns **Play**, which opens the presser's own /play."""
    return Button(say("Play"), PLAY(game), "blue")


def back_button(game: str) -> Button:
    """Returns **Back**, for a question that has taken the place of /play."""
    return Button(say("Back"), PLAY(game))


def returning(button: Button) -> Button:
    """Returns a button after whose answer /play is shown again, as the newest card."""
    return replace(button, id=custom_ids.returning(button.id, "play"))
