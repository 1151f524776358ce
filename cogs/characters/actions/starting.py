"""The character's part of /play: who the member plays, and the ways to get a new character."""

from itertools import chain
from typing import Any

from bot import play
from bot.play import NextSteps, Seat, Section, back_button
from bot.render import hidden
from bot.roster import Character
from bot.scenes.record import is_copy
from bot.scenes.rules import rules_of
from bot.sheets import SheetType
from bot.table import Table
from bot.ui.card import Button, Card, Field, Form, Option, Reply, Row, reopen_on_refusal
from bot.ui.layout import MAX_OPTIONS
from bot.ui.markup import menu, private_card
from cogs.characters import routes
from cogs.characters.actions import builder, manage
from cogs.characters.actions.creation import add_as_typed, add_to_roster, seat_newcomer
from cogs.characters.lookup import sheet_type_of
from rules.biography import Biography
from rules.errors import Settled
from rules.stock import SPARE_NAMES
from rules.text import Text, fold, join, numbered, say


def _ways_to_start(sheets: SheetType[Any]) -> list[Button]:
    game = sheets.game
    return [
        *[Button(say("Ready-made"), routes.READY_MADE(game), "green")] * bool(sheets.ready_made),
        *[Button(say("Build"), routes.BUILD(game), "blue")] * bool(sheets.builder),
        Button(say("Paste"), routes.PASTE_ONE(game)),
    ]


def _describe_ways(sheets: SheetType[Any]) -> Text:
    return join(
        "\n",
        [
            say("**Ready-made** gives you one at once.") if sheets.ready_made else "",
            say("**Build** makes your own, from menus.") if sheets.builder else "",
            say("**Paste** reads one that you have already."),
        ],
    )


async def _describe_character(table: Table, character: Character) -> Text:
    rules = rules_of(table, character)
    playing = say("You are playing **{who}**.", who=character.name)
    if rules.standing is None:
        return playing
    standing = await rules.standing(table, character)
    pools = (join(" ", [name, pool]) for name, pool in standing.pools.items())
    return join("\n", [playing, join(" · ", [*pools, *standing.marks, *standing.conditions])])


async def _draw_next_steps(table: Table, seat: Seat) -> Section:
    sheets, character = seat.sheets, seat.character
    if sheets is None:
        return Section()
    another = Button(say("Characters"), routes.CHOOSE(sheets.game))
    if character is None and table.gm and not table.actor.outside_server:
        return Section([say("You are a GM here, and need no character.")], [another])
    if character is None:
        lack = say("You have no character yet.")
        return Section([lack, _describe_ways(sheets)], _ways_to_start(sheets))
    lines = [await _describe_character(table, character)]
    buttons = [Button(say("Sheet"), hidden.OPEN(character)), another]
    if (page := await builder.find_bookmark(table, character)) is not None:
        lines.append(say("You have not finished building them."))
        buttons.insert(0, Button(say("Resume"), routes.BUILDER_PAGE(character, page), "green"))
    return Section(lines, buttons)


NEXT_STEPS = NextSteps("character", _draw_next_steps, rank=10)


@routes.CHOOSE.handler
async def _choose(table: Table, game: str) -> Reply:
    sheets = table.registry.game(game)
    playable = [c for c in await table.all(sheets.kind) if table.controls(c)]
    playable = [c for c in playable if not await is_copy(table, c)]
    playable.sort(key=lambda c: (c.owner != table.actor.user, not c.owner, fold(c.name)))
    options = [Option(each.name, routes.USE(each)) for each in playable[: 2 * MAX_OPTIONS]]
    rows: list[Row] = [
        _ways_to_start(sheets),
        menu(say("Play another"), options),
        [back_button(game)],
    ]
    return private_card([say("For a new character:"), _describe_ways(sheets)], rows)


@routes.USE.handler
async def _use(table: Table, character: Character) -> Reply:
    await manage.play_as(table, character)
    return await play.PLAY.use(table, sheet_type_of(table, character).game)


async def _free_name(table: Table, sheets: SheetType[Any], wanted: str) -> str:
    taken = {fold(each.name) for each in await table.all(sheets.kind)}
    names = chain([wanted], SPARE_NAMES, numbered(wanted))
    return next(name for name in names if fold(name) not in taken)


@routes.READY_MADE.handler
async def _offer_ready_made(table: Table, game: str) -> Reply:
    sheets = table.registry.game(game)
    options = [
        Option(each.name, routes.TAKE(game, at), each.text)
        for at, each in enumerate(sheets.ready_made)
    ]
    return Card(
        say("Who will you play?"),
        fields=[(each.name, each.text) for each in sheets.ready_made],
        rows=[menu(say("Pick a character"), options), [back_button(game)]],
        heading=sheets.title,
        footer=say("Their sheet has Rename and Edit. Several players can pick the same one."),
        private=True,
    )


@routes.TAKE.handler
async def _take(table: Table, game: str, at: int) -> Reply:
    sheets = table.registry.game(game)
    if at not in range(len(sheets.ready_made)):
        raise Settled("That character is no longer on offer. Run /play again.")
    chosen = sheets.ready_made[at]
    name, sheet = await _free_name(table, sheets, chosen.name), sheets.create(chosen.stats)
    background = Biography(str(chosen.text))
    return await seat_newcomer(
        table, [await add_to_roster(table, sheets, name, sheet, False, background)]
    )


@routes.PASTE_ONE.handler
async def _paste(table: Table, game: str, **typed: str) -> Reply:
    sheets = table.registry.game(game)
    fields = (
        Field("name", say("Name"), required=True),
        Field("stats", say("Their stats, gear and background"), "", sheets.example, True, True),
    )
    form = Form(say("New {game} character", game=sheets.title), routes.PASTE_ONE(game), fields)
    if not typed:
        return form
    with reopen_on_refusal(form, typed):
        posts = await add_as_typed(table, sheets, typed["name"], typed["stats"], npc=False)
    return await seat_newcomer(table, posts)
