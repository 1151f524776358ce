"""Who may use a command or a route. Each declares a `Who`, which is checked before it runs."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from bot.sheets import A_GM
from bot.store.records import Kind, Record
from bot.table import Table
from rules.text import Message, Text, say

# A press's arguments, or a command's options, by name.
Arguments = Mapping[str, Any]
# It is given the record that was pressed, if any.
Check = Callable[[Table, Any, Arguments], Awaitable[None]]
Rank = Literal["anyone", "player", "gm", "manager"]


async def _no_check(_table: Table, _record: object, _arguments: Arguments) -> None:
    pass


@dataclass(frozen=True)
class Who:
    """A permission: its description for /help, and an optional check that refuses.

    `rank` is the least that can ever pass: `player` means only those whose business it is.
    """

    words: Text
    check: Check = _no_check
    rank: Rank = "player"


ANYONE = Who(say("anyone"), rank="anyone")
# Only a label, for a command that names its character: `roster.find` refuses someone else's.
PLAYER = Who(say("the character's player, or a GM"))


def gm(refusal: Text, title: Text = A_GM) -> Who:
    """Admits only a GM. A plain `str` is the end of the refusal “Only `title` can …”."""
    if not isinstance(refusal, Message):
        refusal = say("Only {gm} can {act}.", gm=title, act=refusal)

    async def check(table: Table, _record: object, _arguments: Arguments) -> None:
        table.require_gm(refusal)

    return Who(title, check, "gm")


def manager(refusal: Text) -> Who:
    """Admits only a member with Manage Server. A plain `str` ends “It takes Manage Server to …”."""
    if not isinstance(refusal, Message):
        refusal = say("It takes Manage Server to {act}.", act=refusal)

    async def check(table: Table, _record: object, _arguments: Arguments) -> None:
        table.require_manager(refusal)

    return Who(say("a member with Manage Server"), check, "manager")


def owner(whose: Text = "") -> Who:
    """Admits the pressed record's owner, or a GM. `whose` names a record that has no name."""

    async def check(table: Table, record: Record[Any], _arguments: Arguments) -> None:
        table.require_control(record, whose)

    return Who(say("its owner, or a GM"), check)


def roller(sheets: Kind[Any]) -> Who:
    """Admits whoever plays the pressed roll's `character` or rolled without one, or a GM."""

    async def check(table: Table, roll: Record[Any], _arguments: Arguments) -> None:
        table.require_roller(roll, await table.get(sheets, roll.value.character))

    return Who(say("whoever rolled, or a GM"), check)


def player_of(sheets: Kind[Any], argument: str) -> Who:
    """Admits the player of the character whose key is in that argument, or a GM."""

    async def check(table: Table, _record: object, arguments: Arguments) -> None:
        if character := await table.get(sheets, arguments[argument]):
            table.require_control(character)

    return Who(PLAYER.words, check)
