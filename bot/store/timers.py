"""Timers: the entries of the waits index that are due at a time, each claimed by one process."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import ColumnElement, select, update

from bot.store.records import Ref
from bot.store.schema import waits
from bot.store.store import Store
from bot.store.wait_index import for_record

# A claim lasts this many seconds, so that what a killed process had claimed is taken up again.
LEASE = 5 * 60


@dataclass(frozen=True)
class Timer:
    guild: int
    kind: str
    key: str
    member: int
    channel: int
    due: int
    deadline: int | None

    @property
    def ref(self) -> Ref:
        return self.kind, self.key

    def expired(self, now: int) -> bool:
        """Whether time is up, so that it is too late for a reminder."""
        return self.deadline is not None and self.deadline <= now

    def unchanged(self) -> tuple[ColumnElement[bool], ...]:
        """Returns the condition for its row, unless that has been changed since it was read."""
        return (
            *for_record(self.guild, self.ref),
            waits.c.member == self.member,
            waits.c.due == self.due,
        )


_TIMERS = select(*(waits.c[name] for name in Timer.__dataclass_fields__)).where(
    waits.c.due.is_not(None)
)


def on_shards(shards: int, own: Collection[int]) -> ColumnElement[bool]:
    """Returns the condition for the waits of servers on the `own` shards, out of `shards`."""
    return (waits.c.guild // 2**22 % shards).in_(own)


async def earliest(store: Store, shards: int, own: Collection[int]) -> Timer | None:
    """Returns the next timer of the servers on those shards."""
    rows = await store.fetch(_TIMERS.where(on_shards(shards, own)).order_by(waits.c.due).limit(1))
    return Timer(**rows[0]) if rows else None


async def soonest_deadlines(store: Store, shards: int, shard: int, limit: int) -> list[Timer]:
    """Returns the timers with a deadline on one shard, the soonest first."""
    query = _TIMERS.where(on_shards(shards, [shard]), waits.c.deadline.is_not(None))
    return [Timer(**row) for row in await store.fetch(query.order_by(waits.c.due).limit(limit))]


async def of(store: Store, guild: int, ref: Ref) -> list[Timer]:
    """Returns a record's timers."""
    return [Timer(**row) for row in await store.fetch(_TIMERS.where(*for_record(guild, ref)))]


async def claim(store: Store, guild: int, ref: Ref, now: int) -> list[Timer]:
    """Claims a record's due timers for this process, and returns them as they now stand.

    A reminder becomes an alert, which is due at once. A deadline is only leased.
    """
    due, claimed = [timer for timer in await of(store, guild, ref) if timer.due <= now], []
    async with store.writer.transaction() as connection:
        for timer in due:
            then = now + LEASE if timer.expired(now) else timer.deadline
            take = update(waits).where(*timer.unchanged()).values(due=then)
            if not timer.expired(now):
                take = take.values(alert="reminder", alert_due=now, alert_tries=0)
            taken = await connection.execute(take)
            claimed += [replace(timer, due=then or 0)] * taken.rowcount
    return claimed


async def put_off(store: Store, timers: Sequence[Timer], until: int) -> None:
    """Postpones timers that could not be acted on."""
    for timer in timers:
        await store.execute(update(waits).where(*timer.unchanged()).values(due=until))


async def finish(store: Store, timers: Sequence[Timer]) -> None:
    """Stops timers, and leaves their waits. One whose wait has begun again keeps running."""
    for timer in timers:
        stop = update(waits).where(*timer.unchanged())
        await store.execute(stop.values(due=None, deadline=None))
        store.forget_play(timer.guild)
