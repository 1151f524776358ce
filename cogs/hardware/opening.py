"""Hardware's choice at the start: a job."""

from bot.scenes import lifecycle
from bot.start import Opening
from bot.table import Table
from bot.ui.card import Show
from bot.ui.pictures import Face
from cogs.hardware.actions import fights
from cogs.hardware.guide import GUIDE
from rules.hardware.threats import THREATS

_THIEVES = "Street Ganger"


async def _stage(table: Table) -> list[Show]:
    thief = THREATS[_THIEVES].sheet
    scene = await lifecycle.start_demo(
        table, "hardware", "The stolen Prototype", _THIEVES, thief, 3
    )
    await fights.start(table, False)  # The crew has the drop on them, so nobody saves.
    return [Show(scene)]


OPENING = Opening(GUIDE, "A job", Face(20, 20), _stage)
