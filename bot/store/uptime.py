"""Records when each shard was last up, so that timers stop while it is down."""

from collections.abc import Collection

from sqlalchemy import ColumnElement, case, select, update

from bot.store.schema import facts, waits
from bot.store.store import Store
from bot.store.timers import on_shards
from bot.store.writer import Rows, Write

_PREFIX = "up."


def _key(shards: int, shard: int) -> str:
    return f"{_PREFIX}{shards}.{shard}"


def _noting(shards: int, up: Collection[int], now: int) -> Rows:
    return [{"key": _key(shards, shard), "value": str(now)} for shard in up]


async def record_uptime(store: Store, shards: int, up: Collection[int], now: int) -> None:
    """Records that the shards in `up`, out of `shards`, have been serving until now."""
    await store.writer.commit(Write(facts=_noting(shards, up, now)))


async def postpone_timers(store: Store, shards: int, shard: int, now: int) -> int:
    """Postpones a shard's timers by the time that it has been down, and returns those seconds."""
    rows = await store.fetch(select(facts).where(facts.c.key.startswith(_PREFIX)))
    # The number of shards may have changed, and then any of the old ones speaks for this.
    ours = (
        int(row["value"])
        for row in rows
        if row["key"] == _key(shards, shard) or not row["key"].startswith(f"{_PREFIX}{shards}.")
    )
    down = min(now, max(ours, default=now))
    lost: ColumnElement[int] = now - case((waits.c.since > down, waits.c.since), else_=down)
    running = (waits.c.due.is_not(None), waits.c.since < now, on_shards(shards, [shard]))
    later = update(waits).where(*running)
    later = later.values(due=waits.c.due + lost, deadline=waits.c.deadline + lost)
    await store.writer.commit(Write(statements=[later], facts=_noting(shards, [shard], now)))
    store.forget_play()
    return now - down
