"""What a cog supplies so that its rolls can be saved as macros."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.parts import Part
from bot.store.records import Kind, Record
from bot.table import Table
from bot.ui.card import Reply
from rules.text import Text

S = TypeVar("S")


@dataclass(frozen=True)
class MacroSort(Part, Generic[S]):
    """A type of roll that a macro can hold. With no `sheets`, it suits any character."""

    sheets: Kind[S] | None
    # Such as "a LaneRunner test" and "REF + Ballistics −2".
    noun: Text
    example: Text
    # Refuses text that is no such roll. Returns it as it was read, in words that read the same.
    check: Callable[[str], str]
    # Given that text, the character if there is one, and a note for the card.
    roll: Callable[[Table, str, Record[S] | None, str], Awaitable[Reply]]
    # Returns that text as it is shown.
    shown: Callable[[str], Text] = str

    @property
    def key(self) -> str:
        """The name of its kind of sheet, if it has one. Macros store it."""
        return self.sheets.name if self.sheets else ""
