"""Makes a prompt expire with its round or its scene.

A link to a route that `lasts` is stamped as it is sent, and the router checks the stamp.
"""

from collections.abc import Awaitable, Sequence
from dataclasses import replace

from bot.routes import Route, Span
from bot.scenes import picks, short_ids
from bot.scenes.record import Scene, scene_here
from bot.table import Table
from bot.ui import custom_ids
from bot.ui.card import Card, Form, FormRefused, Menu, Reply, Row, Show
from bot.ui.custom_ids import Press
from bot.ui.markup import private_card
from rules.circumstances.modifiers import NO_PICKS
from rules.errors import Settled
from rules.text import say, width

# A stamp is one of these signs and a short hash, at the end of a link's mark.
_SIGNS: dict[Span, str] = {"round": "^", "scene": "@"}
_HASH = 3


def has_room(link: str, spare: int = 0) -> bool:
    """Whether a `PlainRoute`'s link still fits once a stamp has replaced its mark."""
    return width(link) + _HASH + spare <= custom_ids.ID_LIMIT


def _stamp(scene: Scene, span: Span) -> str:
    # What is asked between two scenes still holds in the first round of the next.
    round_ = scene.round if span == "round" and not scene.ended else 1
    return _SIGNS[span] + short_ids.of_name(f"{scene.last_ended} {round_}")[:_HASH]


def stamped(link: str, scene: Scene, span: Span) -> str:
    """Returns a link that works only until that scene, or its round, ends."""
    route, key, mark, *arguments = link.split(":")
    if _span_of(mark):
        return link
    return ":".join((route, key, (mark if key else "") + _stamp(scene, span), *arguments))


def _span_of(mark: str) -> Span | None:
    return next((span for span, sign in _SIGNS.items() if sign in mark), None)


async def require_current(table: Table, press: Press) -> Press:
    """Refuses a press whose round or scene is over. Returns it without its stamp."""
    if not (span := _span_of(press.mark)):
        return press
    if not press.mark.endswith(stamp := _stamp(await scene_here(table), span)):
        if span == "round":
            raise Settled("That was asked in a round that is over. Nothing has changed.")
        raise Settled("That was asked in a scene that is over. Nothing has changed.")
    return replace(press, mark=press.mark.removesuffix(stamp))


async def stamp_reply(table: Table, answering: Awaitable[Reply]) -> Reply:
    """Awaits an action, and stamps the links on its prompts, or on the form that it refuses."""
    try:
        reply = await answering
    except FormRefused as refusal:
        refusal.form.id = await _stamp_link(table.before(), refusal.form.id)
        raise
    if isinstance(reply, Form):
        reply.id = await _stamp_link(table, reply.id)
    posts = [reply] if isinstance(reply, Card | Show) else reply
    for card in posts if isinstance(posts, Sequence) else ():
        if isinstance(card, Card) and card.rows:
            await stamp_card(table, card)
    unused = table.picks and table.acted and not table.picks_taken
    table.picks = NO_PICKS  # No card that this step redraws is to count them.
    if unused and isinstance(posts, Sequence | None):
        return [*(posts or ()), private_card(say("That takes no modifier, so none was applied."))]
    return reply


async def stamp_card(table: Table, card: Card) -> None:
    """Stamps the links on a prompt."""
    card.rows = [await _stamp_row(table, row) for row in card.rows]


async def _stamp_row(table: Table, row: Row) -> Row:
    if isinstance(row, Menu):
        options = [replace(o, value=await _stamp_link(table, o.value)) for o in row.options]
        return replace(row, options=options)
    return [replace(button, id=await _stamp_link(table, button.id)) for button in row]


async def _stamp_link(table: Table, link: str) -> str:
    route = table.registry.of(Route).get(custom_ids.parse(link).route)
    if route and route.lasts:
        link = stamped(link, await scene_here(table), route.lasts)
    return picks.carry(link, table.picks) if table.picks and not table.acted else link
