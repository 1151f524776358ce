"""/character create: making a character from a line of stats, a form or dice."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from bot import biographies, roster
from bot.render.remarks import with_remarks
from bot.scenes import combatants, lifecycle
from bot.sheets import SheetType
from bot.table import Table
from bot.ui.card import Form, Posts, Reply, Show, reopen_on_refusal
from cogs.characters import routes
from rules.biography import BLANK, Biography
from rules.errors import Refusal
from rules.mistakes import all_mistakes, possible_mistake
from rules.text import clean_name, quote, say


async def create_character(
    table: Table, game: str, name: str, stats: str | Mapping[str, str] | None, npc: bool
) -> Reply:
    sheets = table.registry.game(game)
    if npc:
        table.require_gm(say("Only a GM can make an NPC."))
    if stats is not None:
        return await add_as_typed(table, sheets, name, stats, npc)
    name = await vet_name(table, sheets, name)
    if sheets.roll is None:
        return _new_form(sheets, name, npc)
    return await add_blank(table, sheets, name, npc)


async def vet_name(table: Table, sheets: SheetType[Any], typed: str) -> str:
    """Returns a tidy name for a new character, and refuses one that is taken."""
    if await roster.by_name(table, sheets.kind, name := clean_name(typed)):
        raise Refusal("The name {name} is taken here. Choose another.", name=quote(name))
    return name


async def add_as_typed(
    table: Table, sheets: SheetType[Any], name: str, stats: str | Mapping[str, str], npc: bool
) -> Posts:
    """Adds a character from typed stats. Returns their sheet, and any note on how it was read."""
    with all_mistakes():
        with possible_mistake():
            name = await vet_name(table, sheets, name)
        read = sheets.read(stats, name, npc=npc, vet=partial(vet_sheet, table, sheets, None, npc))
    shown = await add_to_roster(table, sheets, name, read.value, npc, read.biography())
    return with_remarks(shown, read.remarks)


async def add_blank(table: Table, sheets: SheetType[Any], name: str, npc: bool) -> Show:
    """Adds a character whose scores are rolled or, in a game that rolls none, at their defaults."""
    if sheets.roll is None:
        return await add_to_roster(table, sheets, name, sheets.create(""), npc)
    rolled = sheets.roll(table)
    shown = await add_to_roster(table, sheets, name, rolled.sheet, npc)
    table.summary += rolled.lines()
    return shown


def _new_form(sheets: SheetType[Any], name: str, npc: bool) -> Form:
    """Returns the form for a new character. A game that rolls its sheets asks only for a name."""
    fields = sheets.whole_form(None, name=name)
    title = say("New {game} character", game=sheets.title)
    return Form(title, routes.CREATE(sheets.game, npc), fields[:1] if sheets.roll else fields)


@routes.NEW.handler
async def _open_form(table: Table, game: str) -> Reply:
    return _new_form(table.registry.game(game), "", npc=False)


@routes.CREATE.handler
async def submit_new(table: Table, game: str, npc: bool, **typed: str) -> Reply:
    with reopen_on_refusal(_new_form(table.registry.game(game), "", npc), typed):
        stats = typed if typed.keys() - {"name"} else None
        return await create_character(table, game, typed["name"], stats, npc)


def vet_sheet(table: Table, sheets: SheetType[Any], old: Any, npc: bool, new: Any) -> None:
    """Refuses all that this member may not put on a sheet, or that a PC cannot have."""
    with all_mistakes():
        with possible_mistake():
            sheets.vet(old, new, table.gm)
        if not npc:
            sheets.vet_pc(new)


async def add_to_roster(
    table: Table,
    sheets: SheetType[Any],
    name: str,
    sheet: Any,
    npc: bool,
    biography: Biography = BLANK,
) -> Show:
    """Checks and stores a new character, and makes a PC the member's active one."""
    vet_sheet(table, sheets, None, npc, sheet)
    character = await roster.create(table, sheets.kind, name, sheet, npc=npc)
    await biographies.store(table, character.key, biography)
    who, game = character.name, sheets.title
    if npc:
        table.log(say("{who}: new {game} NPC", who=who, game=game), character)
    else:
        table.log(say("{who}: new {game} character", who=who, game=game), character)
        await roster.set_active(table, character)
    return Show(character)


async def seat_newcomer(table: Table, posts: Posts) -> Posts:
    """Brings the character whose sheet is posted into a scene of their game, if one is running."""
    character = next(post.record for post in posts if isinstance(post, Show))
    rules = await lifecycle.live_game(table)
    if character.channel or not rules or rules.sheets.kind is not character.kind:
        return posts
    try:
        joined = await combatants.join(table, [character])
    except Refusal:  # The scene is full, which is no reason to be left with no character.
        return posts
    table.log(combatants.describe_joining(joined), *joined)
    return [*posts, Show(await lifecycle.current_scene(table))]
