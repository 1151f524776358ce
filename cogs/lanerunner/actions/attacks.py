"""Starts an attack, and handles the buttons on its card: Defend, rulings and Impairments."""

from dataclasses import replace

from bot import roster
from bot.scenes.attacks import Strike, Switch
from bot.scenes.record import is_copy
from bot.store.records import Record
from bot.table import Table
from bot.turns import places
from bot.ui.card import Posts, Reply, Show
from cogs.lanerunner import bearing, odds_budget, routes
from cogs.lanerunner.actions import harm, impairments
from cogs.lanerunner.actions.attack_resolution import (
    add_lines,
    advance_attack,
    revert_targets,
    roll_defence,
    update_target,
)
from cogs.lanerunner.actions.check_lifecycle import new_roll, start_roll
from cogs.lanerunner.attack_state import AttackState, Defender, read_attack
from cogs.lanerunner.cards.attack import ask_defence_attribute, describe_strike
from cogs.lanerunner.records import ATTACK, DEFENCE, RolledAttack, Settlement, Target
from rules.lanerunner import combat
from rules.lanerunner.attack import Attack
from rules.lanerunner.odds_cost import DicePool
from rules.lanerunner.sheet import Sheet
from rules.lanerunner.terms import Attribute
from rules.text import Text, labelled, percent, say

UNAWARE = Switch(say("Unaware"), gm_only=True)


def _modified_attack(strike: Strike[Sheet, Attack]) -> Attack:
    test = strike.weapon.test
    return replace(strike.weapon, test=replace(test, modifier=test.modifier + strike.modifier))


async def hit_chance_hint(table: Table, strike: Strike[Sheet, Attack]) -> Text:
    """Returns the chance to hit as a label, only for a viewer who may see both sheets."""
    (target,) = strike.targets
    if not (table.sees(strike.attacker) and table.sees(target)):
        return ""
    defender = None if UNAWARE in strike.switches else target.value
    defending = (await bearing.foresee(table, target, "defence")).modifiers
    rolls = combat.prepare_rolls(
        _modified_attack(strike),
        strike.attacker.value,
        defender,
        strike.bearing.modifiers,
        defending,
    )
    if not odds_budget.reserve_if_cheap(table, [DicePool.of(*roll) for roll in rolls]):
        return ""
    return say("{chance} to hit", chance=percent(combat.hit_chance(rolls)))


def _defends_at_once(table: Table, defender: Defender) -> bool:
    """Returns whether to skip the Defend tap. That tap is the player's consent to harm."""
    if defender.character is None or roster.is_npc(defender.character):
        return True
    unasked = (
        not defender.can_defend or table.house(DEFENCE) == "auto" or table.visibility != "public"
    )
    return unasked and table.controls(defender.character)


async def start_attack(table: Table, strike: Strike[Sheet, Attack]) -> Posts:
    """Rolls an attack, and the defences that need no tap, and posts its card."""
    attacker, weapon, key = strike.attacker, _modified_attack(strike), table.new_key()
    targets = tuple(
        Target.of(
            each,
            scene=places.scene_of(table, each),
            location=harm.find_hit_location(table, each, strike.location or None),
            unaware=UNAWARE in strike.switches,
        )
        for each in strike.targets
    )
    table.log(labelled(attacker.name, describe_strike(weapon, targets)), attacker, *strike.targets)
    roll = replace(
        new_roll(table, attacker, weapon.test),
        circumstances=combat.attack_circumstances(weapon, await strike.bearing.spend(table)),
        part="active",
        home=(ATTACK.name, key),
        unattended=await is_copy(table, attacker),
    )
    thrown = await start_roll(table, roll)
    attack = RolledAttack(
        name=attacker.name,
        character=attacker.key,
        user=attacker.owner,
        weapon=weapon,
        roll=thrown.key,
        places=targets,
    )
    record = await table.add(ATTACK, attack, key=key)
    for defender in (await read_attack(table, record)).defenders:
        if _defends_at_once(table, defender):
            await roll_defence(table, record, defender)
    await advance_attack(table, record)
    return [Show(record)]


def _choose_targets(table: Table, state: AttackState, index: int | None) -> dict[int, Target]:
    nobody = say("Its scene has ended.") if state.lapsed else say("That needs no defence any more.")
    return places.choose(table, {d.index: d.target for d in state.awaited}, index, nobody)


@routes.DEFEND.handler
@routes.DEFEND_FROM_PROMPT.handler
async def defend(
    table: Table, record: Record[RolledAttack], index: int | None, attribute: Attribute | None
) -> Reply:
    state = await read_attack(table, record)
    chosen = _choose_targets(table, state, index)
    if places.is_for_others(table, chosen):
        names = {routes.DEFEND_FROM_PROMPT(record, at, None): t.name for at, t in chosen.items()}
        return places.ask_whom(say("Defend for whom?"), names)
    for defender in (state.defenders[at] for at in chosen):
        if state.final or not defender.can_defend:
            await roll_defence(table, record, defender, attribute, table.take_picks())
        else:
            table.log(
                say("{name} is ready to defend.", name=defender.target.name), defender.character
            )
            how = {"attribute": attribute, "picks": table.take_picks()}
            await update_target(table, record, defender.index, state="ready", **how)
    await advance_attack(table, record)
    return None


@routes.ASK_DEFENCE.handler
async def ask_defence(table: Table, record: Record[RolledAttack]) -> Reply:
    state = await read_attack(table, record)
    defender = state.defenders[min(_choose_targets(table, state, None))]
    return await ask_defence_attribute(table, state, defender)


@routes.RULE_ON_TARGET.handler
async def rule_on_target(
    table: Table, record: Record[RolledAttack], index: int, how: routes.Ruling
) -> None:
    """Applies a GM's ruling that a target is unaware, or is left out of the attack."""
    state = await read_attack(table, record)
    defender = state.defenders[index]
    await revert_targets(table, state, [defender])
    ruling = {"state": "skipped", "settlement": Settlement(())}
    if how == "unaware":
        ruling = {"state": "answered", "settlement": None}
    await update_target(table, record, index, defence="", unaware=how == "unaware", **ruling)
    if how == "unaware":
        said = say("A GM rules {name} unaware.", name=defender.target.name)
    else:
        said = say("A GM rules {name} left out.", name=defender.target.name)
    table.log(said, defender.character)
    await advance_attack(table, record)


@routes.IMPAIR_ON_ATTACK.handler
async def choose_impairment(
    table: Table,
    record: Record[RolledAttack],
    key: str,
    waiting: int,
    how: routes.HowMany,
    attribute: Attribute,
) -> None:
    character, lines = await impairments.apply_choice(
        table, record.key, key, waiting, how, attribute
    )
    await add_lines(table, record, character, lines)
