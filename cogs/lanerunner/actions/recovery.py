"""/status recover: offers the ways to recover from a status, and attempts one."""

from dataclasses import replace

from bot import roster
from bot.render.notices import announce
from bot.scenes.buttons import mend_option
from bot.scenes.combatants import mark_acted
from bot.table import Table
from bot.ui.card import Option, Reply, Show
from cogs.lanerunner import routes
from cogs.lanerunner.actions import contests
from cogs.lanerunner.actions.check_lifecycle import new_roll, start_roll
from cogs.lanerunner.actions.statuses import find_by_tag, find_statuses
from cogs.lanerunner.cards.status import draw_recoveries, relief_label
from cogs.lanerunner.records import SHEET, Character, Stake
from rules.errors import Refusal
from rules.lanerunner import status_changes, upkeep
from rules.lanerunner.status import Name, Status
from rules.lanerunner.terms import Derived
from rules.text import Text, join, labelled, say


def can_recover(character: Character) -> bool:
    return any(status.recoveries or status.rule.otherwise for status in character.value.statuses)


def recover_option(patient: Character, label: Text, helper_key: str = "") -> Option:
    statuses = join(", ", (status.label for status in patient.value.statuses))
    return Option(label, routes.HELP_RECOVER(patient.key, helper_key), statuses)


async def list_recoveries(table: Table, patient: Character) -> list[Option]:
    """Returns what can be done for a PC after a scene: recoveries, a Treatment, and rest."""
    sheet, name = patient.value, patient.name
    helping = say("Help {name} recover", name=name)
    options = [recover_option(patient, helping)] if can_recover(patient) else []
    for pool in () if sheet.treated else (Derived.VITALITY, Derived.WILLPOWER):
        if (points := sheet.pool(pool)) != points.refilled():
            label = say("Treat {name}'s {pool}", name=name, pool=pool)
            options.append(mend_option(label, patient, pool.lower(), points, treatment=True))
    if table.controls(patient) and upkeep.rest(sheet, upkeep.REST_HOURS).sheet != sheet:
        label = say("{name} rests for {n} hours", name=name, n=upkeep.REST_HOURS)
        options.append(Option(label, routes.REST(patient)))
    return options


@routes.HELP_RECOVER.handler
async def help_recover(table: Table, patient_key: str, helper_key: str) -> Reply:
    """Offers recoveries from the Act menu, in private, so that only the attempt is posted."""
    patient, helper = (
        await roster.require(table, SHEET, patient_key),
        await table.get(SHEET, helper_key),
    )
    return replace(
        draw_recoveries(patient, find_statuses(patient, None, None), helper), private=True
    )


async def offer_recoveries(
    table: Table, name: Name | None, who: str | None, helper: str | None
) -> Reply:
    patient = await roster.find(table, SHEET, who, "any")
    helping = await roster.find(table, SHEET, helper) if helper else None
    return draw_recoveries(patient, find_statuses(patient, name, None), helping)


@routes.RECOVERIES.handler
async def recover_from_sheet(_table: Table, patient: Character) -> Reply:
    return draw_recoveries(patient, find_statuses(patient, None, None), None)


def _require_right_to_relieve(table: Table, patient: Character, status: Status) -> None:
    """Requires control of the patient, except that anyone may free a PC or give them air."""
    helps = status.name is Name.RESTRAINED or (
        status.name is Name.SUFFOCATION and not status.breathing
    )
    if not helps or roster.is_npc(patient):
        table.require_control(patient)


@routes.RECOVER.handler
async def attempt_recovery(table: Table, key: str, helper_key: str, choice: str) -> Reply:
    patient = await roster.require(table, SHEET, key)
    tag, *way = choice.split("/")
    status = find_by_tag(patient, tag)
    if not way:
        _require_right_to_relieve(table, patient, status)
        outcome = status_changes.relieve_status(patient.value, status)
        await table.put(patient, outcome.sheet)
        title = relief_label(status)
        return await announce(table, title, outcome.lines(), patient, heading=patient.name)
    recovery = status.recoveries[int(way[0])]
    test = status_changes.recovery_test(status, recovery)
    stake = Stake("recovery", patient.key, patient.name, status, recovery, table.seq)
    if test.collective or "together" in way:
        table.log(stake.text, patient)
        return await contests.open_collective(table, test, stake=stake)
    helper = await table.get(SHEET, helper_key)
    if helper is None or not table.controls(helper):
        helper = await roster.active(table, SHEET)
    if helper is None:
        raise Refusal(
            "A recovery is rolled from a sheet. Make one with /character create or, as a GM, "
            "name who helps in the helper option of /status recover."
        )
    mark_acted(table, helper)
    table.log(labelled(helper.name, stake), patient, helper)
    roll = replace(new_roll(table, helper, test), stake=stake, picks=table.take_picks())
    return Show(await start_roll(table, roll))
