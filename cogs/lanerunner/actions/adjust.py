"""Changes a roll already made: a GM's Adjust, or marking it as the escape or the attack.

Adjust also moves an Impairment that was picked automatically for a spawned NPC.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from bot import roster
from bot.render.cards import open_card
from bot.scenes.record import is_copy
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Reply
from cogs.lanerunner import routes
from cogs.lanerunner.actions import impairments
from cogs.lanerunner.actions.attack_resolution import add_lines, advance_attack, revert_for_roll
from cogs.lanerunner.actions.check_lifecycle import (
    find_card_record,
    finish_unattended,
    reopen_roll,
    save_roll,
)
from cogs.lanerunner.attack_state import read_attack, read_attack_of
from cogs.lanerunner.cards.adjust import attack_panel, report_panel, roll_panel
from cogs.lanerunner.cards.check import format_result
from cogs.lanerunner.cards.harm_report import read_tests
from cogs.lanerunner.records import ATTACK, CONTEST, ROLL, SHEET, Character, Roll
from rules.errors import Settled
from rules.lanerunner import harm
from rules.lanerunner.check import (
    Check,
    grant_reroll,
    mark_intent,
    set_target_number,
    waive_modifier,
    waive_status,
)
from rules.lanerunner.status import Intent, Name
from rules.lanerunner.terms import Attribute
from rules.text import Text, labelled, say


async def _amend_roll(
    table: Table,
    record: Record[Roll],
    amend: Callable[[], Check],
    what: Text,
    *,
    keep: bool = False,
) -> None:
    """Reverts what a roll did, stores its amended check, and applies the new result.

    Reverting can be refused, so it comes before any die that `amend` adds.
    """
    table.follow(await find_card_record(table, record))
    if state := await read_attack_of(table, record.value):
        await revert_for_roll(table, state, record.key)
    roll = replace(await reopen_roll(table, record), check=amend())
    table.log(labelled(what, format_result(roll)), await table.get(SHEET, roll.character))
    record = await save_roll(table, record, roll, keep=keep)
    if roll.unattended and roll.stake:
        await finish_unattended(table, record, 1)
    if state:
        await advance_attack(table, state.record)


@routes.MARK_INTENT.handler
async def mark_roll(table: Table, record: Record[Roll], intent: Intent) -> None:
    assert record.value.check
    if not record.value.markable:
        raise Settled("That roll has been kept. A GM can waive the status with Adjust.")
    if record.value.check.setup.circumstances.intent == intent:
        raise Settled(
            say("That roll is marked as the escape already.")
            if intent == "escape"
            else say("That roll is marked as the attack already.")
        )
    contest = await table.get(CONTEST, record.value.contest)
    if contest and contest.value.closed:
        table.require_gm(say("Only a GM can change a roll in a closed check."))
    marked = partial(mark_intent, record.value.check, intent, table)
    what = say("Marked as the escape") if intent == "escape" else say("Marked as the attack")
    await _amend_roll(table, record, marked, what, keep=record.value.final)


@routes.ASK_ADJUST.handler
async def ask_adjust(_table: Table, record: Record[Roll]) -> Reply:
    return roll_panel(record)


@routes.ADJUST.handler
async def adjust_roll(
    table: Table, record: Record[Roll], how: routes.Adjustment, value: str = ""
) -> Reply:
    before = record.value.check
    assert before
    if how == "reroll":
        after, what = partial(grant_reroll, before), say("A GM grants a reroll")
    elif how == "target":
        after = partial(set_target_number, before, int(value), table)
        what = say("A GM sets TN {n}", n=int(value))
    elif how == "lift":
        after = partial(waive_modifier, before, int(value), table)
        lifted = before.setup.circumstances.modifiers[int(value)]
        what = say("A GM waives {status}", status=lifted.source)
    else:
        after = partial(waive_status, before, Name(value), table)
        what = say("A GM waives {status}", status=Name(value))
    await _amend_roll(table, record, after, what)
    shown = await find_card_record(table, await table.get(ROLL, record.key) or record)
    return await open_card(table, shown) if shown.hidden else None


async def _find_spawned(table: Table, keys: Iterable[str]) -> list[Character]:
    return [c for c in await roster.get_many(table, SHEET, keys) if await is_copy(table, c)]


@routes.ASK_ADJUST_CARD.handler
async def ask_adjust_card(table: Table, record: Record[Any]) -> Reply:
    """Opens Adjust for an attack or a harm report, which can hold several rolls and characters."""
    if record.kind is ATTACK:
        state = await read_attack(table, record)
        struck = [d.character.key for d in state.defenders if d.character and d.target.damage]
        return attack_panel(state, await _find_spawned(table, struck))
    spawned = await _find_spawned(table, record.value.characters)
    return report_panel(record, await read_tests(table, record), spawned)


@routes.MOVE_IMPAIRMENT.handler
async def move_impairment(
    table: Table, record: Record[Any], key: str, old: Attribute, new: Attribute
) -> None:
    character = await roster.require(table, SHEET, key)
    outcome = harm.move_impairment(character.value, old, new)
    await table.put(character, outcome.sheet)
    add = add_lines if record.kind is ATTACK else impairments.add_to_report
    await add(table, record, character, outcome.lines(veiled=roster.is_npc(character)))
