"""Rest, Deprivation and passing days, for one character or the crew."""

from collections.abc import Callable, Sequence

from bot import roster
from bot.render.notices import Notice
from bot.scenes import gate
from bot.table import Table
from bot.ui.card import Reply, Show
from bot.ui.markup import private_card
from cogs.hardware import groups
from cogs.hardware.actions import reports
from cogs.hardware.records import SHEET, Character, rolls_owed
from rules.errors import Refusal, within
from rules.events import Outcome
from rules.hardware import recovery
from rules.hardware.recovery import DAYS_LIMIT, Rest
from rules.hardware.sheet import Sheet
from rules.text import Text, labelled, plural, say

_DONE = say("Done.")
REST_TITLES: dict[Rest, Text] = {
    "short": say("A short rest"),
    "night": say("A safe night's rest"),
    "week": say("A week's rest"),
    "hospital": say("A hospital stay, at the Admin's price"),
}


async def _find_characters(table: Table, name: str | None, crew: bool) -> list[Character]:
    if not crew:
        groups.hide_with(table, named := await groups.find_several(table, name))
        return named
    if name:
        raise Refusal("Choose one character or the crew, not both.")
    table.require_gm(say("Only the Admin can do that for the whole crew."))
    return await groups.find_crew(table)


async def apply_to_all(
    table: Table,
    title: Text,
    characters: Sequence[Character],
    rule: Callable[[Sheet], Outcome[Sheet]],
    otherwise: Text = _DONE,
) -> Show:
    """Applies a rule to each character, and posts one report for them all."""
    lines, touched, offers = [], [], []
    for character in characters:
        outcome = rule(character.value)
        offers += rolls_owed(character, outcome.sheet)
        if said := await reports.store_outcome(table, character, outcome):
            lines.append(labelled(character.name, *said))
            touched.append(character)
    notice = Notice(title, tuple(lines) or (otherwise,))
    return await reports.post(table, notice, *touched, offers=offers)


async def rest(table: Table, length: Rest, name: str | None, crew: bool) -> Reply:
    return await rest_all(table, length, await _find_characters(table, name, crew))


async def rest_all(table: Table, length: Rest, resting: Sequence[Character]) -> Reply:
    await gate.require(table, "rest", *resting)
    return await apply_to_all(
        table, REST_TITLES[length], resting, lambda sheet: recovery.rest(sheet, length)
    )


async def set_deprived(table: Table, deprived: bool, name: str | None, crew: bool) -> Reply:
    title = say("Going without") if deprived else say("Needs met")
    who = await _find_characters(table, name, crew)
    await gate.require(table, "undergo", *who)
    return await apply_to_all(table, title, who, lambda sheet: recovery.deprive(sheet, deprived))


async def pass_days(table: Table, days: int) -> Reply:
    """Advances the days. Only the Admin is told of NPCs, since the table may not know of them."""
    title = plural(within(say("Days"), days, 1, DAYS_LIMIT), "{n} day passes", "{n} days pass")
    everyone = await table.all(SHEET)
    pcs, npcs = ([c for c in everyone if roster.is_npc(c) is npc] for npc in (False, True))
    posted = await apply_to_all(
        table, title, pcs, lambda sheet: recovery.pass_days(sheet, days), say("No PC is Deprived.")
    )
    unseen, _ = await roster.apply_to_each(table, npcs, lambda s: recovery.pass_days(s, days))
    return [posted, private_card(unseen)] if unseen else posted
