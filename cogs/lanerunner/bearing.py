"""What bears on a LaneRunner roll, for the roll itself, its chances, Advice and /odds."""

from dataclasses import replace

from bot.scenes import modifiers
from bot.scenes.circumstances import Bearing
from bot.table import Table
from cogs.lanerunner.records import Character, Roll
from rules.circumstances.modifiers import NO_PICKS, Occasion, Picks
from rules.lanerunner.check import Circumstances
from rules.lanerunner.effects import DIALS


async def on_roll(table: Table, roll: Roll, character: Character | None) -> Bearing:
    """Returns what a roll would take on if it were thrown now."""
    if roll.occasion is None:
        return Bearing(roll.circumstances.modifiers)
    return await modifiers.bearing_on(table, DIALS, character, roll.occasion, roll.picks)


async def foresee(
    table: Table,
    character: Character | None,
    occasion: Occasion = "roll",
    given: Circumstances | None = None,
    picks: Picks = NO_PICKS,
) -> Circumstances:
    """Returns the circumstances of a roll that has yet to be started. It spends none."""
    bearing = await modifiers.bearing_on(table, DIALS, character, occasion, picks)
    return replace(given or Circumstances(), modifiers=bearing.modifiers)
