"""Asking whom an attack is aimed at, and what else bears on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.scenes import combatants, short_ids
from bot.scenes.attacks import Attacks, Strike, Switch
from bot.scenes.rules import rules_of
from bot.scenes.short_ids import Character
from bot.table import Table
from cogs.scenes import lineup
from cogs.scenes.cards.attack import MENU_LIMIT, Question
from cogs.scenes.lineup import Lineup
from cogs.scenes.routes import Aim
from rules.errors import Refusal


def attacks_of(table: Table, attacker: Character) -> Attacks[Any, Any]:
    rules = rules_of(table, attacker)
    if rules.attacks is None:
        raise Refusal(f"{rules.sheets.title} has no attacks. Use its own commands.")
    return rules.attacks


def held(table: Table, attacker: Character, aim: Aim) -> tuple[str, Any]:
    """The saved attack that was picked or, if none was, the usual one. Or no name, and None."""
    saved = attacks_of(table, attacker).saved(attacker.value).items()
    return next(
        (each for each in saved if aim.weapon in ("", short_ids.of_name(each[0]))), ("", None)
    )


def _switches(table: Table, attacker: Character, weapon: Any) -> dict[int, Switch]:
    """Those that this member may turn on for a weapon, by their bits."""
    attacks = attacks_of(table, attacker)
    return {
        1 << at: switch
        for at, switch in enumerate(attacks.switches)
        if (table.gm or not switch.gm_only) and (weapon is None or attacks.bears(weapon, switch))
    }


def strike(
    table: Table, attacker: Character, weapon: Any, aim: Aim, targets: Sequence[Character]
) -> Strike[Any, Any]:
    offered = _switches(table, attacker, weapon)
    on = frozenset(switch for bit, switch in offered.items() if aim.switches & bit)
    return Strike(attacker, weapon, targets, on, aim.modifier, aim.location)


@dataclass(frozen=True)
class Marks:
    """Whom some attackers are offered: the other side, and then anyone else who is standing."""

    line: Lineup
    foes: list[Character]
    others: list[Character]


async def marks(table: Table, attackers: Sequence[Character]) -> Marks:
    """An NPC is also offered the PCs who have yet to join, as its foes if no PC has."""
    first, keys = attackers[0], {attacker.key for attacker in attackers}
    line = await lineup.read(table, rules_of(table, first))
    side, standing = line.scene.with_the_pcs(first), [c for c in line.standing if c.key not in keys]
    foes = [c for c in standing if line.scene.with_the_pcs(c) != side]
    allies = [c for c in standing if line.scene.with_the_pcs(c) == side]
    absent = [
        c
        for c in ([] if side else await table.all(first.kind))
        if c.owner and c.channel != table.actor.channel and c.key not in keys
        if not line.rules.down(c.value) and await combatants.is_free(table, c)
    ][: max(0, MENU_LIMIT - len(standing))]
    return (
        Marks(line, foes, absent + allies)
        if line.side(pcs=True)
        else Marks(line, foes + absent, allies)
    )


async def question(table: Table, attackers: Sequence[Character], aim: Aim) -> Question:
    first, found = attackers[0], await marks(table, attackers)
    if not found.foes and not found.others:
        raise Refusal(
            "There is nobody here to attack. Name a target in /attack, or have a GM add one."
        )
    attacks, (name, weapon) = attacks_of(table, first), held(table, first, aim)
    hints = {
        foe.key: await attacks.hint(table, strike(table, first, weapon, aim, [foe]))
        for foe in found.foes
        if attacks.hint and name and not attackers[1:]
    }
    return Question(
        attackers,
        aim,
        weapon=name,
        weapons=list(attacks.saved(first.value)),
        switches=_switches(table, first, weapon),
        foes=found.foes,
        others=found.others,
        hints=hints,
        able=[character for character in found.line.standing if table.controls(character)],
        acted=found.line.acted,
    )
