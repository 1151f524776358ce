"""Circumstances as stored: putting one on a character or a scene, finding them, and ending them.

Each is a record of its own, so that undoing one takes no other along.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from bot import roster
from bot.roster import Character
from bot.scenes.record import scene_in
from bot.store.records import Record, erase, stored
from bot.table import Table
from rules.circumstances.modifiers import Modifiers
from rules.circumstances.values import CIRCUMSTANCE_LIMIT, Circumstance
from rules.errors import Refusal
from rules.text import plural, say

TOTAL_LIMIT = 2000


@dataclass(frozen=True)
class Held:
    """A circumstance on the character with that key or, with none, on its channel's scene."""

    circumstance: Circumstance
    character: str = ""
    # The step that set it.
    since: int = 0


# Its key is its name, as a counter's is, which keeps it in the cache.
HELD = stored(
    "circumstance",
    Held,
    forget=erase,
    limit=TOTAL_LIMIT,
    noun=lambda n: plural(n, "circumstance", "circumstances"),
)
Records = Sequence[Record[Held]]


@dataclass(frozen=True)
class Bearing:
    """The modifiers of a roll that is yet to be made, and the circumstances that it would spend."""

    modifiers: Modifiers = ()
    spent: Records = ()

    async def spend(self, table: Table) -> Modifiers:
        """Ends what the roll uses up, as it is made, and returns its modifiers."""
        await end(table, self.spent)
        return self.modifiers


def values(records: Iterable[Record[Held]]) -> list[Circumstance]:
    """Returns the circumstance in each record."""
    return [record.value.circumstance for record in records]


def named(records: Iterable[Record[Held]], id: str) -> Records:
    """Returns those whose circumstance has that `id`."""
    return [record for record in records if record.value.circumstance.id == id]


async def on_character(table: Table, character: Character) -> Records:
    """Returns a character's own, the oldest first."""
    return [each for each in await table.all(HELD) if each.value.character == character.key]


async def by_character(table: Table) -> dict[str, list[Circumstance]]:
    """Returns every character's own, by their key."""
    found = defaultdict[str, list[Circumstance]](list)
    for each in await table.all(HELD):
        found[each.value.character].append(each.value.circumstance)
    return found


async def keys_of_out(table: Table) -> set[str]:
    """Returns the keys of the characters whom a circumstance has put out of the fight."""
    return {each.value.character for each in await table.all(HELD) if each.value.circumstance.out}


async def _in_channel(table: Table, channel: int) -> Records:
    return [r for r in await table.all(HELD) if r.channel == channel and not r.value.character]


async def on_scene(table: Table, channel: int = 0) -> Records:
    """Returns those on a channel's scene, by default this one's. Between scenes, the lasting."""
    found = await _in_channel(table, channel or table.actor.channel)
    scene = await scene_in(table, channel) if found else None
    live = scene and scene.value.live
    return [each for each in found if live or each.value.circumstance.lasts == "lasting"]


def without_clashes(own: Records, scene: Records) -> tuple[Records, Records]:
    """Returns a character's own and their scene's, with only one of each name.

    That is the later, but an exemption always stands, and a player's own never does.
    """
    theirs = {each.value.circumstance.id: each.value for each in scene}

    def stands(held: Held) -> bool:
        mine, other = held.circumstance, theirs.get(held.circumstance.id)
        return not other or mine.mark == "exempt" or (mine.by_gm and held.since > other.since)

    own = [each for each in own if stands(each.value)]
    names = {each.id for each in values(own)}
    return own, [each for each in scene if each.value.circumstance.id not in names]


def require_removable(table: Table, records: Records) -> None:
    """Refuses a player who would replace or remove a GM's."""
    for each in (each for each in values(records) if each.by_gm):
        table.require_gm(say("Only a GM can change or end {name}.", name=each.name))


async def check_room(table: Table, holder: Character | None, new: Circumstance) -> Records:
    """Refuses one that a character, or the scene, cannot take. Returns any that it replaces."""
    had = await (on_character(table, holder) if holder else on_scene(table))
    around = await on_scene(table, holder.channel) if holder else ()
    require_removable(table, named((*had, *around), new.id))
    same = named(had, new.id)
    if len(had) - len(same) >= CIRCUMSTANCE_LIMIT:
        raise Refusal(
            "{who} has {n} circumstances, which is the limit. End one first.",
            who=holder.name if holder else say("The scene"),
            n=CIRCUMSTANCE_LIMIT,
        )
    return same


async def give(table: Table, holder: Character | None, new: Circumstance) -> None:
    """Puts a circumstance on a character, or on this channel's scene, in place of its namesake."""
    held = Held(new, holder.key if holder else "", table.seq)
    if same := await check_room(table, holder, new):
        await table.put(same[0], held)
        return
    key, channel = table.new_key(), 0 if holder else table.actor.channel
    record = await table.add(HELD, held, key=key, owner=0, channel=channel, name=key)
    if record.hidden:  # Whoever may see its holder may see it.
        await table.save(replace(record, visibility="public"))


async def end(table: Table, records: Iterable[Record[Held]]) -> None:
    """Ends circumstances."""
    for record in records:
        await table.delete(record)


async def end_with_scene(table: Table, holder: Character | None) -> None:
    """Ends all but the lasting ones of a character, or of this channel's scene."""
    had = await (on_character(table, holder) if holder else _in_channel(table, table.actor.channel))
    await end(table, (each for each in had if each.value.circumstance.lasts != "lasting"))


async def channels_changed(table: Table) -> set[int]:
    """Returns the channels where this step has changed a circumstance, the scene's or anyone's."""
    rows = (row for ref, pair in table.changes.items() if ref[0] == HELD.name for row in pair)
    records = list(filter(None, (row.read(HELD) for row in rows)))
    holders = [await roster.by_key(table, record.value.character) for record in records]
    return {each.channel for each in (*records, *holders) if each} - {0}
