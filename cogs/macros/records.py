"""Macros as stored: a book for each character and each member, and finding its holder."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from bot import roster
from bot.macros import MacroSort
from bot.store.records import Record, keep, stored
from bot.table import Table
from bot.ui.custom_ids import checksum
from rules.errors import Refusal
from rules.text import Text, Typed, clean_name, fold, say, sentences

MACRO_LIMIT = 25
# What stands for the member in a `character` option, unless a character has that name.
ME = "me"

# A character, or with None the member who is asking.
Holder = Record[Any] | None


@dataclass(frozen=True)
class Macro:
    name: str
    # The key of its `MacroSort`, so that it never comes to be read as another.
    sort: str
    roll: str

    @property
    def tag(self) -> str:
        """A checksum of its name, short enough for a link."""
        return checksum(fold(self.name))


@dataclass(frozen=True)
class Book:
    macros: tuple[Macro, ...] = ()


BOOK = stored("macros", Book, forget=keep, typed=("name",))


def describe_roll(table: Table, macro: Macro) -> Text:
    """Returns a macro's roll as it is shown, or as it is stored if nothing here can read it."""
    with suppress(KeyError, Refusal):
        return table.registry.of(MacroSort)[macro.sort].shown(macro.roll)
    return macro.roll


def _book_key(table: Table, holder: Holder) -> str:
    return holder.key if holder else table.scoped(str(table.actor.user))


def as_note(table: Table, holder: Holder, name: str) -> str:
    """Returns a macro's name as a note of its holder's, so that it is forgotten with them."""
    return table.note(Typed(name, holder.key if holder else table.actor.user))


def clean_macro_name(text: str) -> str:
    return clean_name(text, say("A macro's name"))


async def load_macros(table: Table, holder: Holder) -> tuple[Macro, ...]:
    """Returns a holder's macros. In a campaign, a member has the server's until they change one."""
    record = await table.get(BOOK, _book_key(table, holder))
    if record is None and holder is None and table.scope:
        return await load_macros(await table.in_campaign(0), None)
    return record.value.macros if record else ()


async def save_macros(table: Table, holder: Holder, macros: tuple[Macro, ...]) -> None:
    if len(macros) > MACRO_LIMIT:
        full = say("A character or a member has {n} macros at most.", n=MACRO_LIMIT)
        advice = (
            say("Delete one of {who}'s first.", who=holder.name)
            if holder
            else say("Delete one of your own first.")
        )
        raise Refusal(sentences(full, advice))
    key, book = _book_key(table, holder), Book(tuple(sorted(macros, key=lambda m: fold(m.name))))
    if macros or (table.scope and holder is None):
        await table.put_or_add(BOOK, key, book, owner=0 if holder else None, channel=0)
    elif record := await table.get(BOOK, key):
        await table.delete(record)


async def holder_by_key(table: Table, key: str) -> Holder:
    """Returns the holder that a link names. `ME`, or no key, is the member."""
    if key in ("", ME):
        return None
    if character := await roster.by_key(table, key):
        return character
    raise Refusal("That character has been deleted. /undo can bring them back.")


async def _controlled_characters(table: Table) -> list[Record[Any]]:
    everyone: list[Record[Any]] = await roster.everyone(table)
    return list(filter(table.controls, everyone))


async def holder_by_name(table: Table, name: str) -> Holder:
    if fold(name) == ME and not any(
        fold(c.name) == ME for c in await _controlled_characters(table)
    ):
        return None
    character: Record[Any] = await roster.find(table, None, name)
    return character


async def active_characters(table: Table) -> list[Record[Any]]:
    """Returns the member's active character in each game, the one played last first."""
    kinds = (None, *table.registry.sheet_kinds)
    found: list[Holder] = [await roster.active(table, kind) for kind in kinds]
    return list({character.key: character for character in found if character}.values())


async def holder_ranks(table: Table) -> list[list[Holder]]:
    """Returns the holders to search for a macro, in ranks. The first rank with a match wins."""
    playing = await active_characters(table)
    others: list[Holder] = [
        character
        for character in await _controlled_characters(table)
        if character not in playing
        and (character.owner == table.actor.user or _is_an_npc_here(table, character))
    ]
    return [[*playing[:1]], [None], [*playing[1:]], others]


def _is_an_npc_here(table: Table, character: Record[Any]) -> bool:
    return roster.is_npc(character) and character.channel == table.actor.channel
