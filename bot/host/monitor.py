"""/health and Prometheus's /metrics. They hold numbers alone: no id, name or content."""

import asyncio
import os
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CollectorRegistry, Histogram, Metric, ProcessCollector
from prometheus_client.aiohttp import make_aiohttp_handler
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily
from prometheus_client.registry import Collector
from sqlalchemy import select

from bot.app import Tablerunner
from bot.errors import SetupError
from bot.store import metrics
from bot.store.engine import Unavailable
from bot.store.faults import Fault
from bot.store.schema import journal

DATABASE_TIMEOUT = 2
# Reads go on working on a full disk, so a refused write counts against health for this long.
DISK_MEMORY = 60
_BUCKETS = (0.025, 0.05, 0.1, 0.25, 0.5, 1, 1.5, 2, 3, 5)
_ERRORS = ("unexpected", "discord", "backup", *(f"database_{f.name.lower()}" for f in Fault))


def _labelled(name: str, meaning: str, group: str, kinds: tuple[str, ...]) -> Metric:
    family = CounterMetricFamily(f"tablerunner_{name}", meaning, labels=["kind"])
    for kind in kinds:
        family.add_metric([kind], metrics.counts[f"{group}.{kind}"])
    return family


class _Collector(Collector):
    def __init__(self, bot: Tablerunner) -> None:
        self._bot, self._backups = bot, bot.store.backups

    def collect(self) -> Iterator[Metric]:
        yield _labelled("slow_answers", "Answers deferred, or late", "answer", ("deferred", "late"))
        yield _labelled("cache_lookups", "Actions by their server", "cache", ("hit", "miss"))
        yield _labelled("database_trips", "Queries and commits", "sql", ("read", "commit"))
        yield _labelled("errors", "Errors", "error", _ERRORS)
        queues = GaugeMetricFamily("tablerunner_queue_depth", "Work waiting", labels=["kind"])
        queues.add_metric(["interactions"], self._bot.dispatcher.under_way)
        queues.add_metric(["writes"], self._bot.store.writer.queued)
        yield queues
        if self._backups and self._backups.scheduled:
            name = "tablerunner_last_backup_timestamp_seconds"
            yield GaugeMetricFamily(name, "When the newest was made", self._backups.latest())


async def _database_health(bot: Tablerunner) -> str:
    # A timeout leaves the read running: cancelling it would cost the pool a connection.
    probe = asyncio.ensure_future(_answers(bot))
    await asyncio.wait([probe], timeout=DATABASE_TIMEOUT)
    if Fault.DAMAGED.name in metrics.faults_at:
        return "damaged"
    if time.monotonic() - metrics.faults_at.get(Fault.DISK.name, -DISK_MEMORY) < DISK_MEMORY:
        return "disk full or failing"
    return "ok" if probe.done() and probe.result() else "not answering"


async def _answers(bot: Tablerunner) -> bool:
    try:
        await bot.store.fetch(select(journal.c.seq).limit(1))
    except Unavailable:
        return False
    return True


def _discord_health(bot: Tablerunner) -> str:
    connected = bot.is_ready() and not any(shard.is_closed() for shard in bot.shards.values())
    return "ok" if connected else "not connected"


@asynccontextmanager
async def monitoring(bot: Tablerunner) -> AsyncIterator[None]:
    """Serves /health and /metrics while the block runs."""

    async def health(_request: web.Request) -> web.Response:
        parts = {"discord": _discord_health(bot), "database": await _database_health(bot)}
        return web.json_response(parts, status=200 if set(parts.values()) == {"ok"} else 503)

    registry = CollectorRegistry()
    registry.register(_Collector(bot))
    ProcessCollector(registry=registry)
    times = Histogram(
        "tablerunner_acknowledgement_seconds",
        "From taking up an interaction to Discord's receipt of the first response",
        buckets=_BUCKETS,
        registry=registry,
    )
    app = web.Application()
    app.add_routes(
        [web.get("/health", health), web.get("/metrics", make_aiohttp_handler(registry))]
    )
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    metrics.on_acknowledged.append(times.observe)
    try:
        await _listen(runner, bot.config.metrics_host, bot.config.metrics_port)
        yield
    finally:
        metrics.on_acknowledged.remove(times.observe)
        await runner.cleanup()


async def _listen(runner: web.AppRunner, host: str, port: int | None) -> None:
    try:
        await web.TCPSite(runner, host, port).start()
    except OSError as error:
        raise SetupError(
            f"Cannot serve metrics on {host}, port {port}: {os.strerror(error.errno or 0)}. "
            "Change `metrics_port` or `metrics_host`."
        ) from None
