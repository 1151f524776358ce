"""Whom /attack takes as its attackers."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bot import roster
from bot.scenes import combatants, lifecycle
from bot.scenes.short_ids import Character
from bot.table import Table
from cogs.scenes import lineup
from cogs.scenes.actions import aiming, targets, turns
from cogs.scenes.cards import attack as cards
from rules.errors import within
from rules.text import fold


async def suggest_weapons(table: Table, _typed: str, options: Mapping[str, Any]) -> Iterable[str]:
    """Suggests the saved attacks of whoever /attack would take, with the options so far."""
    attacker, *_ = await meant(table, options.get("character"), options.get("target"), None)
    return aiming.attacks_of(table, attacker).saved(attacker.value)


async def meant(
    table: Table, names: str | None, target: str | None, weapon: str | None
) -> list[Character]:
    """Those named, or else the member's likeliest in the game of the target or the weapon."""
    likely = await targets.games(table, lambda rules: rules.attacks is not None)
    if names:
        _, attackers = await targets.named(table, likely, names, "own")
        within("The number of attackers", len(attackers), 1, cards.ATTACKER_LIMIT)
        return attackers
    rules = None
    if target and not combatants.parse_group(target):
        first = (await roster.split_names(table, None, target, "known"))[0]
        rules = await targets.game_of(table, likely, first, "known")
    elif weapon and not await lifecycle.live_game(table):
        rules = await _game_armed_with(table, [await lifecycle.game_here(table), *likely], weapon)
    return (await turns.able(table, await lineup.read(table, rules)))[:1]


async def _game_armed_with(
    table: Table, likely: Sequence[targets.Rules], weapon: str
) -> targets.Rules | None:
    """The first of the games in which the member's character has that attack saved."""
    for rules in likely:
        character = await roster.active(table, rules.sheets.kind)
        saved = rules.attacks.saved(character.value) if character and rules.attacks else ()
        if fold(weapon[:200]) in map(fold, saved):
            return rules
    return None
