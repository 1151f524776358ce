"""Running a chase: beginning and resolving rounds, overtime, the ending, odds and the log."""

from bot.render.notices import NOTICE, Notice
from bot.table import Table
from bot.ui.card import Reply, Show
from bot.ui.paging import paged
from cogs.rundown import chase_store, routes
from cogs.rundown.cards import chase_summary
from cogs.rundown.records import ENDING, ChaseRecord, house_rules
from rules.circumstances.modifiers import total
from rules.errors import Refusal
from rules.rundown import rounds
from rules.rundown.chase import Chase, Ending
from rules.rundown.dice import with_edge
from rules.rundown.effects import EDGE
from rules.rundown.ladder import RUNGS, Side
from rules.rundown.odds import ending_odds
from rules.rundown.turns import pair_for
from rules.text import join, labelled, listing, say


async def _save_and_post(
    table: Table, record: ChaseRecord, chase: Chase, notice: Notice
) -> list[Show]:
    """Saves the chase, turns the old tracker into `notice`, and posts a new one or the ending."""
    first, *rest = (notice.title, *notice.lines)
    await chase_store.save(table, record, chase, first, *chase.participants)
    table.summary += rest
    kept = Show(await table.add(NOTICE, notice), over=record)
    if chase.phase != "ended":
        return [kept, Show(record)]
    if chase.ending is None:
        return [kept]
    table.log(join(". ", [chase.ending, chase_summary.describe_final_collateral(chase)]))
    return [kept, Show(await table.add(ENDING, chase))]


@routes.NEXT.handler
async def advance_round(table: Table, record: ChaseRecord) -> Reply:
    """Resolves the open round or, if none is open, begins the next."""
    chase, house = record.value, house_rules(table)
    if chase.phase != "round":
        title = say("The chase begins") if chase.phase == "setup" else say("The chase goes on")
        sides = (labelled(s.heading, listing(p.name for p in chase.present(s))) for s in Side)
        return await _save_and_post(
            table, record, rounds.begin_round(chase), Notice(title, tuple(sides))
        )
    rounds.check_both_sides(chase)
    sheets = await chase_store.load_sheets(table, chase)
    played = rounds.roll_undeclared(chase, sheets, house, table)
    after = rounds.resolve_round(played, house)
    return await _save_and_post(table, record, after, chase_summary.round_notice(played, after))


@routes.OVERTIME.handler
async def call_overtime(table: Table, record: ChaseRecord) -> Reply:
    chase = rounds.begin_overtime(record.value)
    title = say("Overtime: LEAD ticks from {was} to {now}", was=record.value.lead, now=chase.lead)
    return await _save_and_post(table, record, chase, Notice(title))


@routes.END.handler
async def tap_end(table: Table, record: ChaseRecord) -> Reply:
    return await finish(table, record)


@routes.END_AS.handler
async def end_chase(table: Table, record: ChaseRecord, outcome: str) -> Reply:
    return await finish(table, record, Ending.__members__.get(outcome.upper().replace("-", "_")))


async def finish(table: Table, record: ChaseRecord, forced: Ending | None = None) -> list[Show]:
    """Ends the chase as it stands, and returns its last cards."""
    chase = rounds.end_chase(record.value, forced)
    title = {
        "round": say("Ended in round {n}", n=chase.round),
        "between": say("Ended after round {n}", n=chase.round),
    }.get(record.value.phase, say("The chase is called off"))
    cut_short = say("Its rolls move no LEAD, but their Collateral counts.")
    lines = (cut_short,) if record.value.turns else ()
    return await _save_and_post(table, record, chase, Notice(title, lines, tone="muted"))


@routes.ODDS.handler
async def show_odds(table: Table, record: ChaseRecord) -> Reply:
    chase = record.value
    if side := chase.empty_side:
        raise Refusal(
            say("There are no odds until someone joins the prey.")
            if side is Side.PREY
            else say("There are no odds until someone joins the pursuers.")
        )
    sheets = await chase_store.load_sheets(table, chase)
    pursuers, prey = (
        [
            with_edge(
                pair_for(p, sheets, chase.layer(side).skill), p.edge + total(p.later_rolls, EDGE)
            )
            for p in chase.present(side)
            if p.driver is None and not p.broken
        ]
        for side in (Side.PURSUERS, Side.PREY)
    )
    left = max(0, RUNGS - chase.round) + (chase.phase == "round")
    return chase_summary.draw_odds(
        chase, left, ending_odds(chase.lead, left, pursuers, prey, house_rules(table))
    )


@routes.LOG.handler
async def show_log(table: Table, page: int) -> Reply:
    card = chase_summary.draw_log((await chase_store.load_latest(table)).value)
    return paged(card, page, routes.LOG)
