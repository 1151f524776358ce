"""/ladder: a server's own ladders, beside the stock ones. Only GMs see inside any of them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot import roster
from bot.reading import markdown
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Card, Field, Form, Reply, reopen_on_refusal
from bot.ui.markup import bold, private_card
from bot.ui.paging import paged
from cogs.rundown import routes
from cogs.rundown.cards import ladder_cards
from cogs.rundown.records import LADDER
from rules.errors import Refusal
from rules.mistakes import all_mistakes, possible_mistake
from rules.rundown.ladder import Ladder, Terrain, parse_ladder
from rules.rundown.ladder_text import ladder_name, ladder_text
from rules.rundown.stock_ladders import BY_TERRAIN, STOCK
from rules.text import Text, clean_name, exact, fold, in_english, join, quote, say, unfilled

_SEE_LIST = say("See /ladder list.")
_NO_SUCH_LADDER = unfilled("There is no ladder called {name}.")


async def _usable_ladders(table: Table) -> dict[str, Ladder]:
    saved = await table.all(LADDER) if table.gm else []
    return {record.name: record.value for record in saved} | STOCK


async def suggest_names(table: Table, _typed: str, _options: Mapping[str, Any]) -> list[Text]:
    return list(map(ladder_name, await _usable_ladders(table)))


async def choose_ladder(
    table: Table, name: str | None, terrain: Terrain, last: Ladder | None
) -> Ladder:
    """Returns the ladder named, or else a stock one for the terrain that was not used last."""
    if name:
        advice = _SEE_LIST if table.gm else say("Saved ladders need a GM.")
        return exact(_NO_SUCH_LADDER, name, await _usable_ladders(table), advice, ladder_name)
    return next(ladder for ladder in BY_TERRAIN[terrain].values() if ladder != last)


async def _find_saved(table: Table, name: str) -> Record[Ladder] | None:
    """Returns the saved ladder with that name, if any. Refuses a stock ladder's name."""
    if fold(in_english(name[:200], {n: ladder_name(n) for n in STOCK})) in map(fold, STOCK):
        raise Refusal(
            "{name} comes with the bot, and stays as it is. Use another name.", name=quote(name)
        )
    return await roster.by_name(table, LADDER, name)


def _ladder_form(name: str, old: Record[Ladder] | None) -> Form:
    """Returns the form for a ladder. Its id names the one version that it may replace."""
    fields = (
        Field("name", say("Name"), name, required=True),
        ladder_cards.rungs_field(old.value if old else None),
    )
    return Form(say("Obstacle ladder"), routes.SAVE_LADDER(_version(old)), fields)


def _version(old: Record[Ladder] | None) -> str:
    return f"{old.key}.{old.rev}" if old else ""


async def save_ladder(table: Table, name: str | None, rungs: str | None) -> Reply:
    if rungs is None:
        return _ladder_form(
            name or "", await _find_saved(table, clean_name(name)) if name else None
        )
    return await _parse_and_save(table, "", {"name": name or "", "rungs": rungs})


@routes.SAVE_LADDER.handler
async def submit_form(table: Table, replacing: str = "", **typed: str) -> Reply:
    return await _parse_and_save(table, replacing, typed)


async def _parse_and_save(table: Table, replacing: str, typed: Mapping[str, str]) -> Reply:
    again = replace(_ladder_form("", None), id=routes.SAVE_LADDER(replacing))
    with reopen_on_refusal(again, typed):
        old = None
        with all_mistakes():
            with possible_mistake():
                old = await _find_saved(table, name := clean_name(typed["name"]))
            shown = table.words(ladder_text(old.value)) if old else ""
            ladder = parse_ladder(markdown.strip_rows(typed["rungs"], shown))
        if old is None:
            await table.add(LADDER, ladder, owner=0, channel=0, name=name)
    if old and old.value != ladder and replacing != _version(old):
        with reopen_on_refusal(_ladder_form("", old), typed):
            raise Refusal(
                "A ladder called {name} is saved already, with other rungs. Press Fix "
                "it, and then change the name, or send the form as it is to replace that ladder.",
                name=quote(old.name),
            )
    if old:
        table.hide_with(old)
        await table.put(old, ladder)
        table.log(say("Ladder changed: {name}", name=name))
        return ladder_cards.draw_ladder(say("Changed: {name}", name=name), ladder)
    table.log(say("Ladder saved: {name}", name=name))
    return ladder_cards.draw_ladder(say("Saved: {name}", name=name), ladder)


@routes.LIST_LADDERS.handler
async def list_ladders(table: Table, page: int) -> Reply:
    saved = await table.all(LADDER) if table.gm else []
    listed = (
        *((record.name, say("saved here")) for record in saved),
        *((name, terrain.text) for terrain, each in BY_TERRAIN.items() for name in each),
        ("blank", say("no Tolls or Tilts")),
    )
    lines = [join(" · ", [bold(ladder_name(name)), about]) for name, about in listed]
    card = Card(say("Ladders"), lines, private=True)
    return paged(card, page, routes.LIST_LADDERS)


async def show_ladder(table: Table, name: str) -> Reply:
    usable = {called: (called, ladder) for called, ladder in (await _usable_ladders(table)).items()}
    called, ladder = exact(_NO_SUCH_LADDER, name, usable, _SEE_LIST, ladder_name)
    return ladder_cards.draw_ladder(ladder_name(called), ladder)


async def delete_ladder(table: Table, name: str) -> Reply:
    await _find_saved(table, name)
    record = exact(_NO_SUCH_LADDER, name, {r.name: r for r in await table.all(LADDER)}, _SEE_LIST)
    await table.delete(record)
    table.log(say("Ladder deleted: {name}", name=record.name))
    return private_card(
        say("{name} is deleted. /undo in this channel brings it back.", name=record.name)
    )
