"""/character set and edit: changing a sheet by a line of stats, or in its form."""

from typing import Any

from bot import roster
from bot.render.remarks import with_remarks
from bot.roster import Character
from bot.scenes import combatants
from bot.scenes.rules import rules_of
from bot.table import Table
from bot.ui.card import Form, Posts, Reply, Show, reopen_on_refusal
from bot.ui.markup import private_card
from cogs.characters import routes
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
    actives = [await roster.active(table, sheets.kind) for sheets in table.registry.sheets.values()]
    fitting = [each for each in actives if each and _has_stats(table, each, stats)]
    if len(fitting) > 1:
        names = listing(roster.by_label(table, fitting), "or")
        raise Refusal(
            "That could be for {names}. Give one of them in the name option.", names=names
        )
    return fitting[0] if fitting else latest


async def set_stats(table: Table, stats: str, name: str | None) -> Reply:
    character = await (roster.find(table, None, name) if name else _find_by_stats(table, stats))
    table.hide_with(character)
    sheets = sheet_type_of(table, character)
    try:
        changed = sheets.read_changes(character.value, stats, character.name)
    except Refusal as refusal:
        raise Refusal("For {who}: {why}", who=character.name, why=refusal.text) from None
    # Pasted stats can hold the character's name, so they are forgotten with the character.
    typed = Typed(clip(tidy(stats), 300), character.key)
    logged = say("{who}: set {stats}", who=character.name, stats=typed)
    return with_remarks(await _save_sheet(table, character, changed.value, logged), changed.remarks)


async def _save_sheet(table: Table, character: Character, sheet: Any, logged: Text) -> Show | Posts:
    sheets = sheet_type_of(table, character)
    sheets.vet(character.value, sheet, table.gm)
    if not roster.is_npc(character):
        sheets.vet_pc(sheet)
    if sheet != character.value:
        table.log(logged, character)
    revised, lingers = await table.put(character, sheet), rules_of(table, character).lingers
    if character.channel or sheet == character.value or not lingers(sheet):
        return Show(revised)
    if roster.is_npc(character):  # Joining would tell the table that they exist.
        idle = say("Rounds change nothing for them until /scene add.")
        return [Show(revised), private_card(idle)]
    return Show(await combatants.save_in_scene(table, revised))


def _edit_form(table: Table, character: Character) -> Form:
    sheets = sheet_type_of(table, character)
    route = routes.EDIT(sheets.game, character.key, character.rev)
    return Form(say("Edit {who}", who=character.name), route, sheets.form(character.value))


async def open_form(table: Table, name: str | None) -> Reply:
    return _edit_form(table, await roster.find_to_edit(table, None, name))


@routes.EDIT.handler
async def submit_edit(table: Table, game: str, key: str, rev: int, **typed: str) -> Reply:
    character = await load_character(table, game, key)
    with reopen_on_refusal(_edit_form(table, character), typed):
        if rev != character.rev:
            raise Refusal(
                "{who} changed while the form was open. Check the current values "
                "with /character show, then send the form again to overwrite them.",
                who=character.name,
            )
        read = sheet_type_of(table, character).read_form(
            character.value, typed.values(), character.name
        )
        logged = say("{who}: sheet edited", who=character.name)
        return with_remarks(await _save_sheet(table, character, read.value, logged), read.remarks)
