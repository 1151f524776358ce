"""Finding, creating and listing characters, for every game.

A character is a named record of a game's sheet. An NPC has no owner, and is secret.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Literal, TypeVar

from bot.store import recent
from bot.store.records import SHEET_SUFFIX, Kind, Record, keep, stored
from bot.table import Table
from rules.errors import Refusal, Settled
from rules.events import Outcome
from rules.text import (
    Text,
    bounded,
    exact,
    fold,
    labelled,
    listing,
    plural,
    quote,
    say,
    sentences,
    tidy,
    to_type,
    unfilled,
)

S = TypeVar("S")
# A character of any game.
Character = Record[Any]

CHARACTER_LIMIT = 500
REMEMBERED_CHOICES = 200
NAMES_LIMIT = 2000
# `own` is for acting as a character. The rest are for aiming at one: `known` adds the NPCs in this
# channel's scene to those `visible`, and `any` adds every NPC, if named exactly.
Reach = Literal["own", "visible", "known", "any"]


@dataclass(frozen=True)
class Choice:
    """The character that a member plays in one channel, for one game."""

    channel: int
    kind: str
    key: str


@dataclass(frozen=True)
class Choices:
    """A member's /character use choices, the latest last."""

    made: tuple[Choice, ...] = ()


CHOICES = stored("choices", Choices, forget=keep, bookkeeping=True, everywhere=True)


def sheet_kind(game: str, sheet: type[S], title: str) -> Kind[S]:
    """Declares the kind that a game's characters are stored as."""

    def noun(n: int) -> Text:
        return plural(n, "{game} character", "{game} characters", game=title)

    return stored(game + SHEET_SUFFIX, sheet, forget=keep, limit=CHARACTER_LIMIT, noun=noun)


def is_npc(character: Record[Any] | None) -> bool:
    """Whether the character exists and is a GM's."""
    return character is not None and character.visibility == "secret"


def within_reach(table: Table, character: Record[Any], reach: Reach) -> bool:
    """Whether a character can be offered or suggested to the member."""
    on_the_board = reach in ("known", "any") and character.channel == table.actor.channel
    return on_the_board or table.sees(character)


def game_title(table: Table, kind: Kind[Any]) -> str:
    """Returns the title of the game that a kind of sheet belongs to."""
    return table.registry.sheets_of(kind).title


def sheet_heading(table: Table, character: Record[Any]) -> Text:
    """Returns the heading of a sheet's card: its game, and whether it is an NPC."""
    game = game_title(table, character.kind)
    return say("{game} NPC", game=game) if is_npc(character) else game


async def everyone(table: Table, kind: Kind[S] | None = None) -> list[Record[S]]:
    """Returns the characters of one game, or of all."""
    kinds = [kind] if kind else table.registry.sheet_kinds
    return [character for each in kinds for character in await table.all(each)]


def by_label(table: Table, characters: Sequence[Record[S]]) -> dict[str, Record[S]]:
    """Returns characters by name, with the game added where two share a name."""
    uses = Counter(fold(character.name) for character in characters)
    return {c.name if uses[fold(c.name)] == 1 else _with_game(table, c): c for c in characters}


def _with_game(table: Table, character: Record[Any]) -> str:
    return f"{character.name} ({game_title(table, character.kind)})"


async def by_name(table: Table, kind: Kind[S], name: str) -> Record[S] | None:
    """Returns the record with exactly that name, without checking who may see it."""
    wanted = fold(name[:200])
    return next((c for c in await table.all(kind) if fold(c.name) == wanted), None)


async def by_key(table: Table, key: str) -> Record[Any] | None:
    """Returns the character with that key, of whichever game."""
    for kind in table.registry.sheet_kinds:
        if character := await table.get(kind, key):
            return character
    return None


async def active(table: Table, kind: Kind[S] | None, user: int | None = None) -> Record[S] | None:
    """Returns a member's character: chosen here, else in the parent channel, else the latest."""
    user = table.actor.user if user is None else user
    if not user:  # An NPC has no owner, and a deadline plays nobody.
        return None
    characters = await everyone(table, kind)
    may_play_any = table.gm and user == table.actor.user
    playable = {c.ref: c for c in characters if c.owner == user or may_play_any}
    record = await table.get(CHOICES, str(user))
    made = [c for c in reversed(record.value.made if record else ()) if (c.kind, c.key) in playable]
    for channel in (table.actor.channel, table.actor.parent):
        for choice in (each for each in made if each.channel == channel):
            return playable[choice.kind, choice.key]
    # Each game's latest. Between games, one who is in this channel's scene comes first.
    latest = {choice.kind: playable[choice.kind, choice.key] for choice in reversed(made)}
    chosen = [latest[choice.kind] for choice in made]
    if chosen:
        return next((c for c in chosen if c.channel == table.actor.channel), chosen[0])
    return max((c for c in characters if c.owner == user), key=lambda c: c.key, default=None)


