"""Characters, for every game: found by name or as a member's active one, and changed.

A character is a named record of a game's sheet. An NPC has no owner, and is secret.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from bot.store.records import Kind, Record
from bot.table import Table
from rules.errors import Refusal
from rules.events import Outcome
from rules.text import fold, listing, quote, unknown

S = TypeVar("S")

CHARACTER_LIMIT = 500
REMEMBERED_CHOICES = 200
# `own` is for acting as a character. `any` is for aiming at one, an NPC included if named exactly.
Reach = Literal["own", "visible", "any"]


@dataclass(frozen=True)
class Choice:
    channel: int
    kind: str
    key: str


@dataclass(frozen=True)
class Choices:
    """A member's /character use choices, the latest last."""

    made: tuple[Choice, ...] = ()


CHOICES = Kind("choices", Choices)


def sheet_kind(game: str, sheet: type[S], title: str) -> Kind[S]:
    return Kind(f"{game}.sheet", sheet, limit=CHARACTER_LIMIT, noun=f"{title} character")


def is_npc(character: Record[Any] | None) -> bool:
    return character is not None and character.visibility == "secret"


def title_of(table: Table, kind: Kind[Any]) -> str:
    return next(sheet.title for sheet in table.registry.sheets.values() if sheet.kind is kind)


def sheet_heading(table: Table, character: Record[Any]) -> str:
    return f"{title_of(table, character.kind)}{' NPC' if is_npc(character) else ''}"


async def everyone(table: Table, kind: Kind[S] | None = None) -> list[Record[S]]:
    """The characters of one game, or of all."""
    kinds = [kind] if kind else [sheet.kind for sheet in table.registry.sheets.values()]
    return [character for each in kinds for character in await table.all(each)]


def labelled(table: Table, characters: Sequence[Record[S]]) -> dict[str, Record[S]]:
    """Characters by name, with the game added where two share one."""
    uses = Counter(fold(character.name) for character in characters)
    return {c.name if uses[fold(c.name)] == 1 else _with_game(table, c): c for c in characters}


def _with_game(table: Table, character: Record[Any]) -> str:
    return f"{character.name} ({title_of(table, character.kind)})"


async def lookup(table: Table, kind: Kind[S], name: str) -> Record[S] | None:
    wanted = fold(name[:200])
    return next((c for c in await table.all(kind) if fold(c.name) == wanted), None)


async def active(table: Table, kind: Kind[S] | None, user: int = 0) -> Record[S] | None:
    """A member's choice here, else in the thread's channel, else their latest anywhere."""
    user = user or table.actor.user
    characters = await everyone(table, kind)
    may_play_any = table.gm and user == table.actor.user
    playable = {c.ref: c for c in characters if c.owner == user or may_play_any}
    record = await table.get(CHOICES, str(user))
    made = [c for c in reversed(record.value.made if record else ()) if (c.kind, c.key) in playable]
    for channel in (table.actor.channel, table.actor.parent, None):
        for choice in made:
            if channel in (choice.channel, None):
                return playable[choice.kind, choice.key]
    return max((c for c in characters if c.owner == user), key=lambda c: c.key, default=None)


async def choose(table: Table, character: Record[Any]) -> None:
    """Make a character the actor's active one here."""
    key, channel = str(table.actor.user), table.actor.channel
    record = await table.get(CHOICES, key)
    made = record.value.made if record else ()
    kept = [c for c in made if (c.channel, c.kind) != (channel, character.kind.name)]
    choices = Choices((*kept[-REMEMBERED_CHOICES:], Choice(channel, *character.ref)))
    await (table.put(record, choices) if record else table.add(CHOICES, choices, key=key))


async def find(
    table: Table, kind: Kind[S] | None, name: str | None, reach: Reach = "own"
) -> Record[S]:
    """The character of that name or mention, or with no name the actor's active one."""
    mentioned = re.fullmatch(r"\s*<@!?([0-9]{1,19})>\s*", name or "")
    if name and (not mentioned or any(c.name == name for c in await everyone(table, kind))):
        character = await _named(table, kind, name, reach)
    elif found := await active(table, kind, int(mentioned[1]) if mentioned else 0):
        character = found
    else:
        game = f"{title_of(table, kind)} " if kind else ""
        who = "That member has" if mentioned else "You have"
        raise Refusal(f"{who} no {game}character. Name one, or make one with /character create.")
    if reach == "own":
        table.require_control(character)
    return character


async def to_change(table: Table, kind: Kind[S] | None, name: str | None) -> Record[S]:
    """One's own character, for a change to its sheet, which is as secret as the sheet is."""
    character = await find(table, kind, name)
    table.visibility = character.visibility
    return character


async def apply_to_each(
    table: Table, characters: Sequence[Record[S]], rule: Callable[[S], Outcome[S]]
) -> tuple[tuple[str, ...], list[Record[S]]]:
    """Returns a public line for each character that the rule touched, and who they are."""
    lines, touched = [], []
    for character in characters:
        outcome = rule(character.value)
        after = await table.put(character, outcome.sheet)
        if told := outcome.lines(veiled=is_npc(character)):
            lines.append(f"{character.name}: {' '.join(told)}")
            touched.append(after)
    return tuple(lines), touched


async def _named(table: Table, kind: Kind[S] | None, name: str, reach: Reach) -> Record[S]:
    wanted = fold(name[:200])
    characters = await everyone(table, kind)
    visible = [character for character in characters if table.sees(character)]
    searched = characters if reach == "any" else visible
    found = [c for c in searched if fold(c.name) == wanted]
    found = found or [c for c in searched if fold(_with_game(table, c)) == wanted]
    if len(found) > 1:
        names = listing((_with_game(table, character) for character in found), "or")
        raise Refusal(f"{quote(name)} could be {names}. Type one of those.")
    if found:
        return found[0]
    other: Record[Any]
    for other in await everyone(table):
        if kind and fold(other.name) == wanted and table.sees(other):
            raise Refusal(
                f"{other.name} is a {title_of(table, other.kind)} character, "
                f"and this needs one from {title_of(table, kind)}."
            )
    raise unknown("character", name, labelled(table, visible), "See /character list.")


@dataclass(frozen=True)
class Names:
    """The names to offer in a `character` option, the member's own first."""

    kind: Kind[Any] | None
    reach: Reach = "own"

    async def __call__(self, table: Table, _typed: str, _options: Mapping[str, Any]) -> list[str]:
        visible = [c for c in await everyone(table, self.kind) if table.sees(c)]
        offered = [
            (character.owner != table.actor.user, fold(label), label)
            for label, character in labelled(table, visible).items()
            if self.reach != "own" or table.controls(character)
        ]
        return [label for *_, label in sorted(offered)]
