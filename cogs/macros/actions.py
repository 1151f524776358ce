"""Saving, rolling, listing and deleting macros."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from bot import roster
from bot.macros import MacroSort
from bot.table import Table
from bot.ui.card import Button, Card, Reply
from bot.ui.markup import bold, menu, plain, private_card
from bot.ui.paging import paged
from cogs.macros import parsing, records, routes
from cogs.macros.records import Holder, Macro
from rules.errors import Refusal
from rules.text import fold, listing, quote, unknown

_MENU_LIMIT = 75


async def _ranks_to_search(table: Table, character: str | None) -> list[list[Holder]]:
    return (
        [[await records.holder_by_name(table, character)]]
        if character
        else await records.holder_ranks(table)
    )


async def _macros_in(table: Table, *ranks: list[Holder]) -> list[tuple[Holder, Macro]]:
    holders = (holder for rank in ranks for holder in rank)
    return [
        (holder, macro) for holder in holders for macro in await records.load_macros(table, holder)
    ]


async def suggest_names(table: Table, _typed: str, options: Mapping[str, Any]) -> list[str]:
    held = await _macros_in(table, *await _ranks_to_search(table, options.get("character")))
    return [macro.name for _, macro in held]


async def suggest_holders(table: Table, typed: str, options: Mapping[str, Any]) -> list[str]:
    return [records.ME, *await roster.Names(None)(table, typed, options)]


async def _find_macro(table: Table, name: str, character: str | None) -> tuple[Holder, Macro]:
    wanted, seen_names = fold(name[:200]), []
    for rank in await _ranks_to_search(table, character):
        held = await _macros_in(table, rank)
        found = [(holder, macro) for holder, macro in held if fold(macro.name) == wanted]
        if found[1:]:
            owners = listing((records.possessive(holder) for holder, _ in found[:5]), "or")
            raise Refusal(f"{quote(name)} could be {owners}. Name one in the character option.")
        if found:
            return found[0]
        seen_names += [macro.name for _, macro in held]
    raise unknown("macro", name, seen_names, "See /macro list, or name its character.")


async def _replace_macro(table: Table, holder: Holder, name: str, *new: Macro) -> bool:
    """Replaces the macro of that name, or with no `new` deletes it. Returns whether it existed."""
    if holder:
        table.hide_with(holder)
    else:
        table.roll_as("private")
    before = await records.load_macros(table, holder)
    others = tuple(macro for macro in before if fold(macro.name) != fold(name))
    await records.save_macros(table, holder, (*others, *new))
    if table.changes:
        what = "saved" if new else "deleted"
        table.log(f"{holder.name if holder else table.actor.name}: macro {name} {what}", holder)
    return others != before


async def save_macro(table: Table, name: str, text: str, character: str | None) -> Reply:
    name = records.clean_macro_name(name)
    likely = (
        [await records.holder_by_name(table, character)]
        if character
        else [*await records.active_characters(table), None]
    )
    holder, sort, roll = parsing.parse_macro(table, text, likely)
    macro = Macro(name, sort.key, roll)
    replaced = await _replace_macro(table, holder, name, macro)
    lines = [f"{name} is saved among {records.possessive(holder)} macros, as {sort.noun}: {roll}"]
    lines += ["It replaces the one of that name. /undo brings that back."] * replaced
    return private_card(lines, [[Button("Roll", routes.roll_option(holder, macro).value, "blue")]])


async def delete_macro(table: Table, name: str, character: str | None) -> Reply:
    holder, macro = await _find_macro(table, name, character)
    await _replace_macro(table, holder, macro.name)
    return private_card(
        f"{macro.name} is deleted from {records.possessive(holder)} macros. /undo restores it."
    )


async def roll_macro(table: Table, name: str, character: str | None) -> Reply:
    return await _roll(table, *await _find_macro(table, name, character))


@routes.ROLL.handler
async def _roll_picked(table: Table, key: str, tag: str) -> Reply:
    holder = await records.holder_by_key(table, key)
    for macro in await records.load_macros(table, holder):
        if macro.tag == tag:
            return await _roll(table, holder, macro)
    raise Refusal("That macro has been deleted. See /macro list.")


async def _roll(table: Table, holder: Holder, macro: Macro) -> Reply:
    sort = table.registry.of(MacroSort).get(macro.sort)
    if sort is None or not parsing.can_roll(sort, holder):
        raise Refusal(f"{macro.name} is for a game that this bot is not running.")
    # Even the name of an NPC's macro is secret, so it is on neither the card nor the command.
    secret = roster.is_npc(holder)
    table.discreet |= secret
    return await sort.roll(table, macro.roll, holder, "" if secret else macro.name)


async def list_macros(table: Table, character: str | None) -> Reply:
    if not character:
        return await _show_page(table, "", 0)
    holder = await records.holder_by_name(table, character)
    return await _show_page(table, holder.key if holder else records.ME, 0)


@routes.LIST.handler
async def _show_page(table: Table, key: str, page: int) -> Reply:
    ranks = (
        [[await records.holder_by_key(table, key)]] if key else await records.holder_ranks(table)
    )
    held = [(h.name if h else "Yours", h, macro) for h, macro in await _macros_in(table, *ranks)]
    lines = [f"{bold(macro.name)} · {plain(macro.roll)} · {plain(who)}" for who, _, macro in held]
    options = [routes.roll_option(h, macro, f"{who} · {macro.roll}") for who, h, macro in held]
    card = Card(
        "Macros",
        lines or ["None yet. Make one with `/macro save`."],
        rows=[menu("Roll a macro", options[:_MENU_LIMIT])],
        private=True,
    )
    return paged(card, page, partial(routes.LIST, key))
