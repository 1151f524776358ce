"""What comes of an attack as its rolls become final, and taking that back for a GM."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bot import roster
from bot.store.records import Record
from bot.table import Table
from cogs.lanerunner import attack_state
from cogs.lanerunner.actions import check_lifecycle, check_outcomes, harm, impairments, statuses
from cogs.lanerunner.attack_state import Defender, Fight
from cogs.lanerunner.records import EXCHANGE, SHEET, Character, Exchange, Settlement
from rules.errors import Refusal
from rules.lanerunner import combat
from rules.lanerunner.terms import Attribute


async def note(table: Table, record: Record[Exchange], index: int, **changes: Any) -> None:
    """Change some fields of one target."""
    latest = (await table.get(EXCHANGE, record.key) or record).value
    targets = list(latest.targets)
    targets[index] = replace(targets[index], **changes)
    await table.put(record, replace(latest, targets=tuple(targets)))


async def answer(
    table: Table, record: Record[Exchange], defender: Defender, attribute: Attribute | None = None
) -> None:
    """Roll a target's defence, unless they are in no state to make one."""
    character, key = defender.character, ""
    if character and defender.defends:
        test = combat.defence(record.value.weapon, character.value, attribute)
        roll = check_lifecycle.blank(table, character, test)
        roll = replace(roll, part="opposition", home=record.ref, unattended=roll.npc)
        key = (await check_lifecycle.begin(table, roll)).key
    await note(table, record, defender.index, defence=key, answered=True)


async def carry_on(table: Table, record: Record[Exchange]) -> None:
    """Do all that no longer waits for anyone. Every step of an attack ends with this."""
    fight = await attack_state.read(table, record)
    await _follow_sheets(table, fight)
    if fight.lapsed or not (fight.attack and fight.check):
        return
    attack = fight.attack
    if attack.value.unattended:
        attack = await check_lifecycle.play_out(table, attack, None)
    if attack.value.open:
        return
    for each in fight.defenders if attack.value.check and attack.value.check.successes else ():
        if each.unsettled and each.target.ready and not each.target.answered:
            await answer(table, record, each, each.target.attribute)
    for index in range(len(fight.defenders)):
        await _finish_defence(table, await attack_state.read(table, record), index)
    for index in range(len(fight.defenders)):
        fight = await attack_state.read(table, record)
        if _decided(fight, defender := fight.defenders[index]):
            await _settle(table, fight, defender)


async def _finish_defence(table: Table, fight: Fight, index: int) -> None:
    """An NPC spends its own rerolls. A player is not asked about one that could gain nothing."""
    defender = fight.defenders[index]
    if not (defender.unsettled and defender.defence and defender.check and fight.check):
        return
    roll = defender.defence
    if roll.value.unattended:
        await check_lifecycle.play_out(table, roll, fight.check.successes)
    elif roll.value.open and fight.lead_over(defender) <= 0 and not defender.check.side_effects:
        await check_lifecycle.advance(table, roll, roll.value, keep=True)


def _decided(fight: Fight, defender: Defender) -> bool:
    """With no success the attack misses, so nobody is asked to defend."""
    if not defender.unsettled or (defender.defence and defender.defence.value.open):
        return False
    return defender.target.answered or not (fight.check and fight.check.successes)


async def _settle(table: Table, fight: Fight, defender: Defender) -> None:
    record, character, lead = fight.record, defender.character, fight.lead_over(defender)
    assert character
    table.log(f"{character.name}: {'Hit' if lead > 0 else 'Miss'}", character)
    if lead <= 0:
        await note(table, record, defender.index, settlement=Settlement(()))
        return
    weapon = record.value.weapon
    damage = combat.amount(weapon, await _rolled_damage(table, fight), lead)
    choose = await impairments.chooser(table, character)
    blow = combat.land(
        weapon, damage, defender.target.location, character.value, record.key, choose
    )
    upshot, test = "No damage" if weapon.wounds else "", None
    lines: tuple[str, ...] = ()
    if blow.hit:
        told = await harm.suffer(table, character, blow.hit, blow.outcome)
        upshot, lines = told.title, told.lines
    if blow.status:
        hurt = await roster.require(table, SHEET, character.key)
        given, test = await statuses.give_status(table, hurt, blow.status, home=record.ref)
        lines += (f"{given.title}.", *given.lines) if given else ()
    table.log(" ".join(filter(None, (upshot and f"{upshot}.", *lines))) or "No harm.")
    after = (await roster.require(table, SHEET, character.key)).value
    settlement = Settlement(lines, character.value, table.seq, after=after)
    changes = {"hit": True, "upshot": upshot, "damage": damage, "test": test.key if test else ""}
    await note(table, record, defender.index, **changes, settlement=settlement)


async def _rolled_damage(table: Table, fight: Fight) -> int:
    """Rolled at the first hit, and kept. Against an NPC the faces would give its armour away."""
    made = fight.record.value
    if made.rolled is not None:
        return made.rolled
    secret = any(roster.is_npc(each.character) for each in fight.defenders)
    rolled = combat.roll_damage(made.weapon, table.unlogged if secret else table)
    total, faces = sum(each.total for each in rolled), [f for each in rolled for f in each.faces]
    await table.put(fight.record, replace(made, rolled=total, faces=() if secret else (*faces,)))
    return total


async def _follow_sheets(table: Table, fight: Fight) -> None:
    """A choice or a test that a hit brought is part of it, and so is no bar to taking it back."""
    for each in fight.defenders:
        settlement, before = each.target.settlement, table.before()
        was = await before.get(SHEET, each.target.character)
        if settlement and each.character and was and was.value == settlement.after:
            followed = replace(settlement, after=each.character.value)
            await note(table, fight.record, each.index, settlement=followed)


async def add_lines(
    table: Table, record: Record[Exchange], character: Character, lines: tuple[str, ...]
) -> None:
    """Tell more of what a hit did to one target."""
    table.log(f"{character.name}: {' '.join(lines)}", character)
    for at, target in enumerate(record.value.targets):
        if target.character == character.key and target.settlement:
            longer = replace(target.settlement, lines=target.settlement.lines + lines)
            await note(table, record, at, settlement=longer)
    await carry_on(table, record)


async def take_back(table: Table, fight: Fight, defenders: Iterable[Defender]) -> None:
    """Undo what the attack did to those targets, so that it can be settled afresh."""
    if fight.lapsed:
        raise Refusal("That attack's scene has ended, so it stands. Use /character set instead.")
    for each in defenders:
        if each.target.settlement and each.character:
            await check_outcomes.reverse(table, each.target.character, each.target.settlement)
            if each.test:
                await table.delete(each.test)
            unharmed = {"hit": False, "upshot": "", "damage": 0, "test": ""}
            await note(table, fight.record, each.index, settlement=None, **unharmed)


async def reopen(table: Table, fight: Fight, key: str) -> None:
    """Take back what hung on one of the attack's rolls."""
    attacking = key == fight.record.value.roll
    hung = (d for d in fight.defenders if attacking or d.target.defence == key)
    await take_back(table, fight, [each for each in hung if not each.target.spared])
