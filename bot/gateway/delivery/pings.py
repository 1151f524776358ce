"""Decides whom to ping, and when. A ping for someone at the table is held until they have left."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, get_args

from cachetools import LRUCache

from bot.gateway.delivery.plan import Outgoing, Plan, plan_repost
from bot.render import pings
from bot.store import alerts, recent
from bot.store.alerts import NOBODY, About, Alert
from bot.store.records import Record, Ref
from bot.store.unit import Actor
from bot.table import Table
from bot.turns import deadlines, waits

REMEMBERED = 5000
# Whoever has used the bot in a channel within this many seconds is at the table.
PRESENT_SECONDS = 5 * 60

# A channel, and a member in it.
Seat = tuple[int, int]


def _alert(table: Table, ref: Ref, channel: int, about: About, member: int = 0) -> Alert:
    actor = table.actor
    return Alert(actor.guild, *ref, NOBODY.get(about, member), channel, table.seq, actor.at, about)


def _mark_for_retry(table: Table, posts: Iterable[Outgoing]) -> None:
    """Makes alerts of a deadline's notice and cards, since no member is there to miss them."""
    channel = table.actor.channel
    notice, *cards = (post for post in posts if not post.card.private)
    notice.channel = channel
    notice.alerts = [_alert(table, ("step", str(table.seq)), channel, "deadline")]
    for post in cards:
        post.alerts = [_alert(table, post.ref, channel, "card")] if post.ref else []


def _was_shown(table: Table, record: Record[Any], shown: Collection[Ref]) -> bool:
    return any(ref in shown for ref in waits.cards_showing(table, record))


class Pinger:
    """Remembers who was active lately, so that a live table costs no query and no ping."""

    def __init__(self) -> None:
        # When each was last seen, even in an interaction that left no step.
        self.seen: LRUCache[Seat, int] = LRUCache(REMEMBERED)
        # By channel, the GM who runs its table.
        self.gms: LRUCache[int, int] = LRUCache(REMEMBERED)

    def note(self, actor: Actor, plan: Plan) -> None:
        self.seen[actor.channel, actor.user] = actor.at
        if plan.runs_the_table:
            self.gms[actor.channel] = actor.user

    def away_at(self, actor: Actor, seat: Seat) -> int:
        """Returns when a member stops counting as at the table, as far as this process has seen."""
        return (actor.at if seat[1] == actor.user else self.seen.get(seat, 0)) + PRESENT_SECONDS

    def add_alerts(self, table: Table, plan: Plan) -> None:
        """Adds a step's alerts to its plan. Those that must wait are committed with the step."""
        actor = table.actor
        if actor.user == waits.DEADLINE_USER and table.acted:
            _mark_for_retry(table, plan.posts)
        if not plan.changes or actor.outside_server:
            return
        named = {(actor.channel, user) for post in plan.posts for user in post.card.to_ping}
        for alert, user in self._arising(table, plan):
            due = self.away_at(actor, (alert.channel, user))
            if user and due > actor.at and (alert.channel, user) not in named:
                plan.held.append(replace(alert, due=due))
                alerts.hold(table, plan.held[-1])
            else:
                plan.alerts.append(alert)

    def _arising(self, table: Table, plan: Plan) -> Iterator[tuple[Alert, int]]:
        """Yields what a step gives someone to be told, and whom: 0 for a GM who is not known."""
        actor, campaign_gms = table.actor, table.campaign.gms if table.campaign else ()
        for change in plan.changes:
            record, channel = change.record, change.record.channel
            leads = plan.runs_the_table and channel == actor.channel
            gm = actor.user if leads else self.gms.get(channel, 0)
            may_be_gm = not gm or record.owner in (gm, *campaign_gms)
            if change.answered and may_be_gm and record.owner not in (0, actor.user):
                yield _alert(table, record.ref, channel, "answered"), record.owner
            for member in change.begun:
                user = member or gm
                knows = user and user == actor.user and _was_shown(table, record, plan.shown)
                if pings.may_ping(record, member) and not knows:
                    yield _alert(table, record.ref, channel, "move", member), user

    def not_yet_told(self, owed: Iterable[Alert], notified: Collection[Seat]) -> list[Alert]:
        """Returns the alerts but for those whose member a new card is known to have pinged."""
        return [a for a in owed if (a.channel, a.member or self.gms.get(a.channel)) not in notified]

    async def plan_alerts(
        self,
        table: Table,
        due: Sequence[Alert],
        notified: Collection[Seat] = (),
        shown: Collection[Ref] = (),
    ) -> Plan:
        """Plans the messages for alerts. Some are `held` for longer, and the lapsed are left out.

        `notified` and `shown` are whom the step at hand has pinged, and what it showed its actor.
        """
        groups: dict[tuple[About, Ref], list[Alert]] = {}
        for alert in sorted(due, key=lambda a: (get_args(About).index(a.about), a.seq, a.ref)):
            groups.setdefault((alert.about, alert.ref), []).append(alert)
        planner = _AlertPlanner(self, notified, shown)
        for (about, ref), group in groups.items():
            if about == "deadline":
                await planner.add_notice(table, group[0])
            else:
                await planner.add(await table.in_campaign((await table.row(ref)).campaign), group)
        return planner.plan


