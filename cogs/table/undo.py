"""/undo, the board's Undo, and Redo."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from bot.settings import CAMPAIGNS, CAMPAIGNS_KEY, SETTINGS, SETTINGS_KEY
from bot.store import journal, undo
from bot.store.journal import Action
from bot.table import Table
from bot.ui import custom_ids
from bot.ui.card import Button, Card, Option, Reply
from bot.ui.layout import MAX_OPTIONS
from bot.ui.markup import bullet, cancel_button, menu, private_card
from cogs.table import routes
from cogs.table.search import with_english
from rules.errors import Refusal
from rules.messages.values import words
from rules.text import Text, clip, fold, plural, quote, say, sentences, shorten

RECENT_LIMIT = 100
_NOT_HERE = say("That undo is no longer in this channel's log, so it cannot be redone.")


def _matching_label(table: Table, action: Action, typed: str) -> str:
    """Returns its label in the table's words or in English, whichever holds the text, or ""."""
    name, wanted = table.describe(action), fold(typed[:200])
    labels = (clip(words(name, language), 100) for language in with_english(table.language))
    return next((label for label in labels if wanted in fold(label)), "")


def _refusal_reason(table: Table, action: Action) -> Text:
    """Returns why this member may not undo an action or any part of it, or "" if they may."""
    if not table.holds(action.first.campaign):
        return say("#{n} belongs to another part of this server.", n=action.number)
    name = table.describe(action)
    if action.first.status == "undone":
        return say(
            "“{action}” has already been undone. Pick another action from the list.", action=name
        )
    if action.first.status != "stands":
        return say("“{action}” cannot be undone. Pick another action from the list.", action=name)
    if table.gm:
        return ""
    if action.first.member != table.actor.user:
        return say("{action} is not yours, so only a GM can undo it.", action=name)
    if any(step.dice for step in action.steps):
        return say("{action} rolled dice, so only a GM can undo it.", action=name)
    if any(step.disclosed for step in action.steps):
        return say("{action} revealed something, so only a GM can undo it.", action=name)
    return ""


async def _list_undoable(table: Table) -> list[Action]:
    recent = await journal.latest(table, table.viewer, RECENT_LIMIT)
    return [action for action in recent if not _refusal_reason(table, action)]


async def suggest_actions(table: Table, typed: str, _options: Mapping[str, Any]) -> list[str]:
    # The completer narrows these, and falls back on the nearest of those that do not match.
    return [
        _matching_label(table, action, typed) or _matching_label(table, action, "")
        for action in await _list_undoable(table)
    ]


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
        recent = [a for a in recent if not typed or _matching_label(table, a, typed)]
        if len(recent) > 1:
            raise Refusal(
                "Several actions match {typed}. Pick one from the list.", typed=quote(typed or "")
            )
        found = (recent[0], recent[0].number) if recent else None
    if found is None and typed:
        raise Refusal(
            "There is nothing here to undo called {typed}. Pick one from the list.",
            typed=quote(typed),
        )
    if found is None:
        raise Refusal("There is nothing here to undo.")
    return found


async def _with_dependents(table: Table, action: Action, since: int) -> list[Action]:
    """Returns the action from that step on, and then the later actions that depend on it."""
    if action.first.channel != table.actor.channel:
        raise Refusal("#{n} happened in another channel. Undo it there.", n=action.number)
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
        blocked = say(
            "{action} cannot be undone while {other} stands, since that changed the same thing "
            "later.",
            action=name,
            other=table.describe(other),
        )
        if whole.first.channel != table.actor.channel:
            raise Refusal(sentences(blocked, say("Undo that first, in its own channel.")))
        if objection := _refusal_reason(table, whole):
            raise Refusal(sentences(blocked, objection))
    if len(actions) > undo.TOGETHER_LIMIT:
        raise Refusal(
            "{action} would take too much with it: one undo reverses {limit} actions at most. "
            "Undo later ones first, or use /character set.",
            action=name,
            limit=undo.TOGETHER_LIMIT,
        )


def _checksum(actions: Sequence[Action]) -> str:
    return custom_ids.checksum(repr([step.seq for action in actions for step in action.steps]))


