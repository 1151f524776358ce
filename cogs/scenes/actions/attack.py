"""/attack and the Attack button, up to the call of the game's `Attacks.resolve`.

Both find the attackers, and ask for whatever is missing with the prompts of `cards/attack`.
`_arm_and_resolve` then picks each attacker's weapon, and `_resolve_attacks` calls the game.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from bot import roster
from bot.render.remarks import with_remarks
from bot.roster import Character
from bot.scenes import buttons, combatants, gate, lifecycle, short_ids, story
from bot.scenes.attacks import TARGET_LIMIT, Attacks, Strike, Switch
from bot.scenes.rules import rules_of
from bot.scenes.short_ids import ShortIds
from bot.table import Table
from bot.ui.card import Card, Form, Posts, Reply, Show, reopen_on_refusal
from bot.ui.markup import private_card
from cogs.scenes import routes
from cogs.scenes.actions import turns
from cogs.scenes.actions.targets import Rules, find_game, find_targets, rank_games
from cogs.scenes.cards.attack import (
    ATTACKER_LIMIT,
    MENU_LIMIT,
    AttackPrompt,
    attacker_prompt,
    new_attack_form,
    strike_link,
    weapon_prompt,
)
from cogs.scenes.lineup import Lineup, read_lineup
from cogs.scenes.routes import NEW_WEAPON, Aim
from rules.errors import Refusal, within
from rules.remarks import read_with_remarks
from rules.text import Text, clean_name, fold, say, sentences, unfilled, unknown

LOCATION_LIMIT = 40


async def attack_command(
    table: Table, weapon: str | None, target: str | None, name: str | None, aim: Aim
) -> Reply:
    """Runs /attack, and asks on buttons for whatever was left out."""
    attackers, aim = await _find_attackers(table, name, target, weapon), _validate_aim(aim)
    first, attacks = attackers[0], _attacks_of(table, attackers[0])
    saved = list(attacks.saved(first.value))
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
        armed = [(attacker, written.value) for attacker in attackers]
        targets = await _find_typed_targets(table, first, target)
        return with_remarks(await _resolve_attacks(table, armed, aim, targets), written.remarks)
    if weapon:
        aim = aim._replace(weapon=short_ids.of_name(weapon[:200]))
    if not (target or name):
        return await _prompt_likeliest(table, attackers, aim)
    if not target:
        return await _prompt_or_attack(table, attackers, aim)
    targets, aim = await _find_typed_targets(table, first, target), aim._replace(named=True)
    if not weapon and len(saved) > 1 and not attackers[1:]:
        return weapon_prompt(first, aim, _weapon_labels(table, first), targets)
    return await _arm_and_resolve(table, attackers, aim, targets, {})


@buttons.ATTACK.handler
async def _attack_button(table: Table) -> Reply:
    playable = await turns.find_playable(table, await read_lineup(table))
    return await _prompt_likeliest(table, playable, Aim())


async def _prompt_likeliest(table: Table, playable: Sequence[Character], aim: Aim) -> Reply:
    """Starts the likeliest attacker's prompt, or asks a GM which player's PC is meant."""
    if playable[0].owner and not await _plays(table, playable[0]):
        return attacker_prompt(playable, aim)
    return await _prompt_or_attack(table, playable[:1], aim)


async def _plays(table: Table, character: Character) -> bool:
    """Whether a character is the member's own, or the one that they have chosen to play."""
    if character.owner == table.actor.user:
        return True
    active = await roster.active(table, character.kind)
    return bool(active and active.key == character.key)


async def _prompt_or_attack(table: Table, attackers: Sequence[Character], aim: Aim) -> Reply:
    """Shows the attack prompt, or attacks at once if it offers no choice."""
    prompt = await _build_prompt(table, attackers, aim)
    if prompt.has_one_answer:
        return await _arm_and_resolve(table, attackers, aim, prompt.foes, {})
    return prompt.card()


@routes.ATTACK_PROMPT.handler
async def _update_prompt(table: Table, aim: Aim, who: ShortIds) -> Reply:
    """Redraws the prompt with another attacker, weapon or switch."""
    return (await _build_prompt(table, await short_ids.resolve(table, who), aim)).card()


@routes.STRIKE.handler
async def _attack_picked(
    table: Table, who: ShortIds, aim: Aim, whom: ShortIds, **typed: str
) -> Reply:
    """Attacks the targets picked on the prompt, if they can still be attacked."""
    attackers = await short_ids.resolve(table, who)
    targets = await short_ids.resolve(table, whom)
    candidates = await _find_candidates(table, attackers)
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
    posts = await _arm_and_resolve(table, attackers, aim, targets, typed)
    if (
        isinstance(posts, Form)
        or aim.named
        or not (next_prompt := await _prompt_next_npc(table, attackers[0]))
    ):
        return posts
    # A prompt acts once, so the next NPC's must be a new message.
    return [*(posts or [private_card(table.summary[:6])]), next_prompt]


