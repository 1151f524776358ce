"""Adjust: a GM changes a roll that has been made, or what was chosen for a spawned NPC."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bot import roster
from bot.render.cards import open_card
from bot.scenes.record import is_copy
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Reply
from cogs.lanerunner import attack_state, routes
from cogs.lanerunner.actions import attack_resolution, check_lifecycle, impairments
from cogs.lanerunner.cards import adjust as cards
from cogs.lanerunner.cards.check import result
from cogs.lanerunner.cards.harm_report import tests_of
from cogs.lanerunner.records import CONTEST, EXCHANGE, ROLL, SHEET, Character, Roll
from rules.errors import Settled
from rules.lanerunner import check as checks
from rules.lanerunner import harm
from rules.lanerunner.check import Check
from rules.lanerunner.status import Intent, Name
from rules.lanerunner.terms import Attribute


async def _amend(
    table: Table, record: Record[Roll], amended: Check, what: str, *, keep: bool = False
) -> None:
    table.follow(await check_lifecycle.shown_as(table, record))
    if fight := await attack_state.around(table, record.value):
        await attack_resolution.reopen(table, fight, record.key)
    roll = replace(await check_lifecycle.reopen(table, record), check=amended)
    table.log(f"{what}: {result(roll)}", await table.get(SHEET, roll.character))
    record = await check_lifecycle.advance(table, record, roll, keep=keep)
    if roll.unattended and roll.stake:
        await check_lifecycle.play_out(table, record, 1)
    if fight:
        await attack_resolution.carry_on(table, fight.record)


@routes.MARK.handler
async def mark(table: Table, record: Record[Roll], intent: Intent) -> None:
    assert record.value.check
    if not record.value.markable:
        raise Settled("That roll has been kept. A GM can waive the status with Adjust.")
    if record.value.check.setup.circumstances.intent == intent:
        raise Settled(f"That roll is marked as the {intent} already.")
    contest = await table.get(CONTEST, record.value.contest)
    if contest and contest.value.closed:
        table.require_gm("change a roll in a closed check")
    marked = checks.mark(record.value.check, intent, table)
    await _amend(table, record, marked, f"Marked as the {intent}", keep=record.value.final)


@routes.ASK_ADJUST.handler
async def ask_adjust(_table: Table, record: Record[Roll]) -> Reply:
    return cards.of_roll(record)


@routes.ADJUST.handler
async def adjust(
    table: Table, record: Record[Roll], how: routes.Adjustment, value: str = ""
) -> Reply:
    before = record.value.check
    assert before
    if how == "reroll":
        after, what = checks.grant_reroll(before), "A GM grants a reroll"
    elif how == "target":
        after, what = checks.retarget(before, int(value), table), f"A GM sets TN {value}"
    else:
        after, what = checks.waive(before, Name(value), table), f"A GM waives {value.title()}"
    await _amend(table, record, after, what)
    shown = await check_lifecycle.shown_as(table, await table.get(ROLL, record.key) or record)
    return await open_card(table, shown) if shown.hidden else None


async def _spawned(table: Table, keys: Iterable[str]) -> list[Character]:
    return [c for c in await roster.get_many(table, SHEET, keys) if await is_copy(table, c)]


@routes.ASK_ADJUST_CARD.handler
async def ask_adjust_card(table: Table, record: Record[Any]) -> Reply:
    """Adjust on an attack or a report, which can hold several rolls and several characters."""
    if record.kind is EXCHANGE:
        fight = await attack_state.read(table, record)
        struck = [d.character.key for d in fight.defenders if d.character and d.target.damage]
        return cards.of_attack(fight, await _spawned(table, struck))
    spawned = await _spawned(table, record.value.characters)
    return cards.of_report(record, await tests_of(table, record), spawned)


@routes.MOVE_IMPAIRMENT.handler
async def move_impairment(
    table: Table, record: Record[Any], key: str, old: Attribute, new: Attribute
) -> None:
    character = await roster.require(table, SHEET, key)
    outcome = harm.move_impairment(character.value, old, new)
    await table.put(character, outcome.sheet)
    add = attack_resolution.add_lines if record.kind is EXCHANGE else impairments.add_to_report
    await add(table, record, character, outcome.lines(veiled=roster.is_npc(character)))