def _confirmation_card(table: Table, actions: Sequence[Action]) -> Card:
    first, *others = actions
    lines = [
        table.describe(first),
        plural(
            len(others),
            "**It takes {n} later action with it**, on the same things:",
            "**It takes {n} later actions with it**, on the same things:",
        ),
        *(bullet(table.describe(other)) for other in others),
    ]
    answers = [
        Button(say("Undo all"), routes.UNDO_ALL(first.number, _checksum(actions)), "red"),
        cancel_button(),
    ]
    title = plural(len(actions), "Undo {n} action?", "Undo {n} actions?")
    return Card(title, lines, rows=[answers], tone="waiting", private=True)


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


@routes.UNDO.handler
async def _ask_which_action(table: Table) -> Reply:
    options = [
        Option(table.describe(action), routes.UNDO_ALL(action.number, ""))
        for action in await _list_undoable(table)
    ]
    if not options:
        raise Refusal("There is nothing here that you can undo. What rolled dice is for a GM.")
    question = say("What is undone? The latest is first.")
    return private_card(question, [menu(say("Pick an action"), options[:MAX_OPTIONS])])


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
        raise Refusal(
            "{action} cannot be undone, since what it would bring back has had its name or its "
            "place taken. Rename or delete the newer one first.",
            action=table.describe(actions[0]),
        ) from None
    await _check_rights(
        table,
        actions,
        role=say("It takes Manage Server to undo a change of the GM role."),
        campaign=say("It takes Manage Server to undo another member's change to a campaign."),
    )
    gone = {campaign.id for campaign in campaigns.each}.difference(table.scopes)
    if gone and await journal.played_in(table, gone):
        raise Refusal("That campaign has been played in. /campaign delete hands its contents back.")
    card = _log_and_report(table, actions, say("Undone"), lambda it: say("Undid {it}", it=it))
    card.rows = [[Button(say("Redo"), routes.REDO(table.ticket or 0))]]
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
        raise Refusal(
            "That cannot be redone, since what it would bring back has had its name or its place "
            "taken. Rename or delete the newer one first."
        ) from None
    if not (here or _changes_campaigns(table)):
        raise Refusal(_NOT_HERE)
    await _check_rights(
        table,
        restored,
        role=say("It takes Manage Server to redo a change of the GM role."),
        campaign=say("It takes Manage Server to redo another member's change to a campaign."),
    )
    if _changes_campaigns(table) and await journal.played_since(table, step.seq):
        raise Refusal("Play has gone on since, so use /campaign to make that change again.")
    card = _log_and_report(table, restored, say("Redone"), lambda it: say("Redid {it}", it=it))
    card.in_place = True
    return card


def _changes_campaigns(table: Table) -> bool:
    return (CAMPAIGNS.name, CAMPAIGNS_KEY) in table.changes


async def _check_rights(
    table: Table, actions: Sequence[Action], *, role: Text, campaign: Text
) -> None:
    """Refuses an undo or redo by which someone could gain the GM role or a campaign."""
    restored = (await table.row((SETTINGS.name, SETTINGS_KEY))).read(SETTINGS)
    if (restored.value.gm_role if restored else 0) != table.server_settings.gm_role:
        table.require_manager(role)
    if _changes_campaigns(table) and any(a.first.member != table.actor.user for a in actions):
        table.require_manager(campaign)


def _log_and_report(
    table: Table, actions: Sequence[Action], title: Text, logged: Callable[[Text], Text]
) -> Card:
    """Logs an undo or a redo, and returns its card, which names no hidden result."""
    undo.hide_like(table, actions)
    lines = []
    for action in actions:
        told = action.first.visibility == "public" or (
            action.first.visibility == "secret" and table.gm
        )
        lines.append(action.title if told else say("#{n} A hidden roll", n=action.number))
        table.log(logged(lines[-1]))
        table.concerns(*(step.member for step in action.steps))
        if told and (more := len(action.steps) - 1):
            after = plural(
                more, "With {n} later step on its card.", "With {n} later steps on its card."
            )
            lines.append(after)
    private = any(action.first.visibility in ("secret", "private") for action in actions)
    return Card(title, [shorten(line, 300) for line in lines], tone="muted", private=private)
