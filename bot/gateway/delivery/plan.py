"""Turns an action's reply into a `Plan`: the messages to post and to edit.

Cards are drawn before the commit, so one that cannot be drawn stops its action, and sent after it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from bot import limits
from bot.render import pings, theme
from bot.render.cards import DEADLINE, render_card
from bot.render.hidden import has_stub
from bot.store import journal
from bot.store.alerts import Alert
from bot.store.records import Record, Ref
from bot.table import Table
from bot.turns import waits
from bot.ui.card import Card, Form, Reply, Show, SlowCard, as_posts
from bot.ui.custom_ids import Origin
from bot.ui.layout import fit_rows
from bot.ui.markup import as_markdown, private_card, struck
from bot.views import View
from rules.text import Text, join, say

_MOVED = say("This card has moved further down.")


@dataclass(slots=True)
class PressedMessage:
    """The message that was pressed: a record's card, or a prompt that its answer replaces."""

    message: int
    private: bool
    prompt: bool
    ref: Ref | None
    # Whether the member came to it from /waiting or /play.
    origin: Origin | None = None


@dataclass(slots=True)
class Outgoing:
    """A card to post, or to edit a message to."""

    card: Card
    # The record that this message shows from now on.
    ref: Ref | None = None
    channel: int = 0
    # The message to edit or, for a post, the one that it replaces.
    id: int = 0
    # Whether this card must stay posted. If two steps post it at once, the later one stays.
    kept: bool = False
    # Whether the message showed another record until now.
    reused: bool = False
    # Whether it is deleted, so that its card shows only if that fails.
    vanishes: bool = False
    # What it tells, which is tried again if Discord refuses it.
    alerts: Sequence[Alert] = ()

    def __post_init__(self) -> None:
        self.card.rows = fit_rows(self.card.rows)


@dataclass
class Plan:
    """All that one step sends to Discord."""

    form: Form | None = None
    # The pressed message's new content.
    update: Outgoing | None = None
    later: SlowCard | None = None
    posts: list[Outgoing] = field(default_factory=list)
    edits: list[Outgoing] = field(default_factory=list)
    # Records that lose their message, and records whose message is out of date.
    unplaced: list[Ref] = field(default_factory=list)
    stale: dict[Ref, None] = field(default_factory=dict)
    committed: bool = False
    # Whether records were written behind the index of waits, as by an import.
    rewrote: bool = False
    # Whether the command's options hold a secret, so that public cards are posted apart from it.
    discreet: bool = False
    # The records that now wait for someone new, or for nobody.
    changes: list[waits.WaitChange] = field(default_factory=list)
    # The alerts to send after its cards, and those that are stored until they are due.
    alerts: list[Alert] = field(default_factory=list)
    held: list[Alert] = field(default_factory=list)
    # The records whose cards the actor gets as their answer.
    shown: set[Ref] = field(default_factory=set)
    # Whether it ends an answer that began at /waiting or /play, which is then shown again.
    returns_to: Origin | None = None
    # Whether a GM set something going, which makes them the one to tell when a GM is awaited.
    runs_the_table: bool = False
    # For a GM, that the server is nearly full.
    warning: Text = ""

    @property
    def messages(self) -> list[Outgoing]:
        return [message for message in (self.update, *self.posts, *self.edits) if message]


async def make_plan(table: Table, reply: Reply, source: PressedMessage | None) -> Plan:
    """Renders the reply's cards, and lists the other cards that the step has outdated."""
    if isinstance(reply, Form):
        return Plan(form=reply)
    if isinstance(reply, SlowCard):

        async def styled() -> Card:
            return await theme.apply_theme(table, await reply.make())

        return Plan(later=SlowCard(styled))
    planner = _Planner(table)
    await planner.note_changes()
    await planner.post(reply)
    await planner.note_people()
    if source:
        await planner.answer_press(source)
    elif table.discreet or table.visibility != "public":
        planner.answer_privately()
    return planner.finished()


async def plan_stale_press(table: Table, why: Text, source: PressedMessage) -> Plan:
    """Plans the answer to a stale press: why it did nothing, and its card brought up to date."""
    planner = _Planner(table)
    await planner.answer_press(source)
    await planner.post(private_card(why, tone="bad"))
    return planner.finished()


async def plan_repost(table: Table, what: Card | Ref) -> Plan:
    """Plans another try of a card, or of a record's if that still exists. It pings nobody."""
    planner = _Planner(table)
    if isinstance(what, Card):
        await planner.post(what)
    elif record := await planner.record_showing(what):
        await planner.post(Show(record))
    plan = planner.finished()
    plan.posts = [without_pings(post) for post in plan.posts if not post.card.private]
    return plan


