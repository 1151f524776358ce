"""Blade Runner damage: attacks, Armor, Broken, critical injuries and healing."""

from dataclasses import replace
from enum import StrEnum

from rules.dice import Dice
from rules.errors import within
from rules.events import Outcome, happened
from rules.pool import POOL_LIMIT
from rules.rundown import events
from rules.rundown.attack import Attack
from rules.rundown.dice import Roll, face_successes
from rules.rundown.sheet import INJURIES, Reserve, Sheet
from rules.text import say


class DamageType(StrEnum):
    PHYSICAL = "physical"
    STRESS = "stress"
    # Damage that Armor does not stop, such as a fall or a poison.
    DIRECT = "direct"


def margin(active: Roll, opposing: Roll | None) -> int:
    """Returns the active side's successes less the opposing side's. A tie leaves none."""
    return max(0, active.successes - (opposing.successes if opposing else 0))


def damage_of(attack: Attack, successes: int) -> int:
    """Returns the weapon's damage for one success, plus 1 for each further one."""
    return attack.damage + successes - 1 if successes else 0


def apply_attack(
    sheet: Sheet, attack: Attack, successes: int, dice: Dice, armor_dice: Dice | None = None
) -> Outcome[Sheet]:
    """Applies an attack with that many net successes. Rolls Armor first, then crit dice."""
    if not successes:
        return Outcome(sheet)
    outcome = _damage_through_armor(sheet, damage_of(attack, successes), armor_dice or dice)
    if successes < 2 and not _is_critical(outcome):
        return outcome
    number = max(1, successes - 1)
    faces = tuple(dice.roll(attack.crit) for _ in range(number)) if attack.crit else ()
    return _injure(outcome, events.CriticalInjury(number, attack.crit, faces))


def apply_damage(
    sheet: Sheet, points: int, damage_type: DamageType, armor_dice: Dice
) -> Outcome[Sheet]:
    """Applies damage or stress that comes from no known weapon."""
    within(say("The amount"), points, 0, POOL_LIMIT)
    if damage_type is DamageType.STRESS:
        return _lose_points(sheet, Reserve.RESOLVE, points)
    outcome = _damage_through_armor(
        sheet, points, armor_dice if damage_type is DamageType.PHYSICAL else None
    )
    return _injure(outcome, events.CriticalInjury(1)) if _is_critical(outcome) else outcome


def _injure(outcome: Outcome[Sheet], injury: events.CriticalInjury) -> Outcome[Sheet]:
    """Puts a critical injury on the sheet, for the GM to name. A full list keeps the latest."""
    unnamed = (*outcome.sheet.unnamed, injury)[-INJURIES.entry_limit :]
    return outcome.plus(injury, sheet=replace(outcome.sheet, unnamed=unnamed))


def heal(sheet: Sheet, reserve: Reserve, points: int) -> Outcome[Sheet]:
    """Restores Health or Resolve. A full pool gains 0, so that an NPC's card gives nothing away."""
    healed = sheet.plus(reserve, within(say("Healing"), points, 1, POOL_LIMIT))
    gained = healed.pool(reserve).current - sheet.pool(reserve).current
    outcome = happened(healed, events.Healed(reserve, gained, healed.pool(reserve)))
    return outcome.plus(events.Recovered()) if sheet.broken and not healed.broken else outcome


def _damage_through_armor(sheet: Sheet, points: int, armor_dice: Dice | None) -> Outcome[Sheet]:
    """Takes damage off Health, less what Armor stops. With no dice, Armor is ignored."""
    if sheet.armor is None or armor_dice is None:
        return _lose_points(sheet, Reserve.HEALTH, points)
    faces = (armor_dice.roll(sheet.armor), armor_dice.roll(sheet.armor))
    stopped = min(points, sum(map(face_successes, faces)))
    rolled = happened(sheet, events.ArmorRolled(sheet.armor, faces, points, stopped))
    return rolled.followed_by(_lose_points(sheet, Reserve.HEALTH, points - stopped))


def _lose_points(sheet: Sheet, reserve: Reserve, points: int) -> Outcome[Sheet]:
    hurt = sheet.plus(reserve, -points)
    lost = events.Damaged if reserve is Reserve.HEALTH else events.Stressed
    outcome = happened(hurt, lost(points, hurt.pool(reserve)))
    return outcome.plus(events.Broken()) if hurt.broken and not sheet.broken else outcome


def _is_critical(outcome: Outcome[Sheet]) -> bool:
    """Returns whether damage got through to someone whom it Broke, or who was Broken already."""
    return outcome.sheet.broken and any(each.points for each in outcome.of(events.Damaged))
