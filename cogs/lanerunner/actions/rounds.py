"""What the end of a round, the end of a scene and hours of rest do to those present."""

from collections.abc import Sequence

from bot import roster
from bot.render import reports
from bot.render.notices import Notice, announce
from bot.scenes import lifecycle
from bot.scenes.combatants import present
from bot.scenes.record import Scene
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Reply, Show
from cogs.lanerunner import routes
from cogs.lanerunner.actions import impairments
from cogs.lanerunner.records import REPORT, SHEET, TRACK_CLEARS, Character
from rules.events import Outcome
from rules.lanerunner import upkeep
from rules.lanerunner.sheet import Sheet
from rules.text import labelled, plural, say


async def end_round(table: Table, scene: Record[Scene], here: Sequence[Character]) -> list[Show]:
    key, lines, touched = table.new_key(), [], []
    for character in here:
        outcome = upkeep.end_round(
            character.value, key, await impairments.automatic_chooser(table, character)
        )
        await table.put(character, outcome.sheet)
        if result := outcome.lines(veiled=roster.is_npc(character)):
            lines.append(labelled(character.name, *result))
            touched.append(character)
    title = say("End of round {n}", n=scene.value.round)
    notice = Notice(title, tuple(lines))
    return [await reports.post(table, REPORT, notice, *touched, key=key)] if lines else []


def end_scene(table: Table, sheet: Sheet) -> Outcome[Sheet]:
    return upkeep.end_scene(sheet, clear_track=table.house(TRACK_CLEARS) == "scene")


async def rest(table: Table, hours: int, name: str | None) -> Reply:
    upkeep.rest(Sheet(), hours)  # Refuses bad hours even when nobody is here.
    if name:
        resting = [await roster.find(table, SHEET, name)]
    else:
        table.require_gm(say("Only a GM can rest the whole scene."))
        await lifecycle.require_played(table, "lanerunner")
        resting = await present(table, SHEET)
    return await _rest_all(table, hours, resting)


@routes.REST.handler
async def _rest_picked(table: Table, character: Character) -> Reply:
    return await _rest_all(table, upkeep.REST_HOURS, [character])


async def _rest_all(table: Table, hours: int, resting: Sequence[Character]) -> Reply:
    lines, touched = await roster.apply_to_each(
        table, resting, lambda sheet: upkeep.rest(sheet, hours)
    )
    nothing = say(
        "Nothing changes. Exhaustion falls by 1 for each whole {n} hours.", n=upkeep.REST_HOURS
    )
    title = plural(hours, "{n} hour of rest", "{n} hours of rest")
    return await announce(table, title, lines or (nothing,), *touched)
