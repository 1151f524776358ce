"""/scene: the channel's board, and the passing of rounds, scenes and hours."""

from dataclasses import replace

from bot import roster
from bot.notices import announce
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Reply, Show
from cogs.lanerunner.actions import cast, harm
from cogs.lanerunner.cards.scene import snapshot
from cogs.lanerunner.records import SCENE, SHEET, TRACK_CLEARS, Report, Scene
from rules.errors import Refusal
from rules.lanerunner import clock
from rules.lanerunner.sheet import Sheet
from rules.text import clean_name, count, listing


async def _scene(table: Table) -> Record[Scene]:
    """The channel's scene, begun now if it has never had one."""
    key = str(table.actor.channel)
    return await table.get(SCENE, key) or await table.add(SCENE, Scene(), key=key, owner=0)


def _running(scene: Scene) -> Scene:
    """The scene under way, or the next if that has ended."""
    return replace(scene, title="", round=1, ended=False) if scene.ended else scene


async def start(table: Table, title: str | None) -> Reply:
    table.require_gm("start a scene")
    record = await _scene(table)
    scene = record.value
    if scene.shown and not scene.ended:
        raise Refusal("A scene is running here. /scene show brings it down; /scene end ends it.")
    title = clean_name(title, "A title") if title else ""
    table.log(f"Scene started: {title}" if title else "Scene started")
    return Show(await table.put(record, replace(_running(scene), title=title, shown=True)))


async def start_next(table: Table, _record: Record[Scene]) -> Reply:
    return await start(table, None)


async def show(table: Table) -> Reply:
    record = await table.get(SCENE, str(table.actor.channel))
    # Showing a board is no action, so one that no GM has started is a snapshot.
    if record is None:
        return await snapshot(table)
    return Show(record)


async def add(table: Table, names: str | None) -> Reply:
    joining = (
        await cast.party(table, names, "own") if names else [await roster.find(table, SHEET, None)]
    )
    joining = [character for character in joining if character.channel != table.actor.channel]
    if not joining:
        raise Refusal("They are in this scene already.")
    for character in joining:
        await cast.enter(table, character)
    return await announce(table, f"In the scene: {listing(c.name for c in joining)}", (), *joining)


async def remove(table: Table, name: str | None) -> Reply:
    character = await roster.find(table, SHEET, name)
    if character.channel != table.actor.channel:
        raise Refusal(f"{character.name} is not in this scene.")
    await table.save(replace(character, channel=0))
    return await announce(table, f"{character.name} leaves the scene", (), character)


async def end_round(table: Table, _pressed: Record[Scene] | None = None) -> Reply:
    table.require_gm("end a round")
    record, key, choose = await _scene(table), table.new_key(), harm.chooser(table)
    scene = _running(record.value)
    present = await cast.cast_of(table, table.actor.channel)
    lines, touched = await roster.apply_to_each(
        table, present, lambda s: clock.end_round(s, key, choose)
    )
    await table.put(record, replace(scene, round=scene.round + 1))
    told = Report(
        f"End of round {scene.round}",
        "",
        lines or ("Nothing ticks.",),
        tuple(c.key for c in touched),
    )
    return await harm.report(table, key, told, *touched)


async def end(table: Table, _pressed: Record[Scene] | None = None) -> Reply:
    table.require_gm("end a scene")
    record, clear = await _scene(table), table.house(TRACK_CLEARS) == "scene"
    present = await cast.cast_of(table, table.actor.channel)
    lines, touched = await roster.apply_to_each(
        table, present, lambda s: clock.end_scene(s, clear_track=clear)
    )
    # PCs stay for the next scene, and so does any NPC with something left to track.
    for character in await cast.cast_of(table, table.actor.channel):
        if roster.is_npc(character) and not (character.value.statuses or character.value.crossings):
            await table.save(replace(character, channel=0))
    await table.put(record, replace(record.value, ended=True, last_ended=table.seq))
    return await announce(table, "The scene ends", lines or ("No status ends.",), *touched)


async def rest(table: Table, hours: int, name: str | None) -> Reply:
    clock.rest(Sheet(), hours)  # Refuses bad hours even when nobody is here.
    if name:
        resting = [await roster.find(table, SHEET, name)]
    else:
        table.require_gm("rest the whole scene")
        resting = await cast.cast_of(table, table.actor.channel)
    lines, touched = await roster.apply_to_each(
        table, resting, lambda sheet: clock.rest(sheet, hours)
    )
    nothing = f"Nothing changes. Exhaustion falls by 1 for each whole {clock.REST_HOURS} hours."
    return await announce(table, f"{count(hours, 'hour')} of rest", lines or (nothing,), *touched)


async def gather(table: Table, record: Record[Scene]) -> Reply:
    return await harm.gather(table, await cast.cast_of(table, record.channel))
