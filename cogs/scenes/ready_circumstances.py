"""The circumstances that can be given with a tap: those that this table has used, and stock."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bot.roster import Character
from bot.scenes import modifiers
from bot.scenes.circumstances import values
from bot.scenes.rules import SceneRules
from bot.store.cache import SERVER_KEY
from bot.store.records import keep, stored
from bot.table import Table
from rules.circumstances.values import Circumstance
from rules.text import say

REMEMBERED = 16
_IN_ANY_GAME = (
    Circumstance(say("Surrendered"), mark="out"),
    Circumstance(say("Fled"), mark="fled"),
)


@dataclass(frozen=True)
class Used:
    """Those that GMs have made up, by game, the latest first."""

    by_game: dict[str, tuple[Circumstance, ...]] = field(default_factory=dict)


USED = stored("circumstance.used", Used, forget=keep, bookkeeping=True)


def stock(rules: SceneRules[Any]) -> list[Circumstance]:
    effects, statuses = rules.effects, rules.verbs.words.get("status", ())
    ready = [*effects.stock, *([effects.in_cover()] if effects.cover else ()), *_IN_ANY_GAME]
    return [each for each in ready if each.id not in statuses]


async def _used(table: Table) -> Used:
    record = await table.get(USED, table.scoped(SERVER_KEY))
    return record.value if record else Used()


async def remember(table: Table, rules: SceneRules[Any], given: Circumstance) -> None:
    """Notes a GM's circumstance, unless it is just what they would be offered anyway."""
    given, used = replace(given, by_gm=False), await _used(table)
    if given.mark == "exempt" or given in await offered(table, rules):
        return
    others = (each for each in used.by_game.get(rules.key, ()) if each.id != given.id)
    latest = Used(used.by_game | {rules.key: (given, *others)[:REMEMBERED]})
    await table.put_or_add(USED, table.scoped(SERVER_KEY), latest, owner=0, channel=0)


async def offered(table: Table, rules: SceneRules[Any]) -> list[Circumstance]:
    """Returns the table's own, and then the stock ones that none of those stands in for.

    A player gets only stock, since the rest may tell of NPCs whom they have not met.
    """
    own = (await _used(table)).by_game.get(rules.key, ()) if table.gm else ()
    names = {each.id for each in own}
    return [*own, *(each for each in stock(rules) if each.id not in names)]


async def offered_for(
    table: Table, rules: SceneRules[Any], characters: Sequence[Character]
) -> list[Circumstance]:
    """Returns those for some characters or, with none, for the scene."""
    ready = await offered(table, rules)
    if not characters:
        return [each for each in ready if not (each.mark or each.is_cover)]
    if not table.gm:
        return [each for each in ready if not each.is_cover]  # That is a turn, under Act.
    around = [(await modifiers.in_effect(table, character))[1] for character in characters]
    bearing = dict.fromkeys(each for scene in around for each in values(scene) if each.effects)
    return [*(each.exemption(lasts) for each in bearing for lasts in ("scene", "lasting")), *ready]
