"""/character set and edit: changing a sheet by a line of stats, or in its form."""

from collections.abc import Callable
from functools import partial
from typing import Any

from bot import biographies, roster
from bot.reading.free_text import may_hold_notes
from bot.render.remarks import with_remarks
from bot.render.sheet_extras import Extra
from bot.roster import Character
from bot.scenes import combatants
from bot.scenes.rules import rules_of
from bot.sheets import SheetReading
from bot.table import Table
from bot.ui.card import Button, Card, Form, Posts, Reply, Show, reopen_on_refusal
from bot.ui.markup import private_card
from cogs.characters import routes
from cogs.characters.actions.creation import vet_sheet
from cogs.characters.lookup import load_character, sheet_type_of
from rules.errors import Refusal, Unknown
from rules.text import Text, Typed, clip, listing, say, tidy


def _has_stats(table: Table, character: Character, stats: str) -> bool:
    try:
        sheet_type_of(table, character).read_changes(character.value, stats, character.name)
    except Refusal as refusal:
        return not isinstance(refusal, Unknown)
    return True


async def _find_by_stats(table: Table, stats: str) -> Character:
    """Returns the active character or, if they lack those stats, one of a game that has them."""
    latest: Character = await roster.find(table, None, None)
    if _has_stats(table, latest, stats):
        return latest
    actives = [await roster.active(table, kind) for kind in table.registry.sheet_kinds]
    fitting = [each for each in actives if each and _has_stats(table, each, stats)]
    if len(fitting) > 1:
        names = listing(roster.by_label(table, fitting), "or")
        raise Refusal(
            "That could be for {names}. Give one of them in the name option.", names=names
        )
    return fitting[0] if fitting else latest


def _vetting(table: Table, character: Character) -> Callable[[Any], None]:
    sheets, npc = sheet_type_of(table, character), roster.is_npc(character)
    return partial(vet_sheet, table, sheets, character.value, npc)


async def set_stats(table: Table, stats: str, name: str | None) -> Reply:
    character = await (roster.find(table, None, name) if name else _find_by_stats(table, stats))
    table.hide_with(character)
    sheets, who = sheet_type_of(table, character), character.name
    try:
        read = sheets.read_changes(character.value, stats, who, vet=_vetting(table, character))
    except Refusal as refusal:
        raise Refusal("For {who}: {why}", who=who, why=refusal.text) from None
    # Pasted stats can hold the character's name, so they are forgotten with the character.
    typed = Typed(clip(tidy(stats), 300), character.key)
    logged = "" if may_hold_notes(stats) else say("{who}: set {stats}", who=who, stats=typed)
    return await _save_sheet(table, character, read, logged)


async def _save_sheet(
    table: Table, character: Character, read: SheetReading[Any], logged: Text = ""
) -> Posts:
    sheet, had = read.value, await biographies.find(table, character.key)
    if (
        await biographies.store(table, character.key, read.biography(had))
        or sheet != character.value
    ):
        table.log(logged or say("{who}: sheet edited", who=character.name), character)
    revised, lingers = await table.put(character, sheet), rules_of(table, character).lingers
    posts: list[Card | Show] = [Show(revised)]
    if not character.channel and sheet != character.value and lingers(sheet):
        if roster.is_npc(character):  # Joining would tell the table that they exist.
            posts.append(private_card(say("Rounds change nothing for them until /scene add.")))
        else:
            await combatants.save_in_scene(table, revised)
    return with_remarks(posts, read.remarks)


async def _revision(table: Table, character: Character) -> int:
    return max(character.rev, await biographies.revision(table, character.key))


async def _edit_form(table: Table, character: Character) -> Form:
    sheets = sheet_type_of(table, character)
    fields = sheets.whole_form(character.value, await biographies.find(table, character.key))
    route = routes.EDIT(sheets.game, character.key, await _revision(table, character))
    return Form(say("Edit {who}", who=character.name), route, fields)


routes.OPEN_FORM.handler(_edit_form)


async def open_form(table: Table, name: str | None) -> Reply:
    return await _edit_form(table, await roster.find_to_edit(table, None, name))


@routes.EDIT.handler
async def submit_edit(table: Table, game: str, key: str, rev: int, **typed: str) -> Reply:
    character = await load_character(table, game, key)
    with reopen_on_refusal(await _edit_form(table, character), typed):
        if rev != await _revision(table, character):
            raise Refusal(
                "{who} changed while the form was open. Check the current values "
                "with /character show, then send the form again to overwrite them.",
                who=character.name,
            )
        had, vet = await biographies.find(table, key), _vetting(table, character)
        sheets = sheet_type_of(table, character)
        read = sheets.read_form(character.value, typed, character.name, had, vet=vet)
        return await _save_sheet(table, character, read)


def _buttons(_table: Table, character: Character) -> list[Button]:
    return [
        Button(say("Edit"), routes.OPEN_FORM(character)),
        Button(say("Rename"), routes.RENAME(character)),
    ]


EXTRA = Extra("editing", buttons=_buttons)
