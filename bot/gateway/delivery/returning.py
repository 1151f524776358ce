"""Follows an answer from /waiting or /play through its questions, and then shows that again."""

from dataclasses import replace

from bot.gateway.delivery.plan import Plan
from bot.play import PLAY
from bot.render import theme
from bot.scenes import prompts
from bot.table import Table
from bot.turns import waits
from bot.turns.waiting import WAITING
from bot.ui import custom_ids
from bot.ui.card import Card, Menu, Row
from bot.ui.custom_ids import Origin
from rules.text import width


async def carry_on(table: Table, plan: Plan, origin: Origin) -> None:
    """Marks the links of a plan's private answers, and notes whether the answering is over."""
    if plan.form:
        plan.form = replace(plan.form, id=_marked(plan.form.id, origin))
        return
    private = [post for post in plan.posts if post.card.private]
    answers = [plan.update, *private] if plan.update else private
    for answer in answers:
        answer.card = replace(answer.card, rows=[_marked_row(r, origin) for r in answer.card.rows])
    asks = any(answer.card.rows for answer in answers)
    answered = origin == "waiting" and table.acted and not await _still_awaited(table, plan)
    plan.returns_to = origin if answered or not asks else None


async def draw_origin(origin: Origin, table: Table) -> Card:
    """Returns the member's card of /waiting or /play."""
    await table.prepare()
    card = await (WAITING.use(table, 0) if origin == "waiting" else PLAY.use(table, ""))
    assert isinstance(card, Card)
    await prompts.stamp_card(table, card)
    return await theme.apply_theme(table, card)


async def _still_awaited(table: Table, plan: Plan) -> bool:
    """Whether a card in the answer needs more from the member, such as Keep after a reroll."""
    theirs = {table.actor.user, *[0] * table.gm}
    owed = [wait for ref in plan.shown for wait in (await waits.of(table, ref))[1]]
    return any(wait.user in theirs for wait in owed)


def _marked_row(row: Row, origin: Origin) -> Row:
    if isinstance(row, Menu):
        return replace(row, id=_marked(row.id, origin))
    return [replace(button, id=_marked(button.id, origin)) for button in row]


def _marked(link: str, origin: Origin) -> str:
    """Marks a link, unless it has no room. Its answer then only fails to bring the card back."""
    marked = custom_ids.returning(link, origin)
    is_back = custom_ids.parse(link).route == PLAY.name
    return link if is_back or width(marked) > custom_ids.ID_LIMIT else marked
