"""Resolves an attack into hits and misses as its rolls become final, and reverts them for a GM."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bot import roster
from bot.store.records import Record
from bot.table import Table
from cogs.lanerunner.actions import harm, impairments, statuses
from cogs.lanerunner.actions.check_lifecycle import (
    finish_unattended,
    new_roll,
    save_roll,
    start_roll,
)
from cogs.lanerunner.actions.check_outcomes import revert_settlement
from cogs.lanerunner.attack_state import AttackState, Defender, read_attack
from cogs.lanerunner.cards.attack import HIT, MISS
from cogs.lanerunner.records import ATTACK, SHEET, Character, RolledAttack, Settlement
from rules.circumstances.modifiers import NO_PICKS, Picks
from rules.errors import Refusal
from rules.lanerunner import combat
from rules.lanerunner.terms import Attribute
from rules.text import Text, full_stop, labelled, say, sentences


async def update_target(
    table: Table, record: Record[RolledAttack], index: int, **changes: Any
) -> None:
    """Changes some fields of one target."""
    latest = (await table.get(ATTACK, record.key) or record).value
    await table.put(record, latest.with_place(index, replace(latest.places[index], **changes)))


async def roll_defence(
    table: Table,
    record: Record[RolledAttack],
    defender: Defender,
    attribute: Attribute | None = None,
    picks: Picks = NO_PICKS,
) -> None:
    """Rolls a target's defence if they can make one, and marks them as having answered."""
    character, key = defender.character, ""
    if character and defender.can_defend:
        test = combat.defence_test(record.value.weapon, character.value, attribute)
        roll = new_roll(table, character, test)
        roll = replace(roll, part="opposition", home=record.ref, unattended=roll.npc, picks=picks)
        key = (await start_roll(table, roll)).key
    await update_target(table, record, defender.index, defence=key, state="answered")


async def advance_attack(table: Table, record: Record[RolledAttack]) -> None:
    """Resolves as much as needs no further tap. Every step of an attack ends with this."""
    state = await read_attack(table, record)
    await _sync_settlements(table, state)
    if state.lapsed or not (state.attack_roll and state.check):
        return
    attack = state.attack_roll
    if attack.value.unattended:
        attack = await finish_unattended(table, attack, None)
    if attack.value.open:
        return
    for each in state.defenders if attack.value.check and attack.value.check.successes else ():
        if each.unsettled and each.target.state == "ready":
            await roll_defence(table, record, each, each.target.attribute, each.target.picks)
    # Reload after each loop, since it changes the rolls. No target depends on another.
    state = await read_attack(table, record)
    for defender in state.defenders:
        await _finish_defence(table, state, defender)
    state = await read_attack(table, record)
    for defender in state.defenders:
        if _is_decided(state, defender):
            await _settle_target(table, state, defender)


async def _finish_defence(table: Table, state: AttackState, defender: Defender) -> None:
    """Spends an NPC's rerolls, or keeps a player's defence if a reroll could gain nothing."""
    if not (defender.unsettled and defender.defence and defender.check and state.check):
        return
    roll = defender.defence
    if roll.value.unattended:
        await finish_unattended(table, roll, state.check.successes)
    elif roll.value.open and state.margin_over(defender) <= 0 and not defender.check.side_effects:
        await save_roll(table, roll, roll.value, keep=True)


def _is_decided(state: AttackState, defender: Defender) -> bool:
    """Returns whether a target is ready to settle. An attack with no success needs no defence."""
    if not defender.unsettled or (defender.defence and defender.defence.value.open):
        return False
    return not defender.target.pending or not (state.check and state.check.successes)


