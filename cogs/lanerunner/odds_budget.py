"""Computes odds at once, queues them or refuses them, by cost, so that no table delays another."""

import asyncio
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from weakref import WeakKeyDictionary

from bot.table import Table
from bot.ui.card import Card, SlowCard
from rules.errors import Refusal
from rules.lanerunner.odds_cost import PAUSE, DicePool, cost_of_odds
from rules.text import say

# Cheap enough to compute at once, under the server's lock.
INSTANT_COST = 12_000
# The largest pool that the rules allow just fits.
COST_LIMIT = 250_000
# A busy thread starves the event loop, so after each burst it rests this many times as long.
REST_FACTOR = 4
_BURST_SECONDS = 0.001
# Costly odds run one at a time on their own thread, and a server has one place in the queue.
QUEUE_LIMIT = 5
_THREAD = ThreadPoolExecutor(1, "odds")
_queued: set[int] = set()

_TOO_MUCH = say(
    "That is too much to work out exactly. It takes fewer dice, rerolls, tokens or characters, or "
    "a test that names its Attribute."
)
_pools_on_labels: WeakKeyDictionary[Table, set[DicePool]] = WeakKeyDictionary()


def is_cheap(pools: Iterable[DicePool]) -> bool:
    """Returns whether the odds are cheap enough to show on a button."""
    return cost_of_odds(pools) <= INSTANT_COST


def reserve_if_cheap(table: Table, pools: Iterable[DicePool]) -> bool:
    """Like `is_cheap`, but adds up the pools of a card that asks one label at a time."""
    together = _pools_on_labels.get(table, set()).union(pools)
    if affordable := is_cheap(together):
        _pools_on_labels[table] = together
    return affordable


def _draw_with_pauses(draw: Callable[[], Card]) -> Card:
    woke = time.thread_time()

    def pause() -> None:
        nonlocal woke
        if (worked := time.thread_time() - woke) > _BURST_SECONDS:
            time.sleep(REST_FACTOR * worked)
            woke = time.thread_time()

    PAUSE.set(pause)
    return draw()


async def _draw_in_queue(server: int, draw: Callable[[], Card]) -> Card:
    if server in _queued or len(_queued) >= QUEUE_LIMIT:
        raise Refusal("Other large odds are being worked out. Try again in a few seconds.")
    _queued.add(server)
    try:
        return await asyncio.get_running_loop().run_in_executor(_THREAD, _draw_with_pauses, draw)
    finally:
        _queued.discard(server)


async def draw_within_budget(table: Table, cost: int, draw: Callable[[], Card]) -> Card | SlowCard:
    """Draws a card of odds. `draw` must not use the table: queued work runs outside its lock."""
    if cost > COST_LIMIT:
        raise Refusal(_TOO_MUCH)
    if cost <= INSTANT_COST:
        return draw()
    return SlowCard(lambda: _draw_in_queue(table.actor.guild, draw))
