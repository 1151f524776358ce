"""Answers whether a character may do something now. Every path asks here, as it acts."""

from collections.abc import Sequence
from typing import Any, TypeVar

from bot import roster
from bot.roster import Character
from bot.scenes import circumstances
from bot.scenes.rules import Doing, rules_of
from bot.store.records import Kind, Record
from bot.table import Table
from rules.errors import Refusal
from rules.text import Text, say

S = TypeVar("S")


async def why_not(table: Table, doing: Doing, character: Character) -> Text:
    """Returns what stops a character from doing that, or nothing if they may."""
    rules = rules_of(table, character)
    why = await rules.bars(table, character, doing) if rules.bars else ""
    if not why and doing == "act" and rules.down(character.value):
        return say("{who} is down, and cannot act.", who=character.name)
    if not why and doing == "act":
        theirs = circumstances.values(await circumstances.on_character(table, character))
        for each in (each for each in theirs if each.out):
            return say(
                "{who} is out of the fight ({why}), and cannot act.",
                who=character.name,
                why=each.name,
            )
    return why


async def require(table: Table, doing: Doing, *characters: Character | None) -> None:
    """Refuses unless each of the characters may do that. Someone with no sheet always may."""
    for character in filter(None, characters):
        if why := await why_not(table, doing, character):
            raise Refusal(why)


async def keep_able(table: Table, doing: Doing, characters: Sequence[Record[S]]) -> list[Record[S]]:
    """Returns those of a group who may do that, and refuses only if none may."""
    able = [each for each in characters if not await why_not(table, doing, each)]
    await require(table, doing, *(() if able else characters))
    return able


async def vet_helper(table: Table, kind: Kind[Any]) -> None:
    """Refuses a player whose character cannot act, for a command that names only its patient."""
    await require(table, "act", None if table.gm else await roster.active(table, kind))