async def _settle_target(table: Table, state: AttackState, defender: Defender) -> None:
    """Records a miss, or applies a hit's damage and status."""
    record, margin = state.record, state.margin_over(defender)
    character = await roster.require(table, SHEET, defender.target.character)
    table.log(labelled(character.name, HIT if margin > 0 else MISS), character)
    if margin <= 0:
        await update_target(table, record, defender.index, settlement=Settlement(()))
        return
    weapon = record.value.weapon
    damage = combat.total_damage(weapon, await _roll_damage_once(table, state), margin)
    choose = await impairments.automatic_chooser(table, character)
    landed = combat.apply_hit(
        weapon, damage, defender.target.location, character.value, record.key, choose
    )
    upshot: Text = say("No damage") if weapon.deals_damage else ""
    test = None
    lines: tuple[Text, ...] = ()
    if landed.hit:
        result = await harm.save_hit(table, character, landed.hit, landed.outcome)
        upshot, lines = result.title, result.lines
    if landed.status:
        hurt = await roster.require(table, SHEET, character.key)
        given, test = await statuses.give_status(table, hurt, landed.status, home=record.ref)
        lines += (full_stop(given.title), *given.lines) if given else ()
    table.log(sentences(upshot and full_stop(upshot), *lines) or say("No harm."))
    after = (await roster.require(table, SHEET, character.key)).value
    settlement = Settlement(lines, character.value, table.seq, after=after)
    changes = {"hit": True, "upshot": upshot, "damage": damage, "test": test.key if test else ""}
    await update_target(table, record, defender.index, **changes, settlement=settlement)


async def _roll_damage_once(table: Table, state: AttackState) -> int:
    """Rolls damage at the first hit, and reuses it. Hides faces that would reveal NPC armour."""
    # An earlier target may have changed the record since `state` was read.
    attack = (await table.get(ATTACK, state.record.key) or state.record).value
    if attack.rolled is not None:
        return attack.rolled
    secret = any(roster.is_npc(each.character) for each in state.defenders)
    rolled = combat.roll_damage(attack.weapon, table.unlogged if secret else table)
    total, faces = sum(each.total for each in rolled), [f for each in rolled for f in each.faces]
    await table.put(state.record, replace(attack, rolled=total, faces=() if secret else (*faces,)))
    return total


async def _sync_settlements(table: Table, state: AttackState) -> None:
    """Counts a hit's later Impairment choice or test as part of it, so it can still be reverted."""
    for each in state.defenders:
        settlement, before = each.target.settlement, table.before()
        was = await before.get(SHEET, each.target.character)
        if settlement and each.character and was and was.value == settlement.after:
            followed = replace(settlement, after=each.character.value)
            await update_target(table, state.record, each.index, settlement=followed)


async def add_lines(
    table: Table, record: Record[RolledAttack], character: Character, lines: tuple[Text, ...]
) -> None:
    """Adds lines to one target's result on the attack's card."""
    table.log(labelled(character.name, *lines), character)
    for at, target in enumerate(record.value.places):
        if target.character == character.key and target.settlement:
            longer = replace(target.settlement, lines=target.settlement.lines + lines)
            await update_target(table, record, at, settlement=longer)
    await advance_attack(table, record)


async def revert_targets(table: Table, state: AttackState, defenders: Iterable[Defender]) -> None:
    """Undoes what the attack did to those targets, so that they can be settled again."""
    if state.lapsed:
        raise Refusal("That attack's scene has ended, so it stands. Use /character set instead.")
    for each in defenders:
        if each.target.settlement and each.character:
            await revert_settlement(table, each.target.character, each.target.settlement)
            if each.test:
                await table.delete(each.test)
            unharmed = {"hit": False, "upshot": "", "damage": 0, "test": ""}
            await update_target(table, state.record, each.index, settlement=None, **unharmed)


async def revert_for_roll(table: Table, state: AttackState, key: str) -> None:
    """Undoes the results that depended on one of the attack's rolls."""
    attacking = key == state.record.value.roll
    affected = (d for d in state.defenders if attacking or d.target.defence == key)
    await revert_targets(table, state, [each for each in affected if not each.target.spared])