@dataclass
class _AlertPlanner:
    """Turns alerts into messages, of which at most one pings each member in a channel."""

    pinger: Pinger
    notified: Collection[Seat]
    shown: Collection[Ref]
    plan: Plan = field(default_factory=Plan)
    pinged: dict[Seat, Outgoing] = field(default_factory=dict)
    # By channel, when each member last took a step. That outlasts a restart.
    steps: dict[int, dict[int, int]] = field(default_factory=dict)

    async def add_notice(self, table: Table, alert: Alert) -> None:
        """Adds a deadline's notice, unless that has been undone."""
        if card := await deadlines.notice_of(table, alert.seq):
            self._add_repost(await plan_repost(table, card), alert)

    async def add(self, table: Table, group: Sequence[Alert]) -> None:
        """Adds the message for one record's alerts of one sort."""
        first = group[0]
        if first.about == "card":
            self._add_repost(await plan_repost(table, first.ref), first)
            return
        record, owed = await waits.of(table, first.ref)
        owed = owed if first.about == "move" else waits.needed(owed)
        if record is None or (first.about == "answered") == bool(owed):
            return
        gms = await pings.gms_to_ping(table, record.channel)
        if len(gms) == 1:
            self.pinger.gms.setdefault(record.channel, gms[0])
        if first.about == "answered":
            told = [record.owner] if record.owner in gms and not record.hidden else []
            audiences = {first.member: await pings.wanting_pings(table, told)}
        else:
            audiences = await pings.audiences(table, record, owed, gms)
        ready = [
            alert
            for alert in group
            if (users := audiences.get(alert.member))
            and (alert.about == "reminder" or await self._is_ready(table, record, alert, users))
        ]
        if ready:
            chosen = {alert.member: audiences[alert.member] for alert in ready}
            card = await pings.alert_card(table, first.about, record, owed, chosen)
            card.language = table.language
            self.plan.posts.append(post := Outgoing(card, None, record.channel, alerts=ready))
            self.pinged |= {(record.channel, user): post for user in card.ping}

    def _add_repost(self, again: Plan, alert: Alert) -> None:
        self.plan.posts += (replace(p, channel=alert.channel, alerts=[alert]) for p in again.posts)
        self.plan.edits += again.edits

    async def _is_ready(
        self, table: Table, record: Record[Any], alert: Alert, users: Collection[int]
    ) -> bool:
        """Whether to ping now. If not, they have been told already, or the alert is held."""
        actor, seats = table.actor, [(record.channel, user) for user in users]
        if any(seat in self.notified for seat in seats):
            return False
        if actor.user in users and _was_shown(table, record, self.shown):
            return False
        if post := next((self.pinged[seat] for seat in seats if seat in self.pinged), None):
            if alert.about == "move" and len({each.ref for each in post.alerts}) == 1:
                post.card = pings.with_more(post.card)
            post.alerts = [*post.alerts, alert]
            return False
        away = max([await self._away_at(table, seat) for seat in seats])
        if alert.about == "answered" and away > alert.since + PRESENT_SECONDS:
            return False  # They have been back since, and have seen it.
        if away > actor.at:
            self.plan.held.append(replace(alert, due=away))
        return away <= actor.at

    async def _away_at(self, table: Table, seat: Seat) -> int:
        channel, user = seat
        if channel not in self.steps:
            self.steps[channel] = await recent.last_steps(table, channel)
        stepped = self.steps[channel].get(user, 0)
        return max(stepped + PRESENT_SECONDS, self.pinger.away_at(table.actor, seat))
