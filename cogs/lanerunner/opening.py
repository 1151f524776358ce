"""LaneRunner's choice at the start: a fight."""

from bot.scenes import lifecycle
from bot.start import Opening
from bot.table import Table
from bot.ui.card import Show
from bot.ui.pictures import Face
from cogs.lanerunner.guide import DEMO_SHEETS, GUIDE
from rules.lanerunner import stats


async def _stage(table: Table) -> list[Show]:
    guard = stats.stat_block(DEMO_SHEETS["Guard"])
    return [Show(await lifecycle.start_demo(table, "lanerunner", "Dock 9", "Guard", guard, 3))]


OPENING = Opening(GUIDE, "A fight", Face(12, 1), _stage)
