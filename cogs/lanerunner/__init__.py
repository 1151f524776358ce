"""LaneRunner: what it registers with the platform."""

from bot.app import Tablerunner
from bot.registry import Route, SheetType
from cogs.lanerunner import records
from cogs.lanerunner.actions import checks, contests, harm, odds, scenes, seating, statuses
from cogs.lanerunner.cards import contest, report, roll, scene, sheet
from cogs.lanerunner.commands import LaneRunner
from cogs.lanerunner.guide import GUIDE
from cogs.lanerunner.records import CONTEST, REPORT, ROLL, SCENE, SHEET
from rules.lanerunner import stats
from rules.lanerunner.sheet import vet

SHEETS = SheetType(
    "lanerunner",
    "LaneRunner",
    SHEET,
    stats.EXAMPLE,
    stats.create,
    stats.change,
    stats.rewrite,
    sheet.form,
    vet,
)
ROUTES = (
    Route("lr.sheet", SHEET, checks.from_sheet),
    Route("lr.token", SHEET, harm.spend_token, fresh=True),
    Route("lr.owed", SHEET, harm.gather_from_sheet),
    Route("lr.recovery", SHEET, statuses.recover_from_sheet),
    Route("lr.remove", SHEET, statuses.remove_tagged, prompt=True),
    Route("lr.approach", ROLL, checks.approach, fresh=True),
    Route("lr.die", ROLL, checks.reroll, fresh=True),
    Route("lr.claim", ROLL, checks.claim, fresh=True),
    Route("lr.claims", ROLL, checks.ask_claim, fresh=True),
    Route("lr.claimed", ROLL, checks.claim, fresh=True, prompt=True),
    Route("lr.keep", ROLL, checks.keep, fresh=True),
    Route("lr.mark", ROLL, checks.mark, fresh=True),
    Route("lr.fear", ROLL, checks.face_fear, fresh=True),
    Route("lr.again", ROLL, checks.again),
    Route("lr.advice", ROLL, odds.advice),
    Route("lr.adjust", ROLL, checks.ask_adjust),
    Route("lr.adjusted", ROLL, checks.adjust, fresh=True, prompt=True),
    Route("lr.answer", CONTEST, seating.answer),
    Route("lr.rollfor", CONTEST, seating.ask_roll_for),
    Route("lr.for", CONTEST, seating.roll_for, prompt=True),
    Route("lr.skip", CONTEST, seating.ask_skip),
    Route("lr.skipped", CONTEST, seating.skip, prompt=True),
    Route("lr.pass", CONTEST, contests.another_pass),
    Route("lr.close", CONTEST, contests.close),
    Route("lr.impair", REPORT, harm.choose),
    Route("lr.status", None, statuses.complete, prompt=True),
    Route("lr.recover", None, statuses.attempt),
    Route("lr.scene", SCENE, scenes.start_next, fresh=True),
    Route("lr.round", SCENE, scenes.end_round, fresh=True),
    Route("lr.end", SCENE, scenes.end, fresh=True),
    Route("lr.gather", SCENE, scenes.gather),
    Route("lr.details", None, scene.details, prompt=True),
)


async def setup(bot: Tablerunner) -> None:
    bot.registry.add(
        SHEETS,
        GUIDE,
        *ROUTES,
        *(cards.VIEW for cards in (sheet, roll, contest, report, scene)),
        *harm.HITS.parts,
        *statuses.STATUSES.parts,
        records.IMPAIRED_ATTRIBUTE,
        records.TRACK_CLEARS,
        records.PANIC_SUCCESS,
    )
    await bot.add_cog(LaneRunner())
