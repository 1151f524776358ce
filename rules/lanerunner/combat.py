"""Resolving an attack: the defence, the verdict, and what a hit carries."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from rules import expression
from rules.circumstances.modifiers import Modifiers
from rules.dice import Dice
from rules.events import Outcome
from rules.lanerunner import harm, odds
from rules.lanerunner.attack import Attack
from rules.lanerunner.check import Check, Circumstances, Setup, prepare_check, reroll_die
from rules.lanerunner.notation import Test
from rules.lanerunner.sheet import Sheet
from rules.lanerunner.status import Name, Status
from rules.lanerunner.terms import Aptitude, Attribute

USUAL_DEFENCE = Test(Attribute.REFLEXES, Aptitude.PHYSICAL_MASTERY)


def attack_circumstances(attack: Attack, modifiers: Modifiers = ()) -> Circumstances:
    """Returns the attack's rerolls, with the intent that Enraged does not hinder."""
    return Circumstances(attack.rerolls, "attack", modifiers=modifiers)


def defence_test(attack: Attack, target: Sheet, attribute: Attribute | None = None) -> Test:
    """Returns the test that defends against an attack, with another Attribute if one is given."""
    test = attack.versus or target.defence or USUAL_DEFENCE
    return replace(test, attribute=attribute, dice=None) if attribute else test


def success_margin(attacking: Check, defending: Check | None) -> int:
    """Returns the attack's successes less any defence's. Above 0 is a hit, so a tie misses."""
    return attacking.successes - (defending.successes if defending else 0)


def roll_damage(attack: Attack, dice: Dice) -> tuple[expression.Rolled, ...]:
    """Rolls the attack's damage. One roll serves every target."""
    return expression.roll(expression.parse(attack.damage), dice) if attack.damage else ()


def total_damage(attack: Attack, rolled: int, margin: int) -> int:
    return max(0, rolled + (margin if attack.margin else 0))


@dataclass(frozen=True)
class HitResult:
    """What a hit did. The caller gives its status, since that may bring a test."""

    outcome: Outcome[Sheet]
    hit: harm.Hit | None
    status: Status | None


def apply_hit(
    attack: Attack,
    damage: int,
    location: str,
    target: Sheet,
    source: str,
    choose: harm.Chooser | None,
) -> HitResult:
    """Applies a hit's damage. Its status needs damage past armour, unless the attack deals none."""
    status = attack.status
    if status and status.name is Name.AFFLICTED:
        status = replace(status, damage=attack.type, location=location)
    if not damage:
        return HitResult(Outcome(target), None, None if attack.deals_damage else status)
    hit = harm.Hit(damage, attack.type, location)
    outcome = harm.apply_damage(target, hit, source, choose)
    return HitResult(outcome, hit, status if harm.damage_taken(target, hit) else None)


def spend_rerolls(check: Check, needed: int | None, dice: Dice) -> Check:
    """Spends a roll's free rerolls in the best way, for a character whom nobody is playing."""
    while (die := odds.next_reroll(check, needed)) is not None:
        check = reroll_die(check, die, 0, dice)
    return check


def prepare_rolls(
    attack: Attack,
    attacker: Sheet,
    target: Sheet | None,
    attacking: Modifiers = (),
    defending: Modifiers = (),
) -> list[tuple[Setup, int]]:
    """Returns the set-up and tokens of the attack, then any defence. An unaware target is None."""
    given = attack_circumstances(attack, attacking)
    made = [(prepare_check(attack.test, attacker, given), attacker.tokens)]
    if target and not target.unconscious:
        given = Circumstances(modifiers=defending)
        made.append((prepare_check(defence_test(attack, target), target, given), target.tokens))
    return made


def hit_chance(rolls: Sequence[tuple[Setup, int]]) -> Fraction:
    """Returns the chance that `prepare_rolls` hit, if each side rerolls its 12s and misses."""
    mine, *theirs = (odds.odds_of(*roll, contested=True).spread for roll in rolls)
    return odds.at_least(odds.margin(mine, odds.combined(theirs)), 1)
