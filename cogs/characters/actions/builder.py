"""Build: making a character from a game's pages of menus.

The character exists from the moment that they are named, so nothing is lost by leaving. A bookmark
keeps the page, and /play leads back to it. All the picks are one action, for undo.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from bot.render import theme
from bot.roster import Character
from bot.store import drafts
from bot.table import Table
from bot.ui.card import Button, Card, Field, Form, Option, Reply, Row, Show, reopen_on_refusal
from bot.ui.markup import menu
from bot.views import View
from cogs.characters import routes
from cogs.characters.actions.creation import add_blank, seat_newcomer, vet_name, vet_sheet
from cogs.characters.lookup import sheet_type_of
from rules.builder import Choice, Page, Question
from rules.errors import Refusal, Settled
from rules.text import Text, join, labelled, listing, say

# As many as a link has room for.
PICKED_AT_ONCE = 8
_BOOKMARK, _KEPT_BOOKMARKS = "build.", 20


async def find_bookmark(table: Table, character: Character) -> int | None:
    """Returns the page at which the member left off building a character, if they did."""
    page = await drafts.read(table.store, table.actor, _BOOKMARK + character.key)
    return None if page is None else int(page)


@routes.BUILD.handler
async def _begin(table: Table, game: str, **typed: str) -> Reply:
    sheets = table.registry.game(game)
    field = Field("name", say("Name"), hint=say("The only thing to type"), required=True)
    form = Form(say("Build a {game} character", game=sheets.title), routes.BUILD(game), (field,))
    if not typed:
        return form
    with reopen_on_refusal(form, typed):
        name = await vet_name(table, sheets, typed["name"])
    character = (await add_blank(table, sheets, name, npc=False)).record
    await drafts.keep_latest(table.store, table.actor, _BOOKMARK, _KEPT_BOOKMARKS)
    return await _turn_to(table, character, 0)


async def _require_unfinished(table: Table, character: Character) -> Sequence[Page[Any]]:
    if await find_bookmark(table, character) is None:
        raise Settled("{who} is built. Their sheet has Edit and Gear.", who=character.name)
    return sheet_type_of(table, character).builder


@routes.BUILDER_PAGE.handler
async def _show_page(table: Table, character: Character, page: int) -> Reply:
    await _require_unfinished(table, character)
    return await _turn_to(table, character, page)


async def _turn_to(table: Table, character: Character, wanted: int) -> Card:
    """Bookmarks and draws the first page from that one on that still has something to ask."""
    sheets = sheet_type_of(table, character)
    pages = sheets.builder
    open_ = [at for at, page in enumerate(pages) if page.applies(character.value)]
    at = next((at for at in open_ if at >= wanted), open_[-1])
    await drafts.save(table.store, table.actor, _BOOKMARK + character.key, str(at), lasting=True)
    before, after = [n for n in open_ if n < at], [n for n in open_ if n > at]
    page = pages[at]
    rows = [_question_row(character, at, n, each) for n, each in enumerate(page.questions)]
    moves = [Button(say("Back"), routes.BUILDER_PAGE(character, n)) for n in before[-1:]]
    if not after:
        moves += [
            *sheets.builder_buttons(character),
            Button(say("Done"), routes.BUILT(character), "green"),
        ]
    elif page.questions[1:]:
        moves.append(Button(say("Next"), routes.BUILDER_PAGE(character, after[0]), "blue"))
    title = say("{n} of {pages}: {title}", n=at + 1, pages=len(pages), title=page.title)
    return await _draw(table, character, title, page.advice, [*rows, moves])


async def _draw(
    table: Table, character: Character, title: Text, advice: Text, rows: Sequence[Row]
) -> Card:
    """Returns the sheet so far, above a question that stands next to its menus."""
    sheet = await table.registry.of(View)[character.kind.name].draw(table, character)
    return replace(
        sheet,
        fields=[*sheet.fields, (title, advice)],
        rows=rows,
        footer=say("Every pick is saved. If you leave, /play brings you back."),
        private=True,
        accent=theme.accent_of(table, sheet_type_of(table, character).game),
    )


def _is_taken(choice: Choice[Any], sheet: Any) -> bool:
    with suppress(Refusal):
        return choice.apply is not None and choice.apply(sheet) == sheet
    return False


def _question_row(character: Character, page: int, at: int, question: Question[Any]) -> Row:
    taken = [each for each in question.choices if _is_taken(each, character.value)]
    options = [
        Option(
            join(" ", ["✓" * (choice in taken), choice.label]),
            routes.BUILDER_PICK(character, page, at, None, (n,)),
            choice.hint,
        )
        for n, choice in enumerate(question.choices)
    ]
    if question.several:
        return menu(question.label, options, PICKED_AT_ONCE)
    if question.buttons:
        return [Button(each.label, each.value, "blue") for each in options]
    return menu(taken[0].label if taken else question.label, options)


@routes.BUILDER_PICK.handler
async def _pick(
    table: Table,
    character: Character,
    page: int,
    at: int,
    then: int | None,
    picked: tuple[int, ...],
) -> Reply:
    pages = await _require_unfinished(table, character)
    try:
        choices = [pages[page].questions[at].choices[n] for n in picked]
        answers = choices if then is None else [choice.then[then] for choice in choices]
    except IndexError:
        raise Settled("That is no longer on offer. Run /play again.") from None
    names = listing(choice.label for choice in choices)
    if further := answers[0].then:
        link = partial(routes.BUILDER_PICK, character, page, at)
        scores = [Button(each.label, link(n, picked), "blue") for n, each in enumerate(further)]
        scale = join(" · ", dict.fromkeys(each.hint for each in further))
        back = [Button(say("Back"), routes.BUILDER_PAGE(character, page))]
        return await _draw(table, character, names, scale, [scores, back])
    sheet = character.value
    for answer in answers:
        assert answer.apply
        change = answer.revert if answer.revert and _is_taken(answer, sheet) else answer.apply
        sheet = change(sheet)
    vet_sheet(table, sheet_type_of(table, character), character.value, False, sheet)
    if sheet != character.value:
        table.follow(character)
        said = join(" ", [names, "" if then is None else answers[0].label])
        table.log(labelled(character.name, said), character)
    return await _turn_to(table, await table.put(character, sheet), page)


@routes.BUILT.handler
async def _finish(table: Table, character: Character) -> Reply:
    await _require_unfinished(table, character)
    await drafts.drop(table.store, table.actor, [_BOOKMARK + character.key])
    return await seat_newcomer(table, [Show(character)])
