"""Rest, Deprivation and passing days, for one character or the crew."""

from collections.abc import Callable

from bot import roster
from bot.notices import Notice
from bot.table import Table
from bot.ui.card import Reply
from cogs.hardware.actions import reports
from cogs.hardware.records import ADMIN, SHEET, Character
from rules.errors import Refusal, within
from rules.events import Outcome
from rules.hardware import recovery
from rules.hardware.recovery import DAYS_LIMIT, Rest
from rules.hardware.sheet import Sheet
from rules.text import count

_RESTS: dict[Rest, str] = {
    "short": "A short rest",
    "night": "A safe night's rest",
    "week": "A week's rest",
    "hospital": "A hospital stay, at the Admin's price",
}


async def _whom(table: Table, name: str | None, crew: bool) -> list[Character]:
    """The crew is every living Hardware PC on the server."""
    if not crew:
        return [await roster.find(table, SHEET, name)]
    if name:
        raise Refusal("Choose one character or the crew, not both.")
    table.require_gm("do that for the whole crew", ADMIN)
    if members := [c for c in await table.all(SHEET) if c.owner and not c.value.dead]:
        return members
    raise Refusal("There is no crew yet. Players join it with /character create.")


async def _to_all(
    table: Table, title: str, characters: list[Character], rule: Callable[[Sheet], Outcome[Sheet]]
) -> Reply:
    lines, touched = await roster.apply_to_each(table, characters, rule)
    return await reports.post(table, Notice(title, lines or ("Nobody is Deprived.",)), *touched)


async def rest(table: Table, length: Rest, name: str | None, crew: bool) -> Reply:
    resting = await _whom(table, name, crew)
    return await _to_all(table, _RESTS[length], resting, lambda sheet: recovery.rest(sheet, length))


async def deprive(table: Table, deprived: bool, name: str | None, crew: bool) -> Reply:
    title = "Going without" if deprived else "Needs met"
    return await _to_all(
        table, title, await _whom(table, name, crew), lambda s: recovery.deprive(s, deprived)
    )


async def pass_days(table: Table, days: int) -> Reply:
    table.require_gm("advance the day", ADMIN)
    title = f"{count(within('Days', days, 1, DAYS_LIMIT), 'day passes', 'days pass')}"
    return await _to_all(
        table, title, await table.all(SHEET), lambda s: recovery.pass_days(s, days)
    )
