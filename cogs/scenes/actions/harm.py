"""The board's Harm button: its panel, and damage, healing and statuses for those picked."""

from bot.scenes import lifecycle, short_ids
from bot.scenes.lineup import read_lineup
from bot.scenes.record import is_copy
from bot.scenes.short_ids import ShortIds
from bot.scenes.verbs import Condition, Damage, Healing
from bot.table import Table
from bot.ui.card import Reply, reopen_on_refusal
from cogs.scenes import ready_circumstances, routes
from cogs.scenes.actions import circumstance_taps, targets, verbs
from cogs.scenes.cards import panels
from rules.errors import Refusal
from rules.text import say, straighten, whole_number


@routes.HARM.handler
async def _harm_button(table: Table) -> Reply:
    await lifecycle.live_scene(table)
    lineup = await read_lineup(table)
    if not lineup.present:
        raise Refusal("Nobody is in this scene yet. Tap Add.")
    return (
        panels.harm_target_prompt(lineup)
        if lineup.present[1:]
        else await _show_panel(table, short_ids.of_characters(lineup.present))
    )


@routes.HARM_PANEL.handler
async def _show_panel(table: Table, who: ShortIds) -> Reply:
    rules, characters = await targets.find_present(table, who)
    copies = any([await is_copy(table, character) for character in characters])
    offered = await ready_circumstances.offered_for(table, rules, characters)
    held = bool(await circumstance_taps.list_held(table, characters))
    return panels.harm_panel(rules, who, characters, offered, copies=copies, held=held)


@routes.DAMAGE.handler
async def _damage_picked(table: Table, who: ShortIds, points: int | None, **typed: str) -> Reply:
    rules, characters = await targets.find_present(table, who)
    if points is not None:
        return await verbs.apply_damage(table, rules, characters, Damage(points))
    form = panels.damage_form(rules, who)
    if not typed:
        return form
    with reopen_on_refusal(form, typed):
        text = straighten(typed["amount"])
        amount = whole_number(say("Damage"), text) if text.isdecimal() else None
        dice = text if amount is None else None
        attribute = typed.get("attribute", "").strip("-")
        how = (typed.get("type") or None, typed.get("location") or None, attribute or None)
        damage = Damage(amount, dice, *how)
        return await verbs.apply_damage(table, rules, characters, damage)


@routes.HEAL.handler
async def _heal_picked(table: Table, who: ShortIds, pool: str, points: int) -> Reply:
    return await verbs.apply_healing(
        table, *await targets.find_present(table, who), Healing(points, pool or None)
    )


@routes.STATUS.handler
async def _give_status(table: Table, who: ShortIds, status: str) -> Reply:
    return await verbs.apply_status(
        table, *await targets.find_present(table, who), Condition(status)
    )
