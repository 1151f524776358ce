"""/undo, and Redo."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from bot.settings import CAMPAIGNS, CAMPAIGNS_KEY, SETTINGS, SETTINGS_KEY
from bot.store import journal, undo
from bot.store.journal import Action
from bot.table import Table
from bot.ui import custom_ids
from bot.ui.card import Button, Card, Reply
from bot.ui.markup import cancel_button, plain
from cogs.table import routes
from rules.errors import Refusal
from rules.text import clip, count, fold, quote

RECENT_LIMIT = 100
_NOT_HERE = "That undo is no longer in this channel's log, so it cannot be redone."
_TAKEN = (
    "what it would bring back has had its name or its place taken. Rename or delete the newer one "
    "first."
)


def _label(table: Table, action: Action) -> str:
    return clip(table.describe(action), 100)


def _refusal_reason(table: Table, action: Action) -> str:
    """Returns why this member may not undo an action or any part of it, or "" if they may."""
    if not table.holds(action.first.campaign):
        return f"#{action.number} belongs to another part of this server."
    if action.first.status != "stands":
        done = "has already been" if action.first.status == "undone" else "cannot be"
        return f"“{table.describe(action)}” {done} undone. Pick another action from the list."
    if table.gm:
        return ""
    if action.first.member != table.actor.user:
        return f"{table.describe(action)} is not yours, so only a GM can undo it."
    if any(step.dice for step in action.steps):
        return f"{table.describe(action)} rolled dice, so only a GM can undo it."
    if any(step.disclosed for step in action.steps):
        return f"{table.describe(action)} revealed something, so only a GM can undo it."
    return ""


async def suggest_actions(table: Table, _typed: str, _options: Mapping[str, Any]) -> list[str]:
    recent = await journal.latest(table, table.viewer, RECENT_LIMIT)
    return [_label(table, action) for action in recent if not _refusal_reason(table, action)]


async def _find_by_number(table: Table, number: int) -> tuple[Action, int] | None:
    """Returns the action with a step of that number, if the member may see it, and the number."""
    step = await journal.step_where(table, seq=number)
    if step is None or not table.holds(step.campaign):
        return None
    (action,) = await journal.actions(table, [step.action])
    if not (table.gm or table.viewer.sees(action.first.visibility, action.first.owner)):
        return None
    if step.status == "undone":
        action = action.only(each for each in action.steps if each.seq >= number)
    return action, number


async def _find_action(table: Table, typed: str | None) -> tuple[Action, int]:
    """Returns the action that was typed, or else the latest, and the first step to undo."""
    if number := re.match(r"\s*(?:#([0-9]{1,15})(?![0-9])|([0-9]{1,15})\s*$)", typed or ""):
        found = await _find_by_number(table, int(number[1] or number[2]))
    else:
        recent = await journal.latest(table, table.viewer, RECENT_LIMIT if typed else 1)
        recent = [a for a in recent if not typed or fold(typed[:200]) in fold(_label(table, a))]
        if len(recent) > 1:
            raise Refusal(f"Several actions match {quote(typed or '')}. Pick one from the list.")
        found = (recent[0], recent[0].number) if recent else None
    if found is None:
        wanted = f" called {quote(typed)}. Pick one from the list" if typed else ""
        raise Refusal(f"There is nothing here to undo{wanted}.")
    return found


async def _with_dependents(table: Table, action: Action, since: int) -> list[Action]:
    """Returns the action from that step on, and then the later actions that depend on it."""
    if action.first.channel != table.actor.channel:
        raise Refusal(f"#{action.number} happened in another channel. Undo it there.")
    if objection := _refusal_reason(table, action):
        raise Refusal(objection)
    return await undo.with_dependents(table, action.standing(since), table.registry.kinds)


async def _require_undoable(table: Table, actions: Sequence[Action]) -> None:
    """Refuses unless the member could undo each of the dependent actions here."""
    name, others = table.describe(actions[0]), actions[:0:-1]
    wholes = {
        a.first.action: a for a in await journal.actions(table, (o.first.action for o in others))
    }
    for other in others:
        whole = wholes[other.first.action]
        blocked = (
            f"{name} cannot be undone while {table.describe(other)} stands, since that changed "
            "the same thing later."
        )
        if whole.first.channel != table.actor.channel:
            raise Refusal(f"{blocked} Undo that first, in its own channel.")
        if objection := _refusal_reason(table, whole):
            raise Refusal(f"{blocked} {objection}")
    if len(actions) > undo.TOGETHER_LIMIT:
        raise Refusal(
            f"{name} would take too much with it: one undo reverses {undo.TOGETHER_LIMIT} actions "
            "at most. Undo later ones first, or use /character set."
        )


def _checksum(actions: Sequence[Action]) -> str:
    return custom_ids.checksum(repr([step.seq for action in actions for step in action.steps]))


def _confirmation_card(table: Table, actions: Sequence[Action]) -> Card:
    first, *others = actions
    lines = [
        plain(table.describe(first)),
        f"**It takes {count(len(others), 'later action')} with it**, on the same things:",
        *(f"• {plain(table.describe(other))}" for other in others),
    ]
    buttons = [
        Button("Undo all", routes.UNDO_ALL(first.number, _checksum(actions)), "red"),
        cancel_button(),
    ]
    return Card(
        f"Undo {len(actions)} actions?", lines, rows=[buttons], tone="waiting", private=True
    )


async def undo_action(table: Table, typed: str | None) -> Reply:
    action, since = await _find_action(table, typed)
    actions = await _with_dependents(table, action, since)
    if actions[1:] and not typed:
        # A press that came after other actions is the latest thing done, and can go alone.
        overtaken = max(other.steps[-1].seq for other in actions[1:])
        if actions[0].steps[-1].seq > overtaken:
            actions = await _with_dependents(table, action, overtaken + 1)
    await _require_undoable(table, actions)
    return (
        _confirmation_card(table, actions)
        if actions[1:]
        else await _reverse_actions(table, actions)
    )


@routes.UNDO_ALL.handler
async def _undo_confirmed(table: Table, number: int, mark: str) -> Reply:
    """Undoes the actions that were confirmed, or asks again if play has moved on since."""
    actions = await _with_dependents(table, *await _find_action(table, f"#{number}"))
    await _require_undoable(table, actions)
    asked = mark == _checksum(actions) or not actions[1:]
    return await _reverse_actions(table, actions) if asked else _confirmation_card(table, actions)


async def _reverse_actions(table: Table, actions: Sequence[Action]) -> Card:
    campaigns = table.campaigns
    try:
        await undo.reverse(table, actions, table.registry.kinds)
    except Refusal:
        raise Refusal(f"{table.describe(actions[0])} cannot be undone, since {_TAKEN}") from None
    await _check_rights(table, actions, "undo")
    gone = {campaign.id for campaign in campaigns.each}.difference(table.scopes)
    if gone and await journal.played_in(table, gone):
        raise Refusal("That campaign has been played in. /campaign delete hands its contents back.")
    card = _log_and_report(table, actions, "Undone", "Undid")
    card.rows = [[Button("Redo", routes.REDO(table.ticket or 0))]]
    return card


@routes.REDO.handler
async def _redo(table: Table, interaction: int) -> Reply:
    step = await journal.step_where(table, interaction=interaction)
    if step is None:
        raise Refusal(_NOT_HERE)
    here = table.holds(step.campaign)
    try:
        restored = await undo.restore(table, step, table.registry.kinds)
    except undo.Changed:
        raise Refusal(
            "That has been redone already, or something else has changed the same things since. "
            "See /log show."
        ) from None
    except Refusal:
        raise Refusal(f"That cannot be redone, since {_TAKEN}") from None
    if not (here or _changes_campaigns(table)):
        raise Refusal(_NOT_HERE)
    await _check_rights(table, restored, "redo")
    if _changes_campaigns(table) and await journal.played_since(table, step.seq):
        raise Refusal("Play has gone on since, so use /campaign to make that change again.")
    card = _log_and_report(table, restored, "Redone", "Redid")
    card.in_place = True
    return card


def _changes_campaigns(table: Table) -> bool:
    return (CAMPAIGNS.name, CAMPAIGNS_KEY) in table.changes


async def _check_rights(table: Table, actions: Sequence[Action], verb: str) -> None:
    """Refuses an undo or redo by which someone could gain the GM role or a campaign."""
    restored = (await table.row((SETTINGS.name, SETTINGS_KEY))).read(SETTINGS)
    if (restored.value.gm_role if restored else 0) != table.server_settings.gm_role:
        table.require_manager(f"{verb} a change of the GM role")
    if _changes_campaigns(table) and any(a.first.member != table.actor.user for a in actions):
        table.require_manager(f"{verb} another member's change to a campaign")


def _log_and_report(table: Table, actions: Sequence[Action], title: str, verb: str) -> Card:
    """Logs an undo or a redo, and returns its card, which names no hidden result."""
    undo.hide_like(table, actions)
    lines = []
    for action in actions:
        told = action.first.visibility == "public" or (
            action.first.visibility == "secret" and table.gm
        )
        lines.append(action.title if told else f"#{action.number} A hidden roll")
        table.log(f"{verb} {lines[-1]}")
        table.concerns(*(step.member for step in action.steps))
    private = any(action.first.visibility in ("secret", "private") for action in actions)
    return Card(title, [plain(clip(line, 300)) for line in lines], tone="muted", private=private)
