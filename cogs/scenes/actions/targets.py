"""Finds the characters that a shared command or button is aimed at, and their game."""

from collections.abc import Callable, Sequence
from typing import Any

from bot import roster
from bot.roster import Character
from bot.scenes import combatants, lifecycle, short_ids
from bot.scenes.combatants import ALL_NPCS, ALL_PCS
from bot.scenes.lineup import read_lineup
from bot.scenes.rules import SceneRules, all_rules, rules_of
from bot.scenes.short_ids import ShortIds
from bot.table import Table
from rules.errors import Refusal

Rules = SceneRules[Any]


async def rank_games(
    table: Table, fits: Callable[[Rules], bool] = lambda _rules: True
) -> list[Rules]:
    """Returns every game, the likeliest first: those that fit, the board's, and those offered."""
    live = await lifecycle.live_game(table)
    return sorted(
        all_rules(table),
        key=lambda r: (not fits(r), not live or r.key != live.key, not table.offers(r.key)),
    )


async def find_game(
    table: Table, likely: Sequence[Rules], name: str | None, reach: roster.Reach
) -> Rules | None:
    """Returns the first game that has a character of that name or, with no name, the member's."""
    for rules in likely:
        try:
            await roster.find(
                table, rules.sheets.kind, name, "visible" if reach == "own" else reach
            )
        except Refusal:
            continue
        return rules
    return None


async def find_targets(
    table: Table, likely: Sequence[Rules], names: str | None, reach: roster.Reach
) -> tuple[Rules, list[Character]]:
    """Returns the game and characters for a list of names or a group, or else the active one."""
    if group := combatants.parse_group(names):
        lineup = await read_lineup(table)
        if not (characters := lineup.group(group)):
            if group == ALL_PCS:
                raise Refusal("There is no PC in this scene.")
            raise Refusal("There is no NPC in this scene.")
        for character in characters if reach == "own" else ():
            table.require_control(character)
        return lineup.rules, characters
    first = (await roster.split_names(table, None, names, reach))[0] if names else None
    rules = await find_game(table, likely, first, reach) or likely[0]
    kind = rules.sheets.kind
    if names:
        return rules, await roster.find_many(table, kind, names, reach)
    return rules, [await roster.find(table, kind, None, reach)]


async def find_picked(table: Table, who: ShortIds) -> tuple[Rules, list[Character]]:
    """Returns the game and the characters that a link names, by short ids or as a group."""
    if who in ((ALL_PCS,), (ALL_NPCS,)):
        who = short_ids.of_characters((await read_lineup(table)).group(who[0]))
    characters = await short_ids.resolve(table, who)
    return rules_of(table, characters[0]), characters


def require_present(table: Table, characters: Sequence[Character]) -> None:
    for character in characters:
        if character.channel != table.actor.channel:
            raise Refusal("{name} is not in this scene.", name=character.name)


async def find_present(table: Table, who: ShortIds) -> tuple[Rules, list[Character]]:
    """Like `find_picked`, but refuses anyone who has left this scene."""
    rules, characters = await find_picked(table, who)
    require_present(table, characters)
    return rules, characters
