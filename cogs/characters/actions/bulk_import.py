"""Imports several characters from a pasted page or a CSV, after a preview."""

import asyncio
from collections import Counter
from dataclasses import dataclass, replace
from typing import Any

from bot.reading import stat_blocks
from bot.render.remarks import remark_lines
from bot.scenes import templates
from bot.sheets import SheetReading, SheetType
from bot.store import drafts
from bot.table import Table
from bot.ui.card import Button, Card, Field, Form, Reply, reopen_on_refusal
from bot.ui.markup import bold, cancel_button, private_card
from bot.ui.paging import paged
from cogs.characters import routes
from cogs.characters.actions.creation import add_to_roster
from cogs.characters.routes import Destination
from rules.errors import Refusal
from rules.mistakes import read_each
from rules.text import (
    Term,
    Text,
    bounded,
    bracketed,
    clean_name,
    fold,
    join,
    labelled,
    listing,
    plural,
    quote,
    say,
    sentences,
    shorten,
)

_HINT = say("A name, then its stats, for each. Or cells from a spreadsheet, with a Name column")
_NO_STATS = say(
    "I found no stats there. Give a name and then its stats for each character, or a table whose "
    "header has Name and the stats' names."
)
_NEXT_STEP: dict[Destination, Text] = {
    "template": say("/npc spawn uses them."),
    "npc": say("/scene add brings them in."),
    "pc": say("/character show opens a sheet, and /character give hands one over."),
}


@dataclass(frozen=True)
class Batch:
    sheets: SheetType[Any]
    # Each sheet by its name, in the page's order.
    by_name: dict[str, SheetReading[Any]]
    left_out: list[Text]


def _parse_as(sheets: SheetType[Any], text: str, *, npc: bool) -> Batch:
    def read_block(block: stat_blocks.Block) -> tuple[str, SheetReading[Any]]:
        with stat_blocks.refusals_about(block.name):
            read = sheets.build(block.stats, npc=npc)
            return clean_name(block.name), replace(read, remarks=[*block.remarks, *read.remarks])

    text = bounded(say("A page of stats"), text, stat_blocks.PAGE_LIMIT)
    with sheets.words.vocabulary.reading(text) as english:
        page = stat_blocks.parse_page(english, sheets.words)
        by_name = dict(read_each(read_block, page.blocks))
    if not page.blocks:
        raise Refusal(_NO_STATS)
    name, uses = Counter(fold(block.name) for block in page.blocks).most_common(1)[0]
    if uses > 1:
        raise Refusal(
            plural(
                uses,
                "The name {name} is there {n} time. Give each its own.",
                "The name {name} is there {n} times. Give each its own.",
                name=quote(name),
            )
        )
    return Batch(sheets, by_name, page.left_out)


def _parse_as_any(games: list[SheetType[Any]], text: str, *, npc: bool) -> Batch:
    """Parses the text as the one game that it fits.

    If it fits none, the refusal is that of the game whose words it uses most.
    """
    batches, refusals = [], []
    for sheets in sorted(games, key=lambda each: -each.words.count(text[: stat_blocks.PAGE_LIMIT])):
        try:
            batches.append(_parse_as(sheets, text, npc=npc))
        except Refusal as refusal:
            refusals.append(refusal)
    if batches[1:]:
        titles = listing((batch.sheets.title for batch in batches), "or")
        raise Refusal("Those stats could be for {games}. Give the game option.", games=titles)
    if not batches:
        raise Refusal(sentences(say("Nothing was added."), refusals[0].text))
    return batches[0]


async def _read_batch(table: Table, game: str, text: str, *, npc: bool) -> Batch:
    games = [table.registry.game(game)] if game else list(table.registry.sheets.values())
    batch = await asyncio.to_thread(_parse_as_any, games, text, npc=npc)
    if len(batch.by_name) > 1:
        table.require_gm(say("Only a GM can add several characters at once."))
    return batch


def _paste_form(game: str | None) -> Form:
    fields = (
        Field("page", say("Stat blocks"), hint=_HINT, long=True, required=True),
        Field("more", say("More, if they did not all fit"), long=True),
    )
    return Form(say("Several characters at once"), routes.PASTE(game or ""), fields)


async def open_form(_table: Table, game: str | None) -> Reply:
    return _paste_form(game)


