"""`SheetType`: how a game tells the platform to read, change and show its character sheets."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any, Generic, TypeVar

from bot.parts import Part
from bot.reading import free_text, sheet_text
from bot.reading.terms import Terms
from bot.store.records import Kind, Record
from bot.ui.card import FIELD_LENGTH, FIELD_LIMIT, Button, Field
from bot.ui.paging import split_lines
from rules.biography import BACKGROUND, BACKGROUND_LIMIT, BLANK, NOTES, NOTES_LIMIT, Biography
from rules.builder import Page
from rules.dice import Dice
from rules.errors import Refusal
from rules.events import Outcome
from rules.mistakes import all_mistakes, possible_mistake
from rules.names import shown
from rules.remarks import Reading, collect_remarks
from rules.stats import STATS_LIMIT
from rules.stock import ReadyMade
from rules.text import Term, Text, bounded, join, say, width

T = TypeVar("T")
A_GM = say("a GM")
_TYPED_LIMIT = STATS_LIMIT + BACKGROUND_LIMIT + NOTES_LIMIT


def _accept(_sheet: object) -> None:
    pass


def biography_fields(biography: Biography) -> tuple[Field, Field]:
    """Returns a form's boxes for the Background and the Notes."""
    public = say("For all who can see the sheet. Up to {n:,} characters", n=BACKGROUND_LIMIT)
    private = say("Only for the sheet's owner and GMs. Up to {n:,} characters", n=NOTES_LIMIT)
    return (
        Field("background", Term(BACKGROUND), shown(biography.background), public, long=True),
        Field("notes", Term(NOTES), biography.notes, private, long=True),
    )


@dataclass(frozen=True)
class SheetReading(Reading[T]):
    """A sheet as it was read, with the parts of a `Biography` that the text gave."""

    written: Mapping[str, str] = field(default_factory=dict)

    def biography(self, had: Biography = BLANK) -> Biography:
        """Returns a biography with those parts in it."""
        return replace(had, **self.written)


@dataclass(frozen=True)
class Imported(Generic[T]):
    """A character read from another program's file, and what had no place on the sheet."""

    name: str
    sheet: T
    npc: bool = False
    left_out: Sequence[Text] = ()
    biography: Biography = BLANK


@dataclass(frozen=True, eq=False)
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
    # What /play offers under Ready-made, and the pages of its Build.
    ready_made: Sequence[ReadyMade] = ()
    builder: Sequence[Page[T]] = ()
    # Buttons of its own for the builder's last page.
    builder_buttons: Callable[[Record[T]], Sequence[Button]] = lambda _character: ()

    @property
    def key(self) -> str:
        """The game, as its `game` option spells it."""
        return self.game

    def dependencies(self) -> Iterable[Kind[Any]]:
        """The kind that its characters are stored as."""
        return (self.kind,)

    @cached_property
    def words(self) -> Terms:
        """The words that begin an entry: its `terms`, or else those in its example."""
        return self.terms or Terms(re.findall(r"[^\W\d]{2,}", str(self.example)))

    def read(
        self,
        text: str | Mapping[str, str],
        name: str = "",
        *,
        npc: bool = False,
        vet: Callable[[T], None] = _accept,
    ) -> SheetReading[T]:
        """Makes a sheet from stats as they were typed or pasted, or from the fields of its form.

        What `vet` refuses is listed with any mistakes in the text.
        """
        extract = partial(self._extract_stats, name=name, titled=True)
        return self._read((npc and self.stat_block) or self.create, text, extract, vet)

    def build(self, entries: str, *, npc: bool) -> SheetReading[T]:
        """Makes a sheet from stats whose Markdown and titles have been stripped."""
        return self._read((npc and self.stat_block) or self.create, entries, str, _accept)

    def read_changes(
        self, sheet: T, text: str, name: str = "", *, vet: Callable[[T], None] = _accept
    ) -> SheetReading[T]:
        """Applies `change` to stats as they were typed or pasted."""

        def change(entries: str) -> T:
            return self.change(sheet, entries) if entries.strip(",;\n ") else sheet

        extract = partial(self._extract_stats, name=name)
        read = self._read(change, text, extract, vet)
        if read.value is sheet and not (read.written or extract(text).strip(",;\n ")):
            raise Refusal("Give the values to change, such as: {example}", example=self.example)
        return read

    def read_form(
        self,
        sheet: T,
        fields: Mapping[str, str],
        name: str = "",
        had: Biography = BLANK,
        *,
        vet: Callable[[T], None] = _accept,
    ) -> SheetReading[T]:
        """Applies `rewrite` to the fields of `whole_form`, which showed the biography `had`."""
        lines = [each.value for each in self.form(sheet)]
        extract = partial(self._extract_stats, name=name, verbatim="\n".join(map(str, lines)))
        return self._read(partial(self.rewrite, sheet), fields, extract, vet, had, lines)

    def whole_form(
        self, sheet: T | None, biography: Biography = BLANK, name: str | None = None
    ) -> tuple[Field, ...]:
        """Returns a field for any name, the game's own, and if there is room the biography's."""
        named = [] if name is None else [Field("name", say("Name"), name, required=True)]
        fields = (*named, *self.form(sheet), *biography_fields(biography))[:FIELD_LIMIT]
        if any(width(str(each.value)) > FIELD_LENGTH for each in fields):
            raise Refusal("That sheet is too long for a form. Change it with /character set.")
        return fields

    def _read(
        self,
        reader: Callable[[str], T],
        typed: str | Mapping[str, str],
        extract: Callable[[str], str],
        vet: Callable[[T], None],
        had: Biography = BLANK,
        form_lines: Sequence[Text] = (),
    ) -> SheetReading[T]:
        fields = {"": typed} if isinstance(typed, str) else typed
        written = free_text.read_boxes(fields, had)
        stats = (text for key, text in fields.items() if key not in ("name", *written))
        whole = bounded(say("Stats"), "\n".join(stats), _TYPED_LIMIT)
        reading = self.words.vocabulary.reading(whole, form_lines)
        with collect_remarks() as remarks, reading as text, all_mistakes():
            # Free text is taken before Markdown is stripped, and again once a table is laid out.
            text, typed_out = free_text.extract(text, self.words)
            text, from_cells = free_text.extract(extract(text), self.words)
            for part, said in (*typed_out.items(), *from_cells.items()):
                written[part] = "\n".join(filter(None, [written.get(part), said]))
            with possible_mistake():
                replace(had, **written)
            vet(sheet := reader(text))
        return SheetReading(sheet, remarks, written)

    def summary(self, sheet: T) -> Text:
        """Returns the values of the sheet's form on one line."""
        return join(", ", (line for each in self.form(sheet) for line in split_lines(each.value)))

    def _extract_stats(
        self, text: str, name: str, verbatim: str = "", *, titled: bool = False
    ) -> str:
        names = [self.title, self.words.vocabulary.english(name)] if name else [self.title]
        return sheet_text.extract_stats(text, self.words, names, verbatim, titled=titled)
