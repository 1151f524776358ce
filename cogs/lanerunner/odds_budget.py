"""Where exact odds are worked out, by their effort, so that no table waits on another's."""

import asyncio
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from weakref import WeakKeyDictionary

from bot.table import Table
from bot.ui.card import Card, SlowCard
from rules.errors import Refusal
from rules.lanerunner.odds_cost import PAUSE, DicePool, cost_of_odds

# Little enough to do on the spot, under the server's lock.
INSTANT_COST = 12_000
# The largest pool that the rules allow just fits.
COST_LIMIT = 250_000
# A busy thread starves the event loop, so after each stint it rests this many times as long.
REST_FACTOR = 4
_BURST_SECONDS = 0.001
# Large sums go one at a time on a thread of their own, and a server has one place in the queue.
QUEUE_LIMIT = 5
_THREAD = ThreadPoolExecutor(1, "odds")
_queued: set[int] = set()

_TOO_MUCH = (
    "That is too much to work out exactly. "
    "It takes fewer dice, rerolls, tokens or characters, or a test that names its Attribute."
)
_pools_on_labels: WeakKeyDictionary[Table, set[DicePool]] = WeakKeyDictionary()


def is_cheap(pools: Iterable[DicePool]) -> bool:
    """Whether a label can have its chance. If not, it goes without."""
    return cost_of_odds(pools) <= INSTANT_COST


def reserve_if_cheap(table: Table, pools: Iterable[DicePool]) -> bool:
    """As `slight`, for a card that asks for its labels one at a time."""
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
    """A card of odds. `draw` must not touch the table, whose lock a large sum does not keep."""
    if cost > COST_LIMIT:
        raise Refusal(_TOO_MUCH)
    if cost <= INSTANT_COST:
        return draw()
    return SlowCard(lambda: _draw_in_queue(table.actor.guild, draw))
