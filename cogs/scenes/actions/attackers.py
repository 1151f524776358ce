"""Finds who is attacking, where /attack leaves that to be worked out, and their typed targets."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bot import roster
from bot.roster import Character
from bot.scenes import combatants, lifecycle
from bot.scenes.lineup import Lineup, read_lineup
from bot.scenes.rules import rules_of
from bot.table import Table
from cogs.scenes.actions import turns
from cogs.scenes.actions.attack_prompt import weapon_labels
from cogs.scenes.actions.targets import Rules, find_game, find_targets, rank_games
from cogs.scenes.cards.attack import ATTACKER_LIMIT
from rules.errors import Refusal, within
from rules.text import Text, fold, in_english, say


async def plays(table: Table, character: Character) -> bool:
    """Whether a character is the member's own, or the one that they have chosen to play."""
    if character.owner == table.actor.user:
        return True
    active = await roster.active(table, character.kind)
    return bool(active and active.key == character.key)


async def suggest_weapons(table: Table, _typed: str, options: Mapping[str, Any]) -> Iterable[Text]:
    """Suggests the saved attacks of the attacker that the options so far imply."""
    attacker, *_ = await find_attackers(
        table, options.get("character"), options.get("target"), None
    )
    return weapon_labels(table, attacker).values()


async def find_attackers(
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
        if await plays(table, character):
            return character
        targets = await find_typed_targets(table, character, target)
        side = lineup.scene.with_the_pcs(character)
        if not character.owner and any(lineup.scene.with_the_pcs(t) != side for t in targets):
            return character
    raise Refusal("Nobody of yours is standing against that target. Name who attacks in character.")


async def _find_game_by_weapon(table: Table, likely: Sequence[Rules], weapon: str) -> Rules | None:
    """Returns the first game in which the member's active character has that attack saved."""
    for rules in likely:
        character = await roster.active(table, rules.sheets.kind)
        if character and rules.attacks:
            saved = weapon_labels(table, character)
            if fold(in_english(weapon[:200], saved)) in map(fold, saved):
                return rules
    return None


async def find_typed_targets(table: Table, attacker: Character, names: str) -> list[Character]:
    rules = rules_of(table, attacker)
    if group := combatants.parse_group(names):
        lineup = await read_lineup(table, rules)
        return [c for c in lineup.group(group) if c in lineup.standing and c.key != attacker.key]
    return await roster.find_many(table, rules.sheets.kind, names, "known")
