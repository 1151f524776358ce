"""/attack and the Attack button, up to the call of the game's `Attacks.resolve`.

Both find the `attackers`, and ask for whatever is missing with `attack_prompt`.
`_arm_and_resolve` then picks each attacker's weapon, and `_resolve_attacks` calls the game.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import TypeAdapter

from bot import roster
from bot.render.remarks import with_remarks
from bot.roster import Character
from bot.scenes import buttons, combatants, gate, picks, short_ids, story
from bot.scenes.attacks import TARGET_LIMIT
from bot.scenes.lineup import read_lineup
from bot.scenes.short_ids import ShortIds
from bot.table import Table
from bot.ui.card import Card, Form, Posts, Reply, Show, reopen_on_refusal
from bot.ui.markup import private_card
from cogs.scenes import routes
from cogs.scenes.actions import turns
from cogs.scenes.actions.attack_prompt import (
    FIGHT_OVER,
    attacks_of,
    build_prompt,
    build_strike,
    chosen_weapon,
    find_candidates,
    prompt_next_npc,
    weapon_labels,
)
from cogs.scenes.actions.attackers import find_attackers, find_typed_targets, plays
from cogs.scenes.cards.attack import (
    attacker_prompt,
    new_attack_form,
    strike_link,
    weapon_prompt,
)
from cogs.scenes.cards.pairing import Pairing, pairing_card
from cogs.scenes.routes import NEW_WEAPON, Aim
from rules.errors import Refusal, within
from rules.remarks import read_with_remarks
from rules.text import clean_name, fold, in_english, listing, say, sentences, unfilled, unknown

LOCATION_LIMIT = 40
# Each attacker, with their targets.
Volley = Sequence[tuple[Character, Sequence[Character]]]
_PAIRING = TypeAdapter(Pairing)


async def attack_command(
    table: Table, weapon: str | None, target: str | None, name: str | None, aim: Aim
) -> Reply:
    """Runs /attack, and asks on buttons for whatever was left out."""
    attackers, aim = await find_attackers(table, name, target, weapon), _validate_aim(aim)
    first, attacks = attackers[0], attacks_of(table, attackers[0])
    saved = weapon_labels(table, first)
    weapon = weapon and in_english(weapon, saved)
    if weapon and fold(weapon[:200]) not in map(fold, saved):
        if "(" not in weapon:
            advice = say("Write a new one out in full, such as: {example}", example=attacks.example)
            raise unknown(
                unfilled("There is no attack called {name}."), weapon, saved, advice, attacks.shown
            )
        if not target:
            raise Refusal("An attack that is written out needs its target too.")
        table.discreet |= roster.is_npc(first)
        written = read_with_remarks(attacks.read, weapon)
        targets = await find_typed_targets(table, first, target)
        volley, weapons = [(each, targets) for each in attackers], [written.value] * len(attackers)
        return with_remarks(await _resolve_attacks(table, volley, weapons, aim), written.remarks)
    if weapon:
        aim = aim._replace(weapon=short_ids.of_name(weapon[:200]))
    if not (target or name):
        asked = await _ask_which_pc(table, attackers, aim)
        return asked or await _prompt_or_attack(table, attackers[:1], aim)
    if not target:
        return await _prompt_or_attack(table, attackers, aim)
    targets, aim = await find_typed_targets(table, first, target), aim._replace(named=True)
    if not weapon and len(saved) > 1 and not attackers[1:]:
        return weapon_prompt(first, aim, saved, targets)
    return await _arm_and_resolve(table, [(each, targets) for each in attackers], aim, {})


@buttons.ATTACK.handler
async def _attack_button(table: Table) -> Reply:
    playable = await turns.find_playable(table, await read_lineup(table))
    if asked := await _ask_which_pc(table, playable, Aim()):
        return asked
    return (await build_prompt(table, playable[:1], Aim())).card()


async def _ask_which_pc(table: Table, playable: Sequence[Character], aim: Aim) -> Card | None:
    """Asks a GM which player's PC is meant, if they have nobody of their own to attack with."""
    if not playable[0].owner or await plays(table, playable[0]):
        return None
    if (await read_lineup(table)).over:
        raise Refusal(FIGHT_OVER)
    return attacker_prompt(playable, aim)


async def _prompt_or_attack(table: Table, attackers: Sequence[Character], aim: Aim) -> Reply:
    """Shows the attack prompt, or attacks at once if it offers no choice."""
    prompt = await build_prompt(table, attackers, aim)
    if prompt.has_one_answer:
        return await _arm_and_resolve(table, [(each, prompt.foes) for each in attackers], aim, {})
    return prompt.card()


async def _find_picked_targets(
    table: Table, attackers: Sequence[Character], aim: Aim, whom: ShortIds
) -> list[Character]:
    """Returns the targets picked on the prompt, if they can still be attacked."""
    targets = await short_ids.resolve(table, whom)
    candidates = await find_candidates(table, attackers)
    offered = {character.key for character in (*candidates.foes, *candidates.others)}
    for target in targets:
        known = roster.within_reach(table, target, "known")
        if target.key in offered or (aim.named and known):
            continue
        name = target.name if known else say("That target")
        if target.channel != table.actor.channel:
            raise Refusal("{name} has left the scene. Nothing has changed.", name=name)
        raise Refusal(
            "{name} is down. /attack can still aim at them. Nothing has changed.", name=name
        )
    return targets


@routes.STRIKE.handler
async def _attack_picked(
    table: Table, who: ShortIds, aim: Aim, whom: ShortIds, **typed: str
) -> Reply:
    attackers = await short_ids.resolve(table, who)
    targets = await _find_picked_targets(table, attackers, aim, whom)
    if aim.paired and targets[1:]:
        in_turn = tuple(at % len(targets) for at in range(len(attackers)))
        return await _ask_pairs(table, who, Pairing(aim, short_ids.of_characters(targets), in_turn))
    return await _attack_and_go_on(table, [(each, targets) for each in attackers], aim, typed)