async def _arm_and_resolve(
    table: Table,
    attackers: Sequence[Character],
    aim: Aim,
    targets: Sequence[Character],
    typed: Mapping[str, str],
) -> Form | Posts:
    """Picks each attacker's weapon and attacks. Asks in a form if any of them has none."""
    weapons = [_chosen_weapon(table, attacker, aim)[1] for attacker in attackers]
    if aim.weapon != NEW_WEAPON and weapons[0] is not None:
        # Those who lack the first one's weapon use their own.
        usual = (_chosen_weapon(table, attacker, Aim())[1] for attacker in attackers)
        weapons = [
            own if picked is None else picked for picked, own in zip(weapons, usual, strict=True)
        ]
    if all(weapon is not None for weapon in weapons):
        return await _resolve_attacks(
            table, list(zip(attackers, weapons, strict=True)), aim, targets
        )
    attacks = _attacks_of(table, attackers[0])
    form = new_attack_form(attacks, strike_link(attackers, aim, targets))
    if not typed:
        return form
    with reopen_on_refusal(form, typed):
        written, armed = read_with_remarks(attacks.read, typed["attack"]), []
        for attacker, weapon in zip(attackers, weapons, strict=True):
            if weapon is None and typed.get("keep") != "no":
                attacker = await table.put(attacker, attacks.keep(attacker.value, written.value))
            armed.append((attacker, written.value if weapon is None else weapon))
        return with_remarks(await _resolve_attacks(table, armed, aim, targets), written.remarks)


async def _resolve_attacks(
    table: Table, armed: Sequence[tuple[Character, Any]], aim: Aim, targets: Sequence[Character]
) -> list[Card | Show]:
    """Brings everyone into the scene, and passes each strike to the game's `resolve`."""
    within(say("The number of targets"), len(targets), 1, TARGET_LIMIT)
    table.roll_as(aim.visibility)
    for attacker, _ in armed:
        await gate.require(table, "act", attacker)
        if any(target.key == attacker.key for target in targets):
            raise Refusal(
                "{name} cannot be their own target. For that, use /damage.", name=attacker.name
            )
    if table.visibility == "private" and any(t.owner and not table.controls(t) for t in targets):
        raise Refusal("Nobody else would know of a private attack. Use visibility gm to hide it.")
    posts: list[Card | Show] = []
    for attacker, weapon in armed:
        attacker = await combatants.save_in_scene(table, attacker)
        combatants.mark_acted(table, attacker)
        aimed_at = [await combatants.save_in_scene(table, target) for target in targets]
        await story.narrate_fight(table, attacker, aimed_at)
        strike = _build_strike(table, attacker, weapon, aim, aimed_at)
        try:
            posts += await _attacks_of(table, attacker).resolve(table, strike)
        except Refusal as refusal:
            if not table.faces or attacker.key == armed[0][0].key:
                raise
            # An earlier attacker's dice stand, and may be what stops this one.
            combatants.unmark_acted(table, attacker)
            held = say("{name} does not attack.", name=attacker.name)
            posts.append(private_card(sentences(held, refusal.text)))
    return posts


def _build_strike(
    table: Table, attacker: Character, weapon: Any, aim: Aim, targets: Sequence[Character]
) -> Strike[Any, Any]:
    offered = _offered_switches(table, attacker, weapon)
    on = frozenset(switch for bit, switch in offered.items() if aim.switches & bit)
    return Strike(attacker, weapon, targets, on, aim.modifier, aim.location)


async def _prompt_next_npc(table: Table, last: Character) -> Card | None:
    """Returns the prompt for the next NPC on that side, so a GM needs one tap for each."""
    if last.owner or table.visibility != "public":
        return None
    lineup = await read_lineup(table, rules_of(table, last))
    if lineup.scene.round_began == table.seq:
        return None
    side = lineup.scene.with_the_pcs(last)
    waiting = [c for c in lineup.yet_to_act if not c.owner and lineup.scene.with_the_pcs(c) == side]
    if not waiting or not (await _find_candidates(table, waiting[:1])).foes:
        return None
    return (await _build_prompt(table, waiting[:1], Aim())).card()


def _validate_aim(aim: Aim) -> Aim:
    """Checks the typed modifier and location, which have to fit in a button's link."""
    within(say("The modifier"), aim.modifier, -99, 99)
    location = aim.location and clean_name(aim.location, say("A location"), LOCATION_LIMIT)
    if ":" in location or "," in location:
        raise Refusal("Give one location, such as head.")
    return aim._replace(location=location)


async def suggest_weapons(table: Table, _typed: str, options: Mapping[str, Any]) -> Iterable[str]:
    """Suggests the saved attacks of the attacker that the options so far imply."""
    attacker, *_ = await _find_attackers(
        table, options.get("character"), options.get("target"), None
    )
    return _attacks_of(table, attacker).saved(attacker.value)


