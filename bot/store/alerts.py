"""Alerts: the pings, reminders and notices that are yet to be sent, kept in the index of waits.

A ping or a reminder is on its wait's own row, so it is written and deleted with that at no cost.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from sqlalchemy import ColumnElement, Executable, delete, select, update

from bot.store import summaries
from bot.store.journal import STANDING
from bot.store.records import Ref, Visibility
from bot.store.schema import journal, waits
from bot.store.store import Store
from bot.store.timers import on_shards
from bot.store.unit import NO_ALERT, Unit
from bot.store.wait_index import for_record
from bot.store.writer import Write
from rules.text import Text

About = Literal["deadline", "card", "reminder", "move", "answered"]
# News that is nobody's wait has a row of its own, under a member that no one is: a deadline's
# notice, a card that a deadline posts, and that everyone has answered.
NOBODY: dict[About, int] = {"deadline": -1, "card": -2, "answered": -3}
# The seconds before each further try of an alert that Discord refused.
PAUSES = (60, 2 * 60, 5 * 60, 15 * 60, 30 * 60)
# How many of a channel's alerts are taken at once.
_TAKEN = 100


@dataclass(frozen=True)
class Alert:
    """One thing to tell of a record. `seq` and `since` are the step that gave rise to it."""

    guild: int
    kind: str
    key: str
    member: int
    channel: int
    seq: int
    since: int
    about: About
    due: int = 0
    tries: int = 0

    @property
    def ref(self) -> Ref:
        return self.kind, self.key

    def row(self) -> tuple[ColumnElement[bool], ...]:
        """Returns the condition for its row, unless the wait has since begun again."""
        own = waits.c.member == self.member, waits.c.seq == self.seq
        return *for_record(self.guild, self.ref), *own


_RENAMED = {"about": "alert", "due": "alert_due", "tries": "alert_tries"}
_ALERTS = (
    select(*(waits.c[_RENAMED.get(name, name)].label(name) for name in Alert.__dataclass_fields__))
    .where(waits.c.alert_due.is_not(None))
    .order_by(waits.c.alert_due)
)


def _columns(alert: Alert) -> dict[str, Any]:
    return {column: getattr(alert, name) for name, column in _RENAMED.items()}


def backed_off(alerts: Iterable[Alert], now: int, *, last: bool = False) -> list[Alert]:
    """Returns those that have tries left, with their next. With `last`, that is soon and final."""
    return [
        replace(alert, due=now + PAUSES[0], tries=len(PAUSES))
        if last
        else replace(alert, due=now + PAUSES[alert.tries], tries=alert.tries + 1)
        for alert in alerts
        if alert.tries < len(PAUSES)
    ]


def hold(unit: Unit, alert: Alert) -> None:
    """Stores an alert as part of the step that gives rise to it."""
    if alert.member < 0:
        unit.wait_on(alert.ref, alert.channel, [alert.member], ())
    unit.alerts[*alert.ref, alert.member] = _columns(alert)


async def earliest(store: Store, shards: int, own: Collection[int]) -> Alert | None:
    """Returns the next alert of the servers on those shards."""
    rows = await store.fetch(_ALERTS.where(on_shards(shards, own)).limit(1))
    return Alert(**rows[0]) if rows else None


async def due_in(store: Store, guild: int, channel: int, now: int) -> list[Alert]:
    """Returns a channel's alerts that are due."""
    here = waits.c.guild == guild, waits.c.channel == channel, waits.c.alert_due <= now
    return [Alert(**row) for row in await store.fetch(_ALERTS.where(*here).limit(_TAKEN))]


async def claim(store: Store, due: Sequence[Alert], later: Iterable[Alert]) -> bool:
    """Spends alerts, so that none is sent twice, except for those that are put off until `later`.

    If another process has claimed one, or its wait has ended, it takes none and returns False.
    """
    kept = {(alert.ref, alert.member): alert for alert in later}
    async with store.writer.transaction() as connection:
        for alert in sorted(due, key=lambda alert: (alert.ref, alert.member)):
            unchanged = *alert.row(), waits.c.alert_due == alert.due
            change: Executable = delete(waits).where(*unchanged)
            if (again := kept.get((alert.ref, alert.member))) or alert.member >= 0:
                columns = _columns(again) if again else NO_ALERT
                change = update(waits).where(*unchanged).values(columns)
            if not (await connection.execute(change)).rowcount:
                await connection.rollback()
                return False
    return True


async def save(store: Store, alerts: Iterable[Alert]) -> None:
    """Stores alerts outside any step. One whose wait has ended or begun again is left out."""
    write = Write()
    for alert in alerts:
        row = vars(alert) | _columns(alert)
        if alert.member >= 0:
            write.alerts.append({f"at_{name}": value for name, value in row.items()})
        else:
            write.waits_begun.append(row | {"due": None, "deadline": None})
    await store.writer.commit(write)


async def cancel_pings(store: Store, guild: int, ref: Ref, members: Collection[int]) -> None:
    """Drops the pings that a record owes to members, who have now been told in another way."""
    theirs = *for_record(guild, ref), waits.c.member.in_(members), waits.c.alert == "move"
    await store.execute(update(waits).where(*theirs).values(NO_ALERT))


async def standing_step(unit: Unit, seq: int) -> tuple[Visibility, list[Text]] | None:
    """Returns how hidden a step is and what it logged, unless it is undone or gone."""
    own = journal.c.guild == unit.actor.guild, journal.c.seq == seq, STANDING
    rows = await unit.server.fetch(select(journal.c.visibility, journal.c.summary).where(*own))
    return (rows[0]["visibility"], summaries.unpack(rows[0]["summary"])) if rows else None