async def _ask_pairs(table: Table, who: ShortIds, pairing: Pairing) -> Card:
    attackers = await short_ids.resolve(table, who)
    targets = await short_ids.resolve(table, pairing.whom)
    token = await picks.save_draft(table, _PAIRING, pairing)
    return pairing_card(who, token, pairing, attackers, targets)


@routes.PAIR.handler
async def _change_pairs(table: Table, who: ShortIds, token: str, changes: tuple[int, ...]) -> Reply:
    pairing = await picks.read_draft(table, _PAIRING, token)
    return await _ask_pairs(table, who, pairing.changed(changes))


@routes.STRIKE_PAIRED.handler
async def _attack_in_pairs(
    table: Table, who: ShortIds, token: str, paired: bool, **typed: str
) -> Reply:
    pairing = await picks.read_draft(table, _PAIRING, token)
    attackers = await short_ids.resolve(table, who)
    targets = await _find_picked_targets(table, attackers, pairing.aim, pairing.whom)
    pairs = zip(attackers, pairing.at, strict=True)
    volley = [(each, [targets[at]] if paired else targets) for each, at in pairs]
    link = routes.STRIKE_PAIRED(who, token, paired)
    return await _attack_and_go_on(table, volley, pairing.aim, typed, link)


async def _attack_and_go_on(
    table: Table, volley: Volley, aim: Aim, typed: Mapping[str, str], link: str = ""
) -> Reply:
    """Attacks, and then asks a GM about the next NPC."""
    posts = await _arm_and_resolve(table, volley, aim, typed, link)
    if isinstance(posts, Form) or aim.named:
        return posts
    if not (next_prompt := await prompt_next_npc(table, volley[0][0])):
        return posts
    # A prompt acts once, so the next NPC's must be a new message.
    return [*(posts or [private_card(say("Done."), tone="muted")]), next_prompt]


async def _arm_and_resolve(
    table: Table, volley: Volley, aim: Aim, typed: Mapping[str, str], link: str = ""
) -> Form | Posts:
    """Picks each attacker's weapon and attacks. Asks in a form if any of them has none.

    That form is sent to `link`, which is only needed if they have different targets.
    """
    attackers = [attacker for attacker, _ in volley]
    weapons = [chosen_weapon(table, attacker, aim)[1] for attacker in attackers]
    if aim.weapon != NEW_WEAPON and weapons[0] is not None:
        # Those who lack the first one's weapon use their own.
        usual = (chosen_weapon(table, attacker, Aim())[1] for attacker in attackers)
        weapons = [
            own if picked is None else picked for picked, own in zip(weapons, usual, strict=True)
        ]
    if all(weapon is not None for weapon in weapons):
        return await _resolve_attacks(table, volley, weapons, aim)
    attacks = attacks_of(table, attackers[0])
    form = new_attack_form(attacks, link or strike_link(attackers, aim, volley[0][1]))
    if not typed:
        return form
    with reopen_on_refusal(form, typed):
        written = read_with_remarks(attacks.read, typed["attack"])
        for attacker, weapon in zip(attackers, weapons, strict=True):
            if weapon is None and typed.get("keep") != "no":
                await table.put(attacker, attacks.keep(attacker.value, written.value))
        weapons = [written.value if weapon is None else weapon for weapon in weapons]
        return with_remarks(await _resolve_attacks(table, volley, weapons, aim), written.remarks)


async def _resolve_attacks(
    table: Table, volley: Volley, weapons: Sequence[Any], aim: Aim
) -> list[Card | Show]:
    """Brings everyone into the scene, and passes each strike to the game's `resolve`."""
    table.roll_as(aim.visibility)
    table.take_picks()
    for attacker, targets in volley:
        within(say("The number of targets"), len(targets), 1, TARGET_LIMIT)
        await gate.require(table, "act", attacker)
        if any(target.key == attacker.key for target in targets):
            raise Refusal(
                "{name} cannot be their own target. For that, use /damage.", name=attacker.name
            )
        if table.visibility == "private" and any(
            t.owner and not table.controls(t) for t in targets
        ):
            raise Refusal(
                "Nobody else would know of a private attack. Use visibility gm to hide it."
            )
    if volley[1:]:  # The first line names the action, as in /undo.
        table.summary.insert(0, say("Attacks by {who}", who=listing(who.name for who, _ in volley)))
    posts: list[Card | Show] = []
    for (attacker, targets), weapon in zip(volley, weapons, strict=True):
        attacker = await combatants.save_in_scene(table, attacker)
        combatants.mark_acted(table, attacker)
        aimed_at = [await combatants.save_in_scene(table, target) for target in targets]
        await story.narrate_fight(table, attacker, aimed_at)
        strike = await build_strike(table, attacker, weapon, aim, aimed_at)
        try:
            posts += await attacks_of(table, attacker).resolve(table, strike)
        except Refusal as refusal:
            if not table.faces or attacker.key == volley[0][0].key:
                raise
            # An earlier attacker's dice stand, and may be what stops this one.
            combatants.unmark_acted(table, attacker)
            held = say("{name} does not attack.", name=attacker.name)
            posts.append(private_card(sentences(held, refusal.text)))
    return posts


def _validate_aim(aim: Aim) -> Aim:
    """Checks the typed modifier and location, which have to fit in a button's link."""
    within(say("The modifier"), aim.modifier, -99, 99)
    location = aim.location and clean_name(aim.location, say("A location"), LOCATION_LIMIT)
    if ":" in location or "," in location:
        raise Refusal("Give one location, such as head.")
    return aim._replace(location=location)