async def is_played_here(table: Table, character: Record[Any]) -> bool:
    """Whether a PC is in this channel's scene, or was chosen for it or its parent."""
    record = await table.get(CHOICES, str(character.owner))
    chosen = (c.channel for c in (record.value.made if record else ()) if c.key == character.key)
    return bool({character.channel, *chosen} & {table.actor.channel, table.actor.parent} - {0})


async def set_active(table: Table, character: Record[Any]) -> None:
    """Makes a character the actor's active one in this channel."""
    key, channel = str(table.actor.user), table.actor.channel
    record = await table.get(CHOICES, key)
    made = record.value.made if record else ()
    kept = [c for c in made if (c.channel, c.kind) != (channel, character.kind.name)]
    choices = Choices((*kept[-REMEMBERED_CHOICES:], Choice(channel, *character.ref)))
    await table.put_or_add(CHOICES, key, choices)


async def find_or_active(
    table: Table, kind: Kind[S] | None, name: str | None, reach: Reach = "own"
) -> Record[S] | None:
    """Returns the character named, or else the member's active one, if any."""
    return await (find(table, kind, name, reach) if name else active(table, kind))


async def find(
    table: Table, kind: Kind[S] | None, name: str | None, reach: Reach = "own"
) -> Record[S]:
    """Finds a character by name or mention, or the actor's active one. Refuses if there is none."""
    mentioned = re.fullmatch(r"\s*<@!?([0-9]{1,19})>\s*", name or "")
    if name and (not mentioned or any(c.name == name for c in await everyone(table, kind))):
        character = await _find_by_name(table, kind, name, reach)
    elif found := await active(table, kind, int(mentioned[1]) if mentioned else None):
        character = found
    else:
        lack = _no_character(game_title(table, kind) if kind else "", own=not mentioned)
        raise Refusal(sentences(lack, say("Name one, or make one with /play.")))
    if reach == "own":
        table.require_control(character)
    table.concerns(character.owner)
    return character


def _no_character(game: str, *, own: bool) -> Text:
    if not game:
        return say("You have no character.") if own else say("That member has no character.")
    if own:
        return say("You have no {game} character.", game=game)
    return say("That member has no {game} character.", game=game)


@lru_cache(maxsize=2048)  # Every character's name is split whenever a list is read.
def _split_at_commas(names: str) -> tuple[str, ...]:
    separated = names.replace(";", ",").replace("<@", ",<@").replace(">", ">,")
    return tuple(part.strip() for part in separated.split(",") if part.strip())


async def split_names(table: Table, kind: Kind[Any] | None, names: str, reach: Reach) -> list[str]:
    """Splits a list of names and mentions at its commas, keeping a name with commas whole."""
    parts = _split_at_commas(bounded(say("A list of names"), names, NAMES_LIMIT))
    if not parts:
        raise Refusal("Name the characters, with commas between them.")
    known = (
        c for c in await everyone(table, kind) if reach == "any" or within_reach(table, c, reach)
    )
    spelled = {_split_at_commas(fold(character.name)): character.name for character in known}
    longest, found = max(map(len, spelled), default=1), []
    while parts:
        runs = (tuple(map(fold, parts[:length])) for length in range(longest, 0, -1))
        run = next((run for run in runs if run in spelled), parts[:1])
        found.append(spelled.get(run, parts[0]))
        parts = parts[len(run) :]
    return found


async def find_many(
    table: Table, kind: Kind[S], names: str, reach: Reach = "visible"
) -> list[Record[S]]:
    """Finds the characters in a list of names or mentions, each once."""
    listed = dict.fromkeys(await split_names(table, kind, names, reach))
    found = [await find(table, kind, name, reach) for name in listed]
    return list({character.key: character for character in found}.values())


async def find_to_edit(table: Table, kind: Kind[S] | None, name: str | None) -> Record[S]:
    """Finds a character that the actor controls, and makes the step as secret as their sheet."""
    character = await find(table, kind, name)
    table.hide_with(character)
    return character


async def create(table: Table, kind: Kind[S], name: str, sheet: S, *, npc: bool) -> Record[S]:
    """Stores a new character: the actor's own, or an NPC, which makes the step secret."""
    if npc:
        table.keep_secret()
    return await table.add(kind, sheet, owner=0 if npc else None, channel=0, name=name)


async def apply_to_each(
    table: Table, characters: Sequence[Record[S]], rule: Callable[[S], Outcome[S]]
) -> tuple[tuple[Text, ...], list[Record[S]]]:
    """Applies a rule to each sheet. Returns a public line for each one affected, and those."""
    lines, touched = [], []
    for character in characters:
        outcome = rule(character.value)
        after = await table.put(character, outcome.sheet)
        if told := outcome.lines(veiled=is_npc(character)):
            lines.append(labelled(character.name, *told))
            touched.append(after)
    return tuple(lines), touched


