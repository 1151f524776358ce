"""Who is in a scene: joining it, leaving it, and having acted."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, TypeVar

from bot import limits, roster
from bot.scenes import circumstances
from bot.scenes.record import SCENE, SCENE_LIMIT, Scene, is_copy, scene_in
from bot.scenes.rules import rules_of
from bot.store import recent
from bot.store.records import Kind, Record
from bot.table import Table
from rules.errors import Refusal
from rules.events import Outcome
from rules.text import Text, fold, in_english, listing, say

S = TypeVar("S")

# Having acted is marked in the journal, not on the scene, so no attack blocks another's undo.
ACTED = "acted"
ALL_PCS, ALL_NPCS = "all pcs", "all npcs"
GROUPS = {ALL_PCS: say("All PCs"), ALL_NPCS: say("All NPCs")}


def parse_group(names: str | None) -> str | None:
    """Returns `ALL_PCS` or `ALL_NPCS`, if that was typed in place of names."""
    typed = fold(in_english((names or "")[:40], GROUPS)).replace("'", "")
    return typed if typed in (ALL_PCS, ALL_NPCS) else None


def in_group(characters: Sequence[Record[S]], group: str) -> list[Record[S]]:
    """Returns the PCs or the NPCs among the characters, whichever side each is on."""
    return [c for c in characters if roster.is_npc(c) == (group == ALL_NPCS)]


async def present(table: Table, kind: Kind[S] | None, channel: int = 0) -> list[Record[S]]:
    """Returns the characters in a channel's scene, of one game or all: PCs first, oldest first."""
    channel = channel or table.actor.channel
    here = (c for c in await roster.everyone(table, kind) if c.channel == channel)
    return sorted(here, key=roster.is_npc)


async def is_free(table: Table, character: Record[Any]) -> bool:
    """Whether a character can join this scene without being taken out of another channel's."""
    if character.channel in (0, table.actor.channel):
        return True
    if theirs := await scene_in(table, character.channel):
        return theirs.value.ended
    lingers = rules_of(table, character).lingers(character.value)
    return not lingers and character.channel != table.actor.parent


async def save_in_scene(table: Table, character: Record[S], sheet: S | None = None) -> Record[S]:
    """Stores a sheet, if given, and puts its character in this scene if they are free to join.

    That takes nobody out of another scene, tells of nothing hidden, and outlasts an undo.
    """
    character = await table.get(character.kind, character.key) or character
    drifts = character.channel != table.actor.channel and table.visibility == "public"
    if drifts and await is_free(table, character):
        character = await table.place_in(character, table.actor.channel)
    return character if sheet is None else await table.put(character, sheet)


async def add(table: Table, characters: Sequence[Record[S]]) -> list[Record[S]]:
    """Moves characters into this scene from anywhere. Returns those who were not in it."""
    joining = [character for character in characters if character.channel != table.actor.channel]
    if joining:
        await require_room(table, joining[0].kind, len(joining))
    brought = []
    for character in joining:
        if await is_copy(table, character):
            raise Refusal(
                "{name} was spawned for another scene. /npc keep frees them.", name=character.name
            )
        if character.channel and not table.gm:
            await _note_leaving(table, character)
        scene = await scene_in(table)
        returning = scene and character.key in scene.value.left
        entering = rules_of(table, character).entering
        sheet = character.value if returning else entering(character.value)
        brought.append(
            await table.save(replace(character, value=sheet, channel=table.actor.channel))
        )
    return brought


async def join(table: Table, characters: Sequence[Record[S]]) -> list[Record[S]]:
    """Like `add`, but first refuses a player who would be over their share of the scene."""
    if characters:
        here = await present(table, characters[0].kind)
        theirs = {c.key for c in (*here, *characters) if c.owner == table.actor.user}
        if theirs - {c.key for c in here}:
            limits.require_share(table, len(theirs), SCENE_LIMIT, say("places in a scene"))
    return await add(table, characters)


async def find_played_here(table: Table, kind: Kind[S]) -> list[Record[S]]:
    """Returns those of `find_players` who were made, chosen or last seen here, or else all."""
    players = await find_players(table, kind)
    here = [each for each in players if await roster.is_played_here(table, each)]
    return here or players


async def find_players(table: Table, kind: Kind[S]) -> list[Record[S]]:
    """Returns each member's active PC of a game, if they are free to join this scene."""
    pcs = [character for character in await table.all(kind) if character.owner]
    owners = dict.fromkeys(character.owner for character in pcs)
    # Not as the GM, whose active character could be an NPC or someone else's.
    active = [await roster.active(table.in_public(), kind, owner) for owner in owners]
    return [each for each in active if each and await is_free(table, each)]


def describe_joining(characters: Sequence[Record[Any]]) -> Text:
    """Returns the line that says who has come into the scene."""
    return say("In the scene: {names}", names=listing(c.name for c in characters))


async def require_room(table: Table, kind: Kind[Any], more: int) -> None:
    """Refuses to fill this scene past its limit. A player's characters count up to their share."""
    owners = Counter(character.owner for character in await present(table, kind))
    taken = owners.pop(0, 0) + sum(min(n, limits.share_of(SCENE_LIMIT)) for n in owners.values())
    if (room := SCENE_LIMIT - taken) < more:
        raise Refusal(
            "A scene holds {limit}, and this one has room for {n} more. Take someone out first.",
            limit=SCENE_LIMIT,
            n=max(0, room),
        )


async def remove(table: Table, character: Record[S]) -> Outcome[S]:
    """Takes a character out of their scene. If a GM does, that ends it for them."""
    if await is_copy(table, character):
        await table.delete(character)
        return Outcome(character.value)
    if table.gm:
        outcome = rules_of(table, character).leaving(table, character.value)
        await circumstances.end_with_scene(table, character)
    else:
        outcome = Outcome(character.value)
        await _note_leaving(table, character)
    await table.save(replace(character, value=outcome.sheet, channel=0))
    return outcome


async def _note_leaving(table: Table, character: Record[Any]) -> None:
    """Has a character's scene remember them, so that its end still reaches them."""
    record = await scene_in(table, character.channel)
    scene = record.value if record else Scene(game=rules_of(table, character).key)
    left = replace(scene, left=tuple(dict.fromkeys((*scene.left, character.key))))
    key = str(character.channel)
    await table.put_or_add(SCENE, key, left, owner=0, channel=character.channel)


async def have_left(table: Table, scene: Scene) -> list[Record[Any]]:
    """Returns those whom their players took out of this scene, and who are on no board now."""
    left = []
    for character in filter(None, [await roster.by_key(table, key) for key in scene.left]):
        theirs = await scene_in(table, character.channel) if character.channel else None
        if character.channel != table.actor.channel and not (theirs and theirs.value.live):
            left.append(character)
    return left


def mark_acted(table: Table, character: Record[Any]) -> None:
    """Records this step as a character's action for the round, if it is in their scene."""
    if character.channel in (0, table.actor.channel):
        table.touch((ACTED, character.key))


def unmark_acted(table: Table, character: Record[Any]) -> None:
    """Takes back this step's `mark_acted`."""
    table.touched.discard((ACTED, character.key))


async def have_acted(table: Table, scene: Scene, characters: Sequence[Record[Any]]) -> set[str]:
    """Returns the keys of the characters who have acted in this round."""
    since = max(scene.round_began, scene.last_ended)
    return await recent.touched_since(table, ACTED, [c.key for c in characters], since)
