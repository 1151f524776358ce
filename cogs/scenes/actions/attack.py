"""From Attack, or /attack, to the moment that the game takes over."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot import roster
from bot.scenes import buttons, combatants, short_ids
from bot.scenes.attacks import TARGET_LIMIT
from bot.scenes.rules import rules_of
from bot.scenes.short_ids import Character, ShortIds
from bot.table import Table
from bot.ui.card import Card, Form, Reply, Show, reopen_on_refusal
from bot.ui.markup import private_card
from cogs.scenes import lineup, routes
from cogs.scenes.actions import aiming, attacking, turns
from cogs.scenes.cards import attack as cards
from cogs.scenes.routes import OTHER, Aim
from rules.errors import Refusal, within
from rules.text import clean_name, exact, fold

LOCATION_LIMIT = 40


@buttons.ATTACK.handler
async def _begin(table: Table) -> Reply:
    return await _ask(table, (await turns.able(table, await lineup.read(table)))[:1], Aim())


async def _ask(table: Table, attackers: Sequence[Character], aim: Aim) -> Reply:
    question = await aiming.question(table, attackers, aim)
    if question.needless:
        return await _launch(table, attackers, aim, question.foes, {})
    return question.card()


@routes.ATTACKERS.handler
async def _ask_again(table: Table, aim: Aim, who: ShortIds) -> Reply:
    return (await aiming.question(table, await short_ids.resolve(table, who), aim)).card()


@routes.STRIKE.handler
async def _at_picked(table: Table, who: ShortIds, aim: Aim, whom: ShortIds, **typed: str) -> Reply:
    attackers, targets = await short_ids.resolve(table, who), await short_ids.resolve(table, whom)
    marks = await aiming.marks(table, attackers)
    offered = {character.key for character in (*marks.foes, *marks.others)}
    for target in targets:
        known = roster.within_reach(table, target, "known")
        if target.key in offered or (aim.named and known):
            continue
        fell = target.channel == table.actor.channel
        what = "is down. /attack can still aim at them" if fell else "has left the scene"
        raise Refusal(f"{target.name if known else 'That target'} {what}. Nothing has changed.")
    posts = await _launch(table, attackers, aim, targets, typed)
    if (
        isinstance(posts, Form)
        or aim.named
        or not (further := await _next_npc(table, attackers[0]))
    ):
        return posts
    # Each question acts once, so the next must be a new message.
    return [*(posts or [private_card(table.summary[:6])]), further]


async def _next_npc(table: Table, last: Character) -> Card | None:
    """A GM goes down the line of NPCs with one tap each, on a question below the newest card."""
    if last.owner or table.visibility != "public":
        return None
    line = await lineup.read(table, rules_of(table, last))
    if line.scene.round_began == table.seq:
        return None
    side = line.scene.with_the_pcs(last)
    waiting = [c for c in line.yet_to_act if not c.owner and line.scene.with_the_pcs(c) == side]
    if not waiting or not (await aiming.marks(table, waiting[:1])).foes:
        return None
    return (await aiming.question(table, waiting[:1], Aim())).card()


async def _launch(
    table: Table,
    attackers: Sequence[Character],
    aim: Aim,
    targets: Sequence[Character],
    typed: Mapping[str, str],
) -> Form | list[Card | Show]:
    """Arm each attacker, asking in a form if any of them has no attack."""
    weapons = [aiming.held(table, attacker, aim)[1] for attacker in attackers]
    if aim.weapon != OTHER and weapons[0] is not None:
        # Those who lack the first one's weapon use their own.
        usual = (aiming.held(table, attacker, Aim())[1] for attacker in attackers)
        weapons = [
            own if picked is None else picked for picked, own in zip(weapons, usual, strict=True)
        ]
    if all(weapon is not None for weapon in weapons):
        return await _resolve(table, list(zip(attackers, weapons, strict=True)), aim, targets)
    attacks = aiming.attacks_of(table, attackers[0])
    form = cards.new_attack(attacks, cards.strike_link(attackers, aim, targets))
    if not typed:
        return form
    with reopen_on_refusal(form, typed):
        written, armed = attacks.read(typed["attack"]), []
        for attacker, weapon in zip(attackers, weapons, strict=True):
            if weapon is None and typed.get("keep") != "no":
                attacker = await table.put(attacker, attacks.keep(attacker.value, written))
            armed.append((attacker, written if weapon is None else weapon))
        return await _resolve(table, armed, aim, targets)


async def _resolve(
    table: Table, armed: Sequence[tuple[Character, Any]], aim: Aim, targets: Sequence[Character]
) -> list[Card | Show]:
    """Hand each attacker's strike to the game."""
    within("The number of targets", len(targets), 1, TARGET_LIMIT)
    table.roll_as(aim.visibility)
    posts: list[Card | Show] = []
    for attacker, weapon in armed:
        if any(target.key == attacker.key for target in targets):
            raise Refusal(f"{attacker.name} cannot be their own target. For that, use /damage.")
        attacker = await combatants.save_in_scene(table, attacker)
        combatants.mark_acted(table, attacker)
        aimed_at = [await combatants.save_in_scene(table, target) for target in targets]
        strike = aiming.strike(table, attacker, weapon, aim, aimed_at)
        posts += await aiming.attacks_of(table, attacker).resolve(table, strike)
    return posts


async def command(
    table: Table, weapon: str | None, target: str | None, name: str | None, aim: Aim
) -> Reply:
    """/attack. What is left out is asked on buttons."""
    attackers, aim = await attacking.meant(table, name, target, weapon), _checked(aim)
    first, attacks = attackers[0], aiming.attacks_of(table, attackers[0])
    saved = {name: short_ids.of_name(name) for name in attacks.saved(first.value)}
    if weapon and "(" in weapon and fold(weapon[:200]) not in map(fold, saved):
        if not target:
            raise Refusal("An attack that is written out needs its target too.")
        table.discreet |= roster.is_npc(first)
        armed = [(attacker, attacks.read(weapon)) for attacker in attackers]
        return await _resolve(table, armed, aim, await _targets(table, first, target))
    if weapon:
        advice = f"Write a new one out in full, such as: {attacks.example}"
        aim = aim._replace(weapon=exact("attack", weapon, saved, advice))
    if not target:
        return await _ask(table, attackers, aim)
    targets, aim = await _targets(table, first, target), aim._replace(named=True)
    if not weapon and len(saved) > 1 and not attackers[1:]:
        return cards.ask_weapon(first, aim, list(saved), targets)
    return await _launch(table, attackers, aim, targets, {})


def _checked(aim: Aim) -> Aim:
    """What was typed has to ride in a link."""
    within("The modifier", aim.modifier, -99, 99)
    location = aim.location and clean_name(aim.location, "A location", LOCATION_LIMIT)
    if ":" in location or "," in location:
        raise Refusal("Give one location, such as head.")
    return aim._replace(location=location)


async def _targets(table: Table, attacker: Character, names: str) -> list[Character]:
    rules = rules_of(table, attacker)
    if group := combatants.parse_group(names):
        line = await lineup.read(table, rules)
        return [c for c in line.group(group) if c in line.standing and c.key != attacker.key]
    return await roster.find_many(table, rules.sheets.kind, names, "known")