async def _find_by_name(table: Table, kind: Kind[S] | None, name: str, reach: Reach) -> Record[S]:
    wanted = fold(name[:200])
    characters = await everyone(table, kind)
    visible = [character for character in characters if within_reach(table, character, reach)]
    searched = characters if reach == "any" else visible
    found = [c for c in searched if fold(c.name) == wanted]
    found = found or [c for c in searched if fold(_with_game(table, c)) == wanted]
    if len(found) > 1:
        names = listing((_with_game(table, character) for character in found), "or")
        raise Refusal(
            "{typed} could be {names}. Type one of those.", typed=quote(name), names=names
        )
    if found:
        return found[0]
    if theirs := await _find_by_member(table, kind, wanted.removeprefix("@"), visible):
        return theirs
    other: Record[Any]
    for other in await everyone(table):
        named = fold(other.name) == wanted
        if named and not table.sees(other) and within_reach(table, other, "known"):
            raise Refusal("{name} is an NPC, so that is for a GM.", name=other.name)
        if kind and named and table.sees(other):
            raise Refusal(
                "{name} is a {theirs} character, and this needs one from {game}.",
                name=other.name,
                theirs=game_title(table, other.kind),
                game=game_title(table, kind),
            )
    return exact(
        unfilled("There is no character called {name}."),
        name,
        by_label(table, visible),
        say("See /character list."),
    )


async def _find_by_member(
    table: Table, kind: Kind[S] | None, member: str, characters: Sequence[Record[S]]
) -> Record[S] | None:
    """Returns the active character of the member with that display name, as last logged."""
    if not characters:
        return None
    owners = {character.owner for character in characters} - {0}
    names = await recent.member_names(table, [character.action for character in characters])
    members = [user for user, name in names.items() if user in owners and fold(name) == member]
    if members[1:]:
        raise Refusal("Several members are called {name}. Mention one, with @.", name=quote(member))
    return await active(table, kind, members[0]) if members else None


@dataclass(frozen=True)
class Names:
    """Autocompletes a `character` option, with the member's own characters first."""

    kind: Kind[Any] | None
    reach: Reach = "own"

    async def __call__(self, table: Table, _typed: str, _options: Mapping[str, Any]) -> list[str]:
        visible = [
            c for c in await everyone(table, self.kind) if within_reach(table, c, self.reach)
        ]
        offered = [
            (character.owner != table.actor.user, fold(label), label)
            for label, character in by_label(table, visible).items()
            if self.reach != "own" or table.controls(character)
        ]
        return [label for *_, label in sorted(offered)]


@dataclass(frozen=True)
class NameLists:
    """Autocompletes the last name in an option that takes several."""

    names: Names
    # Words that stand for a whole group, with their labels.
    groups: Mapping[str, Text] = field(default_factory=dict)

    async def __call__(self, table: Table, typed: str, options: Mapping[str, Any]) -> list[str]:
        parts = [part.strip() for part in tidy(typed).split(",")]
        names = await self.names(table, "", options)
        spelled = {", ".join(_split_at_commas(fold(name))): name for name in names}

        def complete(done: list[str], last: str, fits: Callable[[str, str], bool]) -> list[str]:
            listed = f", {fold(', '.join(done))},"
            fresh = [
                n for s, n in spelled.items() if fits(s, fold(last)) and f", {s}," not in listed
            ]
            return [", ".join([*done, name]) for name in fresh]

        # A name can hold commas, so the one that is being typed may have begun before the last.
        longer = [
            offer
            for cut in range(len(parts) - 1)
            for offer in complete(parts[:cut], ", ".join(parts[cut:]), str.startswith)
        ]
        if longer and fold(parts[-2]) not in spelled:
            return longer
        offered = (to_type(label, word) for word, label in self.groups.items())
        groups = [group for group in offered if fold(typed) in fold(group)]
        return [*longer, *complete(parts[:-1], parts[-1], str.__contains__), *groups]


async def get_many(table: Table, kind: Kind[S], keys: Iterable[str]) -> list[Record[S]]:
    """Returns the characters with those keys that still exist here, in order."""
    return [record for key in keys if (record := await table.get(kind, key))]


async def require(table: Table, kind: Kind[S], key: str) -> Record[S]:
    """Returns the character with that key, or refuses, saying that they moved or were deleted."""
    if character := await table.get(kind, key):
        return character
    raise Settled(await describe_absence(table, kind, key, say("That character")))


async def has_moved(table: Table, kind: Kind[Any] | None, key: str) -> bool:
    """Whether a character who is missing here is in another campaign, and not deleted."""
    kinds = [kind] if kind else table.registry.sheet_kinds
    return bool(key) and any([(await table.row((each.name, key))).body for each in kinds])


async def describe_absence(table: Table, kind: Kind[Any] | None, key: str, name: Text) -> Text:
    """Returns a sentence that says why a character is missing."""
    if await has_moved(table, kind, key):
        return say("{name} has moved to another campaign.", name=name)
    return say("{name} has been deleted.", name=name)