async def _find_attackers(
    table: Table, names: str | None, target: str | None, weapon: str | None
) -> list[Character]:
    """Returns the named characters, or the member's likeliest in the target's or weapon's game.

    With no target either, it returns all whom the member could mean, the likeliest first.
    """
    likely = await rank_games(table, lambda rules: rules.attacks is not None)
    if names:
        _, attackers = await find_targets(table, likely, names, "own")
        within(say("The number of attackers"), len(attackers), 1, ATTACKER_LIMIT)
        return attackers
    rules = None
    if target and not combatants.parse_group(target):
        first = (await roster.split_names(table, None, target, "known"))[0]
        rules = await find_game(table, likely, first, "known")
    elif weapon and not await lifecycle.live_game(table):
        rules = await _find_game_by_weapon(
            table, [await lifecycle.game_here(table), *likely], weapon
        )
    lineup = await read_lineup(table, rules)
    playable = await turns.find_playable(table, lineup)
    return [await _infer_attacker(table, lineup, playable, target)] if target else playable


async def _infer_attacker(
    table: Table, lineup: Lineup, playable: Sequence[Character], target: str
) -> Character:
    """Returns the member's own or chosen character, or else an NPC who is the targets' foe."""
    for character in playable:
        if await _plays(table, character):
            return character
        targets = await _find_typed_targets(table, character, target)
        side = lineup.scene.with_the_pcs(character)
        if not character.owner and any(lineup.scene.with_the_pcs(t) != side for t in targets):
            return character
    raise Refusal("Nobody of yours is standing against that target. Name who attacks in character.")


async def _find_game_by_weapon(table: Table, likely: Sequence[Rules], weapon: str) -> Rules | None:
    """Returns the first game in which the member's active character has that attack saved."""
    for rules in likely:
        character = await roster.active(table, rules.sheets.kind)
        saved = rules.attacks.saved(character.value) if character and rules.attacks else ()
        if fold(weapon[:200]) in map(fold, saved):
            return rules
    return None


async def _find_typed_targets(table: Table, attacker: Character, names: str) -> list[Character]:
    rules = rules_of(table, attacker)
    if group := combatants.parse_group(names):
        lineup = await read_lineup(table, rules)
        return [c for c in lineup.group(group) if c in lineup.standing and c.key != attacker.key]
    return await roster.find_many(table, rules.sheets.kind, names, "known")


@dataclass(frozen=True)
class _Candidates:
    """The targets offered on a prompt: the other side, and then anyone else who is standing."""

    lineup: Lineup
    foes: list[Character]
    others: list[Character]


async def _find_candidates(table: Table, attackers: Sequence[Character]) -> _Candidates:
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
        if not lineup.rules.down(c.value) and await combatants.is_free(table, c)
    ][: max(0, MENU_LIMIT - len(standing))]
    return (
        _Candidates(lineup, foes, absent + allies)
        if lineup.side(pcs=True)
        else _Candidates(lineup, foes + absent, allies)
    )


async def _build_prompt(table: Table, attackers: Sequence[Character], aim: Aim) -> AttackPrompt:
    await gate.require(table, "act", *attackers)
    first, found = attackers[0], await _find_candidates(table, attackers)
    if not found.foes and not found.others:
        raise Refusal(
            "There is nobody here to attack. Name a target in /attack, or have a GM add one."
        )
    attacks, (name, weapon) = _attacks_of(table, first), _chosen_weapon(table, first, aim)
    hints = {
        foe.key: await attacks.hint(table, _build_strike(table, first, weapon, aim, [foe]))
        for foe in found.foes
        if attacks.hint and name and not attackers[1:]
    }
    return AttackPrompt(
        attackers,
        aim,
        weapon=name,
        weapons=_weapon_labels(table, first),
        switches=_offered_switches(table, first, weapon),
        foes=found.foes,
        others=found.others,
        hints=hints,
        able=[character for character in found.lineup.standing if table.controls(character)],
        acted=found.lineup.acted,
    )


def _attacks_of(table: Table, attacker: Character) -> Attacks[Any, Any]:
    rules = rules_of(table, attacker)
    if rules.attacks is None:
        raise Refusal("{game} has no attacks. Use its own commands.", game=rules.sheets.title)
    return rules.attacks


def _weapon_labels(table: Table, attacker: Character) -> dict[str, Text]:
    """Returns what each saved attack is shown as, by name."""
    attacks = _attacks_of(table, attacker)
    return {name: attacks.shown(name) for name in attacks.saved(attacker.value)}


def _chosen_weapon(table: Table, attacker: Character, aim: Aim) -> tuple[str, Any]:
    """Returns the name and value of the picked or usual attack, or `("", None)`."""
    saved = _attacks_of(table, attacker).saved(attacker.value).items()
    return next(
        (each for each in saved if aim.weapon in ("", short_ids.of_name(each[0]))), ("", None)
    )


def _offered_switches(table: Table, attacker: Character, weapon: Any) -> dict[int, Switch]:
    """Returns the switches that this member may turn on for a weapon, keyed by their bits."""
    attacks = _attacks_of(table, attacker)
    return {
        1 << at: switch
        for at, switch in enumerate(attacks.switches)
        if (table.gm or not switch.gm_only) and (weapon is None or attacks.bears(weapon, switch))
    }
