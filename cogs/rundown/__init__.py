"""Rundown: what it registers with the platform."""

from bot.app import Tablerunner
from bot.registry import Route, SheetType
from cogs.rundown import records
from cogs.rundown.actions import corrections, ladders, lineup, rounds, skills, turns
from cogs.rundown.actions.access import current
from cogs.rundown.cards import roll, sheet, summary, tracker
from cogs.rundown.commands import Rundown
from cogs.rundown.guide import GUIDE
from cogs.rundown.records import CHASE, ROLL, SHEET
from rules.rundown import stats

SHEETS = SheetType(
    "bladerunner",
    "Blade Runner",
    SHEET,
    stats.EXAMPLE,
    stats.create,
    stats.change,
    stats.rewrite,
    sheet.form,
)
ROUTES = (
    Route("rd.sheet", SHEET, skills.from_sheet),
    Route("rd.br", ROLL, skills.push, fresh=True),
    Route("rd.show", None, lineup.show),
    Route("rd.log", None, rounds.log, prompt=True),
    Route("rd.ladder.save", None, ladders.submit),
    Route("rd.ladder.list", None, ladders.list_page, prompt=True),
    # On the tracker.
    Route("rd.join", CHASE, current(lineup.tap_join)),
    Route("rd.leave", CHASE, current(lineup.leave)),
    Route("rd.seat", CHASE, current(lineup.ask_seat)),
    Route("rd.role", CHASE, current(turns.tap_role)),
    Route("rd.push", CHASE, current(turns.tap_push)),
    Route("rd.spend", CHASE, current(turns.tap_spend)),
    Route("rd.bank", CHASE, current(turns.tap_bank)),
    Route("rd.next", CHASE, current(rounds.advance)),
    Route("rd.overtime", CHASE, current(rounds.overtime)),
    Route("rd.end", CHASE, current(rounds.end)),
    Route("rd.panel", CHASE, current(corrections.panel)),
    # On its prompts and panels.
    Route("rd.joined", CHASE, current(lineup.join), prompt=True),
    Route("rd.seated", CHASE, current(lineup.seat), prompt=True),
    Route("rd.role.for", CHASE, current(turns.role_for), prompt=True),
    Route("rd.push.for", CHASE, current(turns.push_for), prompt=True),
    Route("rd.spend.for", CHASE, current(turns.spend_for), prompt=True),
    Route("rd.bank.for", CHASE, current(turns.bank_for), prompt=True),
    Route("rd.declare", CHASE, current(turns.declare), prompt=True),
    Route("rd.pushed", CHASE, current(turns.push), prompt=True),
    Route("rd.spent", CHASE, current(turns.spend), prompt=True),
    Route("rd.back", CHASE, current(corrections.panel), prompt=True),
    Route("rd.number", CHASE, current(corrections.number), prompt=True),
    Route("rd.someone", CHASE, current(corrections.participant), prompt=True),
    Route("rd.rungs", CHASE, current(corrections.edit_ladder), prompt=True),
    Route("rd.odds", CHASE, current(rounds.odds), prompt=True),
    Route("rd.ended", CHASE, current(rounds.end), prompt=True),
)


async def setup(bot: Tablerunner) -> None:
    bot.registry.add(
        SHEETS,
        GUIDE,
        *ROUTES,
        *(cards.VIEW for cards in (sheet, roll, tracker, summary)),
        records.LADDER,
        records.MAX_SWING,
        records.NPC_TOLLS,
    )
    await bot.add_cog(Rundown())
