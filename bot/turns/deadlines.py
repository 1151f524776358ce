"""Deadlines: when time is up, the bot presses the button that a GM would, for each wait."""

from collections.abc import Collection, Sequence

from bot.routes import Route
from bot.store import alerts
from bot.store.records import Ref, Visibility
from bot.table import Table
from bot.turns import pace, waits
from bot.ui import custom_ids
from bot.ui.card import Card, Form, Reply, Show, SlowCard, as_posts
from bot.views import Wait
from rules.text import Text, say, shorten

LINES_SHOWN = 12
_UNDO = say("A GM's /undo takes this back. /pace sets the deadline.")


async def expire(table: Table, ref: Ref, members: Collection[int]) -> Reply:
    """Answers for those members, in one step. A wait with no `otherwise` goes on waiting."""
    record, owed = await waits.of(table, ref)
    if record is None or not (await pace.in_channel(table, record.channel)).deadline:
        return None
    posts: list[Card | Show] = []
    for late in (wait for wait in owed if wait.user in members):
        # One answer can settle another, or change its link.
        still = (wait for wait in (await waits.of(table, ref))[1] if wait == late)
        if (wait := next(still, None)) and wait.otherwise:
            posts += await _press_default(table, wait)
    if not table.acted:
        return None
    # It is an action of its own, so that undoing it leaves the roll or attack that it answered.
    table.action = table.seq
    return [_notice(table.visibility, table.summary), *posts]


async def notice_of(table: Table, seq: int) -> Card | None:
    """Returns the notice of the deadline that took a step, unless that has been undone."""
    step = await alerts.standing_step(table, seq)
    return _notice(*step) if step else None


def _notice(visibility: Visibility, logged: Sequence[Text]) -> Card:
    said = logged[:LINES_SHOWN] if visibility == "public" else [say("That was on a hidden roll.")]
    lines = [shorten(line, 300) for line in said]
    return Card(say("Time is up"), lines, footer=_UNDO, tone="muted")


async def _press_default(table: Table, wait: Wait) -> list[Card | Show]:
    press = custom_ids.parse(wait.otherwise)
    table.log(say("Deadline for {who}: {what}", who=wait.who, what=wait.what))
    table.concerns(wait.user)
    logged = len(table.summary)
    reply = await table.registry.of(Route)[press.route].run(table, press)
    if isinstance(reply, Form | SlowCard) or len(table.summary) == logged:
        raise ValueError(f"{press.route} is a wait's `otherwise`, and must act without asking.")
    return as_posts(reply)
