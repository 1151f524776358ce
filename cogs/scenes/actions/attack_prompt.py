"""Builds the question that Attack asks, and redraws it after each choice but the targets."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from bot.roster import Character
from bot.scenes import combatants, gate, modifiers, short_ids
from bot.scenes.attacks import Attacks, Strike, Switch
from bot.scenes.lineup import Lineup, read_lineup
from bot.scenes.rules import rules_of
from bot.scenes.short_ids import ShortIds
from bot.table import Table
from bot.ui.card import Card, Reply
from cogs.scenes import routes
from cogs.scenes.actions import modifier
from cogs.scenes.cards.attack import MENU_LIMIT, AttackPrompt
from cogs.scenes.routes import Aim
from rules.circumstances.modifiers import NO_PICKS, describe_modifiers
from rules.errors import Refusal
from rules.text import Text, join, say

FIGHT_OVER = say(
    "The fight is over: nobody on the other side is standing. A GM can tap End scene, and "
    "/attack can still name a target."
)


def attacks_of(table: Table, attacker: Character) -> Attacks[Any, Any]:
    rules = rules_of(table, attacker)
    if rules.attacks is None:
        raise Refusal("{game} has no attacks. Use its own commands.", game=rules.sheets.title)
    return rules.attacks


def weapon_labels(table: Table, attacker: Character) -> dict[str, Text]:
    """Returns what each saved attack is shown as, by name."""
    attacks = attacks_of(table, attacker)
    return {name: attacks.shown(name) for name in attacks.saved(attacker.value)}


def chosen_weapon(table: Table, attacker: Character, aim: Aim) -> tuple[str, Any]:
    """Returns the name and value of the picked or usual attack, or `("", None)`."""
    saved = attacks_of(table, attacker).saved(attacker.value).items()
    return next(
        (each for each in saved if aim.weapon in ("", short_ids.of_name(each[0]))), ("", None)
    )


def _offered_switches(table: Table, attacker: Character, weapon: Any) -> dict[int, Switch]:
    """Returns the switches that this member may turn on for a weapon, keyed by their bits."""
    attacks = attacks_of(table, attacker)
    return {
        1 << at: switch
        for at, switch in enumerate(attacks.switches)
        if (table.gm or not switch.gm_only) and (weapon is None or attacks.bears(weapon, switch))
    }


async def build_strike(
    table: Table, attacker: Character, weapon: Any, aim: Aim, targets: Sequence[Character]
) -> Strike[Any, Any]:
    offered, picks = _offered_switches(table, attacker, weapon), table.picks
    on = frozenset(switch for bit, switch in offered.items() if aim.switches & bit)
    dials = rules_of(table, attacker).effects.dials
    coverable = weapon is None or attacks_of(table, attacker).coverable(weapon)
    bearing = await modifiers.bearing_on(
        table, dials, attacker, "attack", picks, targets, coverable=coverable
    )
    location = picks.location or aim.location
    return Strike(attacker, weapon, targets, on, aim.modifier, location, bearing)


@dataclass(frozen=True)
class Candidates:
    """The targets offered on a prompt: the other side, and then anyone else who is standing."""

    lineup: Lineup
    foes: list[Character]
    others: list[Character]


async def find_candidates(table: Table, attackers: Sequence[Character]) -> Candidates:
    """Returns the possible targets.

    An NPC is also offered the PCs who have yet to join. They count as foes if no PC has joined.
    """
    first, keys = attackers[0], {attacker.key for attacker in attackers}
    lineup = await read_lineup(table, rules_of(table, first))
    side = lineup.scene.with_the_pcs(first)
    standing = [c for c in lineup.standing if c.key not in keys]
    foes = [c for c in standing if lineup.scene.with_the_pcs(c) != side]
    allies = [c for c in standing if lineup.scene.with_the_pcs(c) == side]
    absent = [
        c
        for c in ([] if side else await table.all(first.kind))
        if c.owner and c.channel != table.actor.channel and c.key not in keys
        if lineup.is_standing(c) and await combatants.is_free(table, c)
    ][: max(0, MENU_LIMIT - len(standing))]
    return (
        Candidates(lineup, foes, absent + allies)
        if lineup.side(pcs=True)
        else Candidates(lineup, foes + absent, allies)
    )


async def _describe_target(table: Table, strike: Strike[Any, Any]) -> Text:
    """Returns the game's hint on a strike or, failing one, what the target's circumstances do."""
    rules, hint = rules_of(table, strike.attacker), attacks_of(table, strike.attacker).hint
    said = await hint(table, strike) if hint and strike.weapon is not None else ""
    against = tuple(each for each in strike.bearing.modifiers if each.against)
    return said or join(" · ", describe_modifiers(against, rules.effects.dials))


async def build_prompt(table: Table, attackers: Sequence[Character], aim: Aim) -> AttackPrompt:
    await gate.require(table, "act", *attackers)
    first, found = attackers[0], await find_candidates(table, attackers)
    if found.lineup.over and not found.foes:
        raise Refusal(FIGHT_OVER)
    if not found.foes and not found.others:
        raise Refusal(
            "There is nobody here to attack. Name a target in /attack, or have a GM add one."
        )
    (name, weapon), dials = chosen_weapon(table, first, aim), found.lineup.rules.effects.dials
    alone = None if attackers[1:] else first
    hints = {
        foe.key: await _describe_target(table, await build_strike(table, first, weapon, aim, [foe]))
        for foe in (found.foes if alone else ())
    }
    return AttackPrompt(
        attackers,
        aim,
        weapon=name,
        weapons=weapon_labels(table, first),
        switches=_offered_switches(table, first, weapon),
        foes=found.foes,
        others=found.others,
        hints=hints,
        able=[character for character in found.lineup.standing if table.controls(character)],
        acted=found.lineup.acted,
        bearing=await modifier.describe_bearing(table, dials, alone, "attack"),
        modifiable=bool(dials or attacks_of(table, first).locations),
    )


async def prompt_next_npc(table: Table, last: Character) -> Card | None:
    """Returns the prompt for the next NPC on that side, so a GM needs one tap for each."""
    if last.owner or table.visibility != "public":
        return None
    lineup = await read_lineup(table, rules_of(table, last))
    if lineup.scene.round_began == table.seq:
        return None
    side = lineup.scene.with_the_pcs(last)
    waiting = [c for c in lineup.yet_to_act if not c.owner and lineup.scene.with_the_pcs(c) == side]
    if not waiting or not (await find_candidates(table, waiting[:1])).foes:
        return None
    table.picks = NO_PICKS  # They were for the attack that has been made.
    return (await build_prompt(table, waiting[:1], Aim())).card()


@routes.ATTACK_PROMPT.handler
async def _update_prompt(table: Table, aim: Aim, who: ShortIds) -> Reply:
    """Redraws the prompt with another attacker, weapon or switch."""
    return (await build_prompt(table, await short_ids.resolve(table, who), aim)).card()


@routes.MODIFY_ATTACK.handler
async def _modify_attack(table: Table, aim: Aim, who: ShortIds, change: str) -> Reply:
    attackers = await short_ids.resolve(table, who)
    found = await find_candidates(table, attackers)
    dials, foes = found.lineup.rules.effects.dials, [*found.foes, *found.others]
    panel = await modifier.build_panel(table, dials, attackers, foes)
    panel = replace(panel, locations=attacks_of(table, attackers[0]).locations)
    if change == modifier.OPEN:
        return panel.card(table.picks, partial(routes.MODIFY_ATTACK, aim, who))
    await panel.apply(table, change)
    return await _update_prompt(table, aim, who)
