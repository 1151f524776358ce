"""Follows an answer from /waiting through its cards and questions, and then lists the next."""

from dataclasses import replace

from bot.gateway.delivery.plan import Plan
from bot.render import theme
from bot.table import Table
from bot.turns import waits
from bot.turns.waiting import WAITING
from bot.ui import custom_ids
from bot.ui.card import Card, Menu, Row
from rules.text import width


async def carry_on(table: Table, plan: Plan) -> None:
    """Marks the links of a plan's private answers, and notes whether the answering is over."""
    if plan.form:
        plan.form = replace(plan.form, id=_marked(plan.form.id))
        return
    private = [post for post in plan.posts if post.card.private]
    answers = [plan.update, *private] if plan.update else private
    for answer in answers:
        answer.card = replace(answer.card, rows=list(map(_marked_row, answer.card.rows)))
    asks = any(answer.card.rows for answer in answers)
    plan.lists_waits = not asks or (table.acted and not await _still_awaited(table, plan))


async def next_waits(table: Table) -> Card:
    """Returns the member's list of waits, as /waiting shows it."""
    await table.prepare()
    card = await WAITING.use(table, 0)
    assert isinstance(card, Card)
    return await theme.apply_theme(table, card)


async def _still_awaited(table: Table, plan: Plan) -> bool:
    """Whether a card in the answer needs more from the member, such as Keep after a reroll."""
    theirs = {table.actor.user, *[0] * table.gm}
    owed = [wait for ref in plan.shown for wait in (await waits.of(table, ref))[1]]
    return any(wait.user in theirs for wait in owed)


def _marked_row(row: Row) -> Row:
    if isinstance(row, Menu):
        return replace(row, id=_marked(row.id))
    return [replace(button, id=_marked(button.id)) for button in row]


def _marked(link: str) -> str:
    """Marks a link, unless it has no room. Its answer then only fails to bring the list back."""
    marked = custom_ids.from_waiting(link)
    return marked if width(marked) <= custom_ids.ID_LIMIT else link
