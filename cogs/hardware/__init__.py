"""Hardware: what it registers with the platform."""

from bot.app import Tablerunner
from bot.registry import Route, SheetType
from cogs.hardware.actions import gear, harm, offers, saves
from cogs.hardware.cards import report, sheet
from cogs.hardware.commands import Hardware
from cogs.hardware.guide import GUIDE
from cogs.hardware.records import ADMIN, GROUP, REPORT, SHEET
from rules.hardware import stats
from rules.hardware.sheet import roll_up, vet_pc

SHEETS = SheetType(
    "hardware",
    "Hardware",
    SHEET,
    stats.EXAMPLE,
    stats.create,
    stats.change,
    stats.rewrite,
    sheet.form,
    vet_pc=vet_pc,
    roll=roll_up,
    gm_title=ADMIN,
)
ROUTES = (
    Route("hw.swap", SHEET, gear.swap, fresh=True),
    Route("hw.save", SHEET, saves.from_sheet),
    Route("hw.use", SHEET, offers.use),
    Route("hw.shed", SHEET, gear.drop_from_sheet),
    Route("hw.drop", REPORT, gear.drop_from_report),
    Route("hw.offer", REPORT, offers.take, fresh=True),
    Route("hw.task", None, saves.ask_task, prompt=True),
    Route("hw.decide", None, saves.decide_task, prompt=True),
)


async def setup(bot: Tablerunner) -> None:
    bot.registry.add(SHEETS, GUIDE, *ROUTES, sheet.VIEW, report.VIEW, GROUP, *harm.HARMS.parts)
    await bot.add_cog(Hardware())