def without_pings(message: Outgoing) -> Outgoing:
    """Returns a message that notifies nobody, for a card that is posted a second time."""
    return replace(message, card=replace(message.card, ping=()))


class _Planner:
    def __init__(self, table: Table) -> None:
        self._table, self._views = table, table.registry.of(View)
        self._plan = Plan(committed=table.acted or table.rewrote, rewrote=table.rewrote)

    async def note_changes(self) -> None:
        """Marks the cards of changed records as stale, and strikes out those of removed ones."""
        table, plan = self._table, self._plan
        # Those that succeed another go last, once it is known whether that one has a message.
        heirs: list[tuple[Ref, Ref]] = []
        for ref, (before, after) in table.changes.items():
            if (view := self._views.get(ref[0])) is None:
                continue
            old, new = before.read(view.kind), after.read(view.kind)
            for record in filter(None, (old, new)):
                plan.stale.update(dict.fromkeys(view.shown_on(record)))
            if not (old and new) and (either := old or new) and (first := view.succeeds(either)):
                heirs.append((ref, first))
            else:
                await self._note_change(ref)
        for ref, first in sorted(heirs):
            if not await self._pass_message(ref, first):
                await self._note_change(ref)
        if self._table.acted:
            plan.changes, stale = await waits.update_index(self._table)
            plan.stale.update(dict.fromkeys(stale))

    async def _note_change(self, ref: Ref) -> None:
        table, plan, view = self._table, self._plan, self._views[ref[0]]
        before, after = table.changes[ref]
        old, new = before.read(view.kind), after.read(view.kind)
        if old and before.message and (new is None or new.action < old.action):
            undone = table.status == "undo" or journal.strikes_out(table)
            card = await render_card(table.before(), old)
            card = _struck_out(card, say("Undone") if undone else say("Deleted"))
            plan.edits.append(Outgoing(card, None, old.channel, before.message, reused=True))
            plan.unplaced += [ref] if new else []
        elif new and not old and before.message and table.status == "undo":
            # Its message was struck out, and now shows it again.
            await self._show_on(ref, before.message)
        elif new:
            plan.stale[ref] = None
            if old and before.message and new.action > old.action and not view.keep(old):
                # The next board or chase in a channel leaves the last one's message alone.
                plan.unplaced += [ref] if view.keep(new) else []

    async def _pass_message(self, heir: Ref, first: Ref) -> bool:
        """Gives a new record its predecessor's message, or hands that back. Returns whether."""
        made = self._table.changes[heir][0].body is None
        giver, taker = (first, heir) if made else (heir, first)
        message = 0 if giver in self._plan.unplaced else await self._message_of(giver)
        placed = taker not in self._plan.unplaced and await self._message_of(taker)
        placed = placed or any(edit.ref == taker for edit in self._plan.edits)
        if placed or not message or not await self._show_on(taker, message):
            return False
        self._plan.unplaced.append(giver)
        return True

    async def _show_on(self, ref: Ref, message: int) -> bool:
        """Plans an edit that makes a message show a record. Returns whether there is one."""
        row = await self._table.row(ref)
        if record := row.read(self._views[ref[0]].kind):
            card = await render_card(await self._table.in_campaign(row.campaign), record)
            self._plan.edits.append(Outgoing(card, ref, record.channel, message, reused=True))
        return record is not None

    async def note_people(self) -> None:
        """Drops the pings of members who turned them off, and notes the table's GM."""
        table, plan = self._table, self._plan
        for card in (post.card for post in plan.posts if post.card.ping):
            unwilling = set(card.to_ping).difference(await pings.wanting_pings(table, card.to_ping))
            card.ping = [user for user in card.ping if user not in unwilling]
        asked = {member for change in plan.changes for member in change.begun}
        leads = asked - {0, table.actor.user} or any(post.kept for post in plan.posts)
        if (
            leads
            and table.acted
            and table.status != "undo"
            and waits.may_consent_for_players(table)
        ):
            plan.runs_the_table = True
            pings.mark_gm(table)

    async def post(self, reply: Reply) -> None:
        assert not isinstance(reply, Form | SlowCard)
        for item in as_posts(reply):
            if isinstance(item, Card):
                self._plan.posts.append(Outgoing(await theme.apply_theme(self._table, item)))
            else:
                await self._show(item)
                self._plan.stale.pop(item.record.ref, None)

    async def _show(self, show: Show) -> None:
        table, plan = self._table, self._plan
        record = await table.get(show.record.kind, show.record.key) or show.record
        card = await render_card(table, record)
        view = self._views[record.kind.name]
        ref = record.ref if view.live and not card.private else None
        if ref and record.action == table.action and not table.card[0]:
            table.card = ref
        if show.over and (taken := await self._message_of(show.over.ref)):
            plan.edits.append(Outgoing(card, ref, show.over.channel, taken, reused=True))
            plan.unplaced.append(show.over.ref)
            return
        old = await self._message_of(ref) if ref and ref not in plan.unplaced else 0
        if old:
            plan.edits.append(moved_notice(view, card, record.channel, old))
        plan.shown.add(record.ref)
        if has_stub(record) and table.sees(record):
            plan.posts.append(Outgoing(await render_card(table, record, opened=True)))
        plan.posts.append(Outgoing(card, ref, record.channel, old, kept=view.keep(record)))

    async def answer_press(self, source: PressedMessage) -> None:
        """Chooses what the pressed message becomes. Editing it this way needs no permission."""
        plan = self._plan
        if edit := next((edit for edit in plan.edits if edit.id == source.message), None):
            plan.edits.remove(edit)
            plan.update = edit
            plan.shown.update([edit.ref] if edit.ref else ())
        elif plan.posts and plan.posts[0].card.in_place:
            plan.update = plan.posts.pop(0)
        elif source.private and source.prompt:
            further = plan.posts and plan.posts[0].card.private
            plan.update = plan.posts.pop(0) if further else self._receipt()
        elif (
            (record := await self.record_showing(source.ref))
            and (record.ref in plan.stale or not plan.posts)
            and not await self._has_left(record, source)
        ):
            plan.update = await self._redrawn(record, source)
            plan.shown.add(record.ref)

    async def _has_left(self, record: Record[Any], source: PressedMessage) -> bool:
        """Whether a channel's board or tracker is over, and its message is now another card."""
        view = self._views[record.kind.name]
        if source.private or record.key != str(record.channel) or not view.live:
            return False
        return not view.keep(record) and await self._message_of(record.ref) != source.message

    async def record_showing(self, ref: Ref | None) -> Record[Any] | None:
        """Returns the record whose card shows this one, which is usually itself."""
        view = self._views.get(ref[0]) if ref else None
        record = await self._table.get(view.kind, ref[1]) if view and ref else None
        outer = view.within(record) if view and record else None
        return await self.record_showing(outer) if outer else record

    async def _redrawn(self, record: Record[Any], source: PressedMessage) -> Outgoing:
        placed = await self._message_of(record.ref)
        view = self._views[record.kind.name]
        # With no message on record, or a board's older one, the bot stopped before it noted this.
        latest = placed in (0, source.message) or (view.keep(record) and placed < source.message)
        own = view.live and latest and not source.private and record.ref not in self._plan.unplaced
        if own:
            self._plan.stale.pop(record.ref, None)
        card = await render_card(self._table, record, opened=source.private)
        return Outgoing(card, record.ref if own else None, record.channel, placed)

    def answer_privately(self) -> None:
        """Makes the first answer private, since whoever sees it can read the command's options."""
        self._plan.discreet, posts = True, self._plan.posts
        if posts and not posts[0].card.private:
            posts.insert(0, self._receipt())

    def finished(self) -> Plan:
        """Returns the plan, with a receipt if it has no other answer."""
        if not self._plan.update and not self._plan.posts:
            self._plan.posts.append(self._receipt())
        for message in self._plan.messages:
            message.card = message.card.spoken_in(self._table.language)
        self._plan.warning = limits.quota_warning(self._table)
        return self._plan

    def _receipt(self) -> Outgoing:
        table = self._table
        if not table.viewer.sees(table.visibility, table.owner):
            return Outgoing(private_card(say("Done. The result is hidden from you.")))
        if self._is_on_a_public_card():
            return Outgoing(private_card(say("Done."), tone="muted"))
        logged = table.summary
        lines = logged if len(logged) <= 7 else [*logged[:6], say("And so on.")]
        return Outgoing(private_card(lines or [say("Nothing has changed.")]))

    def _is_on_a_public_card(self) -> bool:
        """Whether the step posts its result for all to see, or adds to a card that shows it."""
        table, posts = self._table, self._plan.posts
        follows = table.action != table.seq and table.visibility == "public"
        return follows or any(not post.card.private for post in posts)

    async def _message_of(self, ref: Ref) -> int:
        return (await self._table.row(ref)).message


def moved_notice(view: View[Any], card: Card, channel: int, message: int) -> Outgoing:
    """Returns the edit for a message whose card has been posted again further down."""
    moved = Card(lines=[_MOVED], tone="muted", language=card.language)
    return Outgoing(moved, None, channel, message, reused=True, vanishes=view.vanishes)


def _struck_out(card: Card, fate: Text) -> Card:
    title = join(" · ", [fate, struck(as_markdown(card.title))]) if card.title else fate
    fields = [each for each in card.fields if each[0] != DEADLINE]
    return replace(card, title=title, fields=fields, rows=(), ping=(), tone="muted")
