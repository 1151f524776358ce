"""/undo."""

import re
from collections.abc import Mapping
from typing import Any

from bot.store import journal, undo
from bot.store.journal import Action
from bot.table import SETTINGS, SETTINGS_KEY, Table
from bot.ui.card import Card, Reply
from bot.ui.markup import plain
from rules.errors import Refusal
from rules.text import clip, fold, quote

OFFERED = 100


def _label(table: Table, action: Action) -> str:
    return clip(table.describe(action), 100)


def _objection(table: Table, action: Action) -> str:
    """Why this member may not undo an action, if there is a reason."""
    if action.first.status != "stands":
        done = "has already been" if action.first.status == "undone" else "cannot be"
        return f"“{table.describe(action)}” {done} undone. Pick another action from the list."
    if table.gm:
        return ""
    if action.first.member != table.actor.user:
        return f"{table.describe(action)} is not yours, so only a GM can undo it."
    if any(step.dice for step in action.steps):
        return f"{table.describe(action)} rolled dice, so only a GM can undo it."
    return ""


async def offered(table: Table, _typed: str, _options: Mapping[str, Any]) -> list[str]:
    recent = await journal.latest(table, table.viewer, OFFERED)
    return [_label(table, action) for action in recent if not _objection(table, action)]


async def _find(table: Table, typed: str | None) -> Action:
    number = re.match(r"\s*(?:#([0-9]{1,15})(?![0-9])|([0-9]{1,15})\s*$)", typed or "")
    if number:
        found = await journal.actions(table, [int(number[1] or number[2])])
        found = [
            a for a in found if table.gm or table.viewer.sees(a.first.visibility, a.first.owner)
        ]
    else:
        found = await journal.latest(table, table.viewer, OFFERED if typed else 1)
        found = [a for a in found if not typed or fold(typed[:200]) in fold(_label(table, a))]
        if len(found) > 1:
            raise Refusal(f"Several actions match {quote(typed or '')}. Pick one from the list.")
    if not found:
        wanted = f" called {quote(typed)}. Pick one from the list" if typed else ""
        raise Refusal(f"There is nothing here to undo{wanted}.")
    return found[0]


async def take_back(table: Table, typed: str | None) -> Reply:
    action = await _find(table, typed)
    name = table.describe(action)
    if action.first.channel != table.actor.channel:
        raise Refusal(f"#{action.number} happened in another channel. Undo it there.")
    if objection := _objection(table, action):
        raise Refusal(objection)
    try:
        numbers = await undo.tangle(table, action.number)
    except undo.Blocked as blocked:
        (blocker,) = await journal.actions(table, [blocked.action])
        where = "" if blocker.first.channel == table.actor.channel else ", in its own channel"
        raise Refusal(
            f"{name} cannot be undone while {table.describe(blocker)} stands, since that changed "
            f"the same thing later. Undo that first{where}."
        ) from None
    knot = await journal.actions(table, numbers)
    for other in knot:
        if objection := _objection(table, other):
            raise Refusal(f"{name} is bound up with another action. {objection}")
    try:
        await undo.reverse(table, numbers, table.registry.kinds)
    except Refusal:
        raise Refusal(
            f"{name} cannot be undone, since what it would bring back has had its name or its "
            "place taken. Rename or delete the newer one first."
        ) from None
    restored = await table.get(SETTINGS, SETTINGS_KEY)
    if (restored.value.gm_role if restored else 0) != table.settings.gm_role:
        table.require_manager("undo a change of the GM role")
    return _report(table, knot)


def _report(table: Table, undone: list[Action]) -> Card:
    """The undo is as hidden as what it reverses, and its card names no hidden result."""
    if hidden := [action.first for action in undone if action.first.visibility != "public"]:
        table.visibility = "secret" if len(undone) > 1 else hidden[0].visibility
        table.owner = hidden[0].owner
    lines = []
    for action in undone:
        told = action.first.visibility == "public" or (
            action.first.visibility == "secret" and table.gm
        )
        lines.append(f"#{action.number} {action.headline if told else 'A hidden roll'}")
        table.log(f"Undid {lines[-1]}")
        table.concerns(*(step.member for step in action.steps))
    if len(undone) > 1:
        lines.append("They changed the same things in turn, so they go together.")
    private = any(step.visibility in ("secret", "private") for step in hidden)
    return Card("Undone", [plain(line) for line in lines], tone="muted", private=private)
