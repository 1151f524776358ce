"""Working out which messages a step posts and edits.

Cards are drawn before the commit, so one that cannot be drawn stops its action, and sent after it.
"""

from dataclasses import dataclass, field, replace
from typing import Any

from bot.store.records import Record, Ref
from bot.table import Table
from bot.ui.card import Card, Form, Reply, Show
from bot.ui.hidden import face
from bot.ui.markup import aside

MOVED = Card(lines=["This card has moved further down."], tone="muted")


@dataclass(slots=True)
class Source:
    """The message that was pressed: a record's card, or a prompt that its answer replaces."""

    message: int
    private: bool
    prompt: bool
    ref: Ref | None


@dataclass(slots=True)
class Message:
    card: Card
    # The record that this message shows from now on.
    ref: Ref | None = None
    channel: int = 0
    id: int = 0


@dataclass
class Plan:
    form: Form | None = None
    update: Message | None = None
    posts: list[Message] = field(default_factory=list)
    edits: list[Message] = field(default_factory=list)
    # Records that lose their message, and records whose message is out of date.
    unplaced: list[Ref] = field(default_factory=list)
    stale: list[Ref] = field(default_factory=list)
    committed: bool = False


async def make_plan(table: Table, reply: Reply, source: Source | None) -> Plan:
    if isinstance(reply, Form):
        return Plan(form=reply)
    plan = Plan(committed=table.acted or table.rewrote)
    stale = await _affected(table, plan)
    for item in [reply] if isinstance(reply, Card | Show) else reply or []:
        if isinstance(item, Card):
            plan.posts.append(Message(item))
        else:
            await _show(table, item, plan)
            stale.pop(item.record.ref, None)
    if source:
        await _answer_press(table, source, plan, stale)
    if not plan.update and not plan.posts:
        plan.posts.append(Message(aside(_receipt(table))))
    plan.stale = list(stale)
    return plan


async def _affected(table: Table, plan: Plan) -> dict[Ref, None]:
    """The records whose cards this step changes. Those that it removed are marked as undone."""
    stale: dict[Ref, None] = {}
    for ref, (before, after) in table.changes.items():
        view = table.registry.views.get(ref[0])
        if view is None:
            continue
        old, new = before.read(view.kind), after.read(view.kind)
        for record in filter(None, (old, new)):
            stale.update(dict.fromkeys(view.feeds(record)))
        if old and before.message and (new is None or new.action < old.action):
            card = _undone(await face(table.before(), old))
            plan.edits.append(Message(card, None, old.channel, before.message))
            plan.unplaced += [ref] if new else []
        elif new:
            stale[ref] = None
    return stale


def _undone(card: Card) -> Card:
    title = f"Undone · ~~{card.title}~~" if card.title else "Undone"
    return replace(card, title=title, rows=(), ping=(), tone="muted")


async def _show(table: Table, show: Show, plan: Plan) -> None:
    record = await table.get(show.record.kind, show.record.key) or show.record
    card = await face(table, record)
    live = table.registry.views[record.kind.name].live and not card.private
    ref = record.ref if live else None
    if live and record.action == table.action and not table.card[0]:
        table.card = record.ref
    if show.over and (taken := (await table.row(show.over.ref)).message):
        plan.edits.append(Message(card, ref, show.over.channel, taken))
        plan.unplaced.append(show.over.ref)
        return
    if live and record.ref not in plan.unplaced and (old := (await table.row(record.ref)).message):
        plan.edits.append(Message(MOVED, None, record.channel, old))
    plan.posts.append(Message(card, ref))


async def _answer_press(table: Table, source: Source, plan: Plan, stale: dict[Ref, None]) -> None:
    """Editing the pressed message through the interaction needs no permission, so prefer it."""
    for edit in plan.edits:
        if edit.id == source.message:
            plan.edits.remove(edit)
            plan.update = edit
            return
    record = await _pressed(table, source)
    if source.private and plan.posts and plan.posts[0].card.private and source.prompt:
        plan.update = plan.posts.pop(0)
    elif source.private and source.prompt:
        plan.update = Message(aside(_receipt(table)))
    elif record and (record.ref in stale or not plan.posts):
        placed = (await table.row(record.ref)).message
        live = table.registry.views[record.kind.name].live and not source.private
        # With no message on record, the bot stopped before it could note this one.
        own = live and placed in (0, source.message) and record.ref not in plan.unplaced
        card = await face(table, record, opened=source.private)
        plan.update = Message(card, record.ref if own else None, record.channel, placed)
        if own:
            stale.pop(record.ref, None)


async def _pressed(table: Table, source: Source) -> Record[Any] | None:
    view = table.registry.views.get(source.ref[0]) if source.ref else None
    return await table.get(view.kind, source.ref[1]) if view and source.ref else None


def _receipt(table: Table) -> list[str]:
    if not table.viewer.sees(table.visibility, table.owner):
        return ["Done."]
    return table.summary[:6] or ["Nothing has changed."]
