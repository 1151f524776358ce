"""Saving, rolling, listing and deleting macros."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from bot import roster
from bot.macros import MacroSort
from bot.table import Table
from bot.ui.card import Button, Card, Option, Reply
from bot.ui.markup import bold, menu, private_card
from bot.ui.paging import paged
from cogs.macros import parsing, records, routes
from cogs.macros.records import Holder, Macro
from rules.errors import Refusal
from rules.text import fold, join, listing, quote, say, unfilled, unknown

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
            whose = (say("{who}'s", who=h.name) if h else say("your own") for h, _ in found[:5])
            raise Refusal(
                "{name} could be {whose}. Name one in the character option.",
                name=quote(name),
                whose=listing(whose, "or"),
            )
        if found:
            return found[0]
        seen_names += [macro.name for _, macro in held]
    raise unknown(
        unfilled("There is no macro called {name}."),
        name,
        seen_names,
        say("See /macro list, or name its character."),
    )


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
        who, name = (
            holder.name if holder else table.actor.name,
            records.as_note(table, holder, name),
        )
        saved = say("{who}: macro {name} saved", who=who, name=name)
        table.log(saved if new else say("{who}: macro {name} deleted", who=who, name=name), holder)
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
    if holder:
        saved = say(
            "{name} is saved among {who}'s macros, as {sort}: {roll}",
            name=name,
            who=holder.name,
            sort=sort.noun,
            roll=sort.shown(roll),
        )
    else:
        saved = say(
            "{name} is saved among your own macros, as {sort}: {roll}",
            name=name,
            sort=sort.noun,
            roll=sort.shown(roll),
        )
    lines = [saved, *[say("It replaces the one of that name. /undo brings that back.")] * replaced]
    button = Button(say("Roll"), routes.roll_link(holder, macro), "blue")
    return private_card(lines, [[button]])


async def delete_macro(table: Table, name: str, character: str | None) -> Reply:
    holder, macro = await _find_macro(table, name, character)
    await _replace_macro(table, holder, macro.name)
    return private_card(
        say(
            "{name} is deleted from {who}'s macros. /undo restores it.",
            name=macro.name,
            who=holder.name,
        )
        if holder
        else say("{name} is deleted from your own macros. /undo restores it.", name=macro.name)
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
        raise Refusal("{name} is for a game that this bot is not running.", name=macro.name)
    # Even the name of an NPC's macro is secret, so it is on neither the card nor the command.
    secret = roster.is_npc(holder)
    table.discreet |= secret
    note = "" if secret else records.as_note(table, holder, macro.name)
    return await sort.roll(table, macro.roll, holder, note)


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
    lines, options = [], []
    for holder, macro in await _macros_in(table, *ranks):
        who = holder.name if holder else say("Yours")
        roll = records.describe_roll(table, macro)
        lines.append(join(" · ", [bold(macro.name), roll, who]))
        options.append(
            Option(macro.name, routes.roll_link(holder, macro), join(" · ", [who, roll]))
        )
    card = Card(
        say("Macros"),
        lines or [say("None yet. Make one with `/macro save`.")],
        rows=[menu(say("Roll a macro"), options[:_MENU_LIMIT])],
        private=True,
    )
    return paged(card, page, partial(routes.LIST, key))
