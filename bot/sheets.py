"""`SheetType`: how a game tells the platform to read, change and show its character sheets."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from bot.parts import Part
from bot.reading import sheet_text
from bot.reading.terms import Terms
from bot.store.records import Kind
from bot.ui.card import Field
from rules.dice import Dice
from rules.errors import Refusal
from rules.events import Outcome
from rules.messages.values import Joined
from rules.remarks import Reading, read_with_remarks
from rules.text import Argument, Message, Text, join, say

T = TypeVar("T")
A_GM = say("a GM")


@dataclass(frozen=True)
class Imported(Generic[T]):
    """A character read from another program's file, and what had no place on the sheet."""

    name: str
    sheet: T
    npc: bool = False
    left_out: Sequence[Text] = ()


@dataclass(frozen=True)
class SheetType(Part, Generic[T]):
    """A game's character sheet, which gives it all of /character."""

    game: str
    # Such as "Blade Runner". It is the same in every language.
    title: str
    kind: Kind[T]
    # A line of stats.
    example: Text
    create: Callable[[str], T]
    # Changes the values that a line of stats names.
    change: Callable[[T, str], T]
    # Sets every value that the form shows; one that is left out returns to its default.
    rewrite: Callable[[T, str], T]
    form: Callable[[T | None], tuple[Field, ...]]
    # Refuses what only a GM may put on a sheet, given the sheet before and after.
    vet: Callable[[T | None, T, bool], None] = lambda _old, _new, _gm: None
    # Refuses a sheet that a player's character cannot have.
    vet_pc: Callable[[T], None] = lambda _sheet: None
    # Makes a sheet with dice, in place of the form.
    roll: Callable[[Dice], Outcome[T]] | None = None
    gm_title: Text = A_GM
    # Makes an NPC's sheet, where a stat block reads otherwise than a player's sheet does.
    stat_block: Callable[[str], T] | None = None
    # The words that its entries begin with. By default, those of the example.
    terms: Terms | None = None
    # Reads the JSON of another program's file, or returns None for one that is not this game's.
    foreign: Callable[[Any], Imported[T] | None] | None = None

    @property
    def key(self) -> str:
        """The game, as its `game` option spells it."""
        return self.game

    def dependencies(self) -> Iterable[Kind[Any]]:
        """The kind that its characters are stored as."""
        return (self.kind,)

    @property
    def words(self) -> Terms:
        """The words that begin an entry: its `terms`, or else those in its example."""
        return self.terms or Terms(re.findall(r"[^\W\d]{2,}", str(self.example)))

    def read(self, text: str, name: str = "", *, npc: bool = False) -> Reading[T]:
        """Makes a sheet from stats as they were typed or pasted."""
        return self.build(self._extract_stats(text, name, titled=True), npc=npc)

    def build(self, entries: str, *, npc: bool) -> Reading[T]:
        """Makes a sheet from stats whose Markdown and titles have been stripped."""
        return read_with_remarks((npc and self.stat_block) or self.create, entries)

    def read_changes(self, sheet: T, text: str, name: str = "") -> Reading[T]:
        """Applies `change` to stats as they were typed or pasted."""
        entries = self._extract_stats(text, name)
        if not entries.strip(",;\n "):
            raise Refusal("Give the values to change, such as: {example}", example=self.example)
        return read_with_remarks(self.change, sheet, entries)

    def read_form(self, sheet: T, fields: Iterable[str], name: str = "") -> Reading[T]:
        """Applies `rewrite` to the fields of the sheet's form."""
        shown = "\n".join(str(field.value) for field in self.form(sheet))
        entries = self._extract_stats("\n".join(fields), name, shown)
        return read_with_remarks(self.rewrite, sheet, entries)

    def summary(self, sheet: T) -> Text:
        """Returns the values of the sheet's form on one line."""
        return join(", ", (line for field in self.form(sheet) for line in _lines(field.value)))

    def _extract_stats(
        self, text: str, name: str, verbatim: str = "", *, titled: bool = False
    ) -> str:
        names = [self.title, name] if name else [self.title]
        return sheet_text.extract_stats(text, self.words, names, verbatim, titled=titled)


def _lines(text: Text) -> Sequence[Argument]:
    """Returns the lines of a field, which are the parts of its message if it has several."""
    if isinstance(text, Joined):
        return text.parts if text.separator == "\n" else [text]
    return [text] if isinstance(text, Message) else text.splitlines()
