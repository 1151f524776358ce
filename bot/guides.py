"""How a game explains itself, in /help, /rules, the docs and the demo."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from bot.parts import Part
from rules.text import Text


@dataclass(frozen=True)
class Topic:
    """An entry in /rules: what the book says, and what the bot rules where it is silent."""

    name: Text
    book: Text
    ruling: Text = ""
    # Other words that a player would look it up by.
    aliases: Sequence[Text] = ()
    # To anyone else, it does not exist.
    gm_only: bool = False
    # An item, a tag, a threat, or a topic that all games share. The game's page in the docs leaves
    # it out, and its own rules rank above it.
    catalogue: bool = False


@dataclass(frozen=True)
class Cue:
    """A command that the demo runs to set up its table."""

    who: Literal["gm", "first", "second"]
    command: str
    options: Mapping[str, Any]
    # Most run in another channel, so that the table opens on what to try.
    on_table: bool = False


@dataclass(frozen=True)
class Guide(Part):
    """How a game introduces itself in /help, /rules and the demo."""

    title: str
    pitch: Text
    # Pairs of a command, as typed, and a sentence that says what it does.
    first_steps: Sequence[tuple[str, Text]]
    topics: Sequence[Topic]
    demo: Sequence[Cue]
    # What to try, shown once the game is chosen in the demo.
    demo_tip: Text
    # Games are listed from the lowest rank up.
    rank: int = 100
    # The `game` of its sheets, if that is not its title in lowercase.
    game: str = ""
    # The colour of its cards and pictures, such as `#38bdf8`.
    accent: str = ""

    @property
    def sheets(self) -> str:
        """The key of its `SheetType`."""
        return self.game or self.title.lower()

    @property
    def key(self) -> str:
        """Its title."""
        return self.title


@dataclass(frozen=True)
class CommandInfo:
    """A slash command as /help and the docs describe it."""

    name: str
    description: Text
    # Each option's name, whether it is required, and what it is.
    options: Sequence[tuple[str, bool, Text]]
    # Who may use it, in words.
    who: Text = ""
    # Whether it also works away from a server.
    anywhere: bool = False
    # The package that it comes from, which for a game's own command names that game.
    cog: str = ""