@routes.PASTE.handler
async def submit_paste(table: Table, game: str, **typed: str) -> Reply:
    with reopen_on_refusal(_paste_form(game), typed):
        return await preview_text(table, "\n\n".join(typed.values()), game)


async def preview_text(table: Table, text: str, game: str | None) -> Reply:
    """Previews the sheets. The text is saved as a draft, so the buttons outlast a restart."""
    batch = await _read_batch(table, game or "", text, npc=table.gm)
    key = f"page.{table.actor.interaction}"
    await drafts.save(table.store, table.actor, key, text.replace("\0", ""))
    return await _preview_card(table, batch, key, 0)


async def _read_draft(table: Table, game: str, key: str, *, npc: bool) -> Batch:
    text = await drafts.read(table.store, table.actor, key)
    if text is None:
        raise Refusal("That was read more than a day ago. Paste or attach it again.")
    return await _read_batch(table, game, text, npc=npc)


@routes.PREVIEW.handler
async def turn_page(table: Table, game: str, key: str, page: int) -> Reply:
    return await _preview_card(table, await _read_draft(table, game, key, npc=table.gm), key, page)


async def _preview_card(table: Table, batch: Batch, key: str, page: int) -> Card:
    sheets, lines = batch.sheets, []
    if batch.left_out:
        lines.append(shorten(say("Left out: {parts}.", parts=join("; ", batch.left_out)), 800))
    saved = await table.all(templates.kind_of(table, sheets)) if table.gm else []
    template_names = {fold(template.name) for template in saved}
    characters = {fold(c.name): c for c in reversed(await table.all(sheets.kind))}
    for name, read in batch.by_name.items():
        notes = []
        if fold(name) in template_names:
            notes.append(say("replaces a template"))
        if (same := characters.get(fold(name))) and table.sees(same):
            notes.append(say("a character has this name"))
        noted = bracketed(bold(name), join("; ", notes))
        written = (
            labelled(Term(label), shorten(text, 80))
            for label, text in read.biography().parts.items()
            if text
        )
        summary = join("\n", [shorten(sheets.summary(read.value), 900), *written])
        remarks = remark_lines(read.remarks)
        lines.append(join("\n", [noted if notes else bold(name), summary, *remarks]))
    labels: dict[Destination, Text] = (
        {"template": say("Save as templates"), "npc": say("Add as NPCs"), "pc": say("Add as PCs")}
        if table.gm
        else {"pc": say("Add")}
    )
    buttons = [
        Button(text, routes.ADD(sheets.game, key, to), "green") for to, text in labels.items()
    ]
    title = plural(
        len(batch.by_name), "Read {n} {game} sheet", "Read {n} {game} sheets", game=sheets.title
    )
    card = Card(title, lines, rows=[[*buttons, cancel_button()]], tone="waiting", private=True)
    return paged(card, page, lambda number: routes.PREVIEW(sheets.game, key, number))


@routes.ADD.handler
async def add_batch(table: Table, game: str, key: str, to: Destination) -> Reply:
    """Adds every sheet in one step, so that it is all or nothing, and one undo."""
    batch = await _read_draft(table, game, key, npc=to != "pc")
    for name, read in batch.by_name.items():
        with stat_blocks.refusals_about(name):
            if to == "template":
                await templates.store(table, batch.sheets, name, read.value, read.biography())
            else:
                await add_to_roster(
                    table, batch.sheets, name, read.value, to == "npc", read.biography()
                )
    added = _count_added(len(batch.by_name), batch.sheets.title, to)
    if len(batch.by_name) > 1:
        table.summary.insert(0, say("Imported {added}", added=added))
    lines = [
        say("Added {added}: {names}.", added=added, names=shorten(listing(batch.by_name), 1500)),
        sentences(_NEXT_STEP[to], say("/undo takes it all back.")),
    ]
    return private_card(lines, tone="good")


def _count_added(n: int, game: str, to: Destination) -> Text:
    if to == "template":
        return plural(n, "{n} {game} template", "{n} {game} templates", game=game)
    if to == "npc":
        return plural(n, "{n} {game} NPC", "{n} {game} NPCs", game=game)
    return plural(n, "{n} {game} character", "{n} {game} characters", game=game)
