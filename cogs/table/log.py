"""/log show: a channel's or a character's history, a page at a time."""

from dataclasses import dataclass
from typing import Any, Literal

from bot import roster
from bot.store import journal
from bot.store.journal import Action
from bot.store.records import Record, Ref
from bot.table import Table
from bot.ui.card import Card, Reply
from bot.ui.markup import as_message, bold, markdown, message_link, struck, timestamp
from bot.ui.paging import page_buttons
from cogs.table import routes
from rules.errors import Refusal
from rules.messages.values import Markdown
from rules.text import Text, clip, join, say, shorten, width

PAGE_SIZE = 6
_DETAIL_ROOM = 450


@dataclass(frozen=True)
class Scope:
    """Whose history to show: a character's, or else this channel's."""

    character: Record[Any] | None = None

    @property
    def ref(self) -> Ref | None:
        return self.character.ref if self.character else None

    @property
    def name(self) -> Text:
        return self.character.name if self.character else say("This channel")

    @property
    def address(self) -> Ref:
        """The kind and key for a link, both empty for the channel."""
        return self.ref or ("", "")


async def scope_by_name(table: Table, name: str | None) -> Scope:
    return Scope(await roster.find(table, None, name, "visible") if name else None)


async def scope_from_link(table: Table, kind: str, key: str) -> Scope:
    if not kind:
        return Scope()
    character = (
        await table.get(table.registry.kinds[kind], key) if kind in table.registry.kinds else None
    )
    if character is None or not table.sees(character):
        raise Refusal("That character has been deleted.")
    return Scope(character)


def card_link(table: Table, action: Action) -> str:
    step = next((step for step in action.steps if step.message), None)
    # Away from a server, nothing says which server a channel is in.
    if step is None or table.actor.outside_server:
        return ""
    return message_link(table.actor.guild, step.channel, step.message or 0)


def _undone(line: Text) -> Text:
    return say("{line} (undone)", line=line)


def mark_if_undone(action: Action, headline: Text) -> Text:
    """Strikes a headline through if its whole action was undone."""
    return _undone(struck(headline)) if action.first.shown_status == "undone" else headline


def detail_lines(action: Action) -> list[Text]:
    """Returns the lines after the headline: the working, and then each press that followed."""
    whole = action.first.shown_status == "undone"
    return [
        _undone(line) if step.shown_status == "undone" and not whole else line
        for step in action.steps
        for line in step.lines
    ][1:]


def _details(table: Table, action: Action) -> Text:
    """Returns the detail lines as one. Escapes count towards its room, so that any page fits."""
    whole = join(" · ", detail_lines(action))
    if width(markdown(whole, table.language)) <= _DETAIL_ROOM:
        return whole
    # Without its styles, which a cut could leave open.
    return Markdown(clip(markdown(as_message(table.words(whole)), table.language), _DETAIL_ROOM))


def _format_action(table: Table, action: Action) -> Text:
    first, link = action.first, card_link(table, action)
    number = Markdown(f"[#{action.number}]({link})" if link else f"#{action.number}")
    who = join(" ", [bold(number), shorten(first.by, 32)])
    hidden = "" if first.visibility == "public" else say("hidden")
    details = _details(table, action)
    lines = [
        join(" · ", [who, timestamp(first.at), hidden]),
        mark_if_undone(action, shorten(action.headline, 120)),
        details and join(" ", ["↳", details]),
    ]
    return join("\n", lines)


async def _page_card(table: Table, scope: Scope, edge: int, *, older: bool) -> Card:
    found = await journal.history(
        table, table.viewer, scope.ref, edge, older=older, limit=PAGE_SIZE + 1
    )
    shown, further = found[-PAGE_SIZE:] if older else found[:PAGE_SIZE], len(found) > PAGE_SIZE
    if not shown:
        return Card(
            say("Log"), [say("Nothing has happened yet.")], heading=scope.name, private=True
        )
    earlier, later = (further, bool(edge)) if older else (True, further)
    buttons = page_buttons(
        routes.LOG_PAGE(*scope.address, "older", shown[0].number) if earlier else None,
        routes.LOG_PAGE(*scope.address, "newer", shown[-1].number) if later else None,
        (say("Older"), say("Newer")),
    )
    return Card(
        say("Log"),
        [_format_action(table, action) for action in shown],
        (),
        [buttons],
        scope.name,
        private=True,
    )


async def show_log(table: Table, name: str | None) -> Reply:
    return await _page_card(table, await scope_by_name(table, name), 0, older=True)


@routes.LOG_PAGE.handler
async def turn_page(
    table: Table, kind: str, key: str, way: Literal["older", "newer"], edge: int
) -> Reply:
    return await _page_card(
        table, await scope_from_link(table, kind, key), edge, older=way == "older"
    )
