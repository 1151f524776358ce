"""Where exact odds are worked out, by their effort, so that no table waits on another's."""

import asyncio
import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from weakref import WeakKeyDictionary

from bot.table import Table
from bot.ui.card import Card, SlowCard
from rules.errors import Refusal
from rules.lanerunner.odds_cost import PAUSE, Pool, to_price

# Little enough to do on the spot, under the server's lock.
SLIGHT = 12_000
# The largest pool that the rules allow just fits.
MOST = 250_000
# A busy thread starves the event loop, so after each stint it rests this many times as long.
REST = 4
_STINT = 0.001
# Large sums go one at a time on a thread of their own, and a server has one place in the queue.
QUEUE_LIMIT = 5
_THREAD = ThreadPoolExecutor(1, "odds")
_queued: set[int] = set()

_TOO_MUCH = (
    "That is too much to work out exactly. "
    "It takes fewer dice, rerolls, tokens or characters, or a test that names its Attribute."
)
_labelled: WeakKeyDictionary[Table, set[Pool]] = WeakKeyDictionary()


def slight(pools: Iterable[Pool]) -> bool:
    """Whether a label can have its chance. If not, it goes without."""
    return to_price(pools) <= SLIGHT


def slight_with_the_rest(table: Table, pools: Iterable[Pool]) -> bool:
    """As `slight`, for a card that asks for its labels one at a time."""
    together = _labelled.get(table, set()).union(pools)
    if affordable := slight(together):
        _labelled[table] = together
    return affordable


def _paced(draw: Callable[[], Card]) -> Card:
    woke = time.thread_time()

    def pause() -> None:
        nonlocal woke
        if (worked := time.thread_time() - woke) > _STINT:
            time.sleep(REST * worked)
            woke = time.thread_time()

    PAUSE.set(pause)
    return draw()


async def _in_turn(server: int, draw: Callable[[], Card]) -> Card:
    if server in _queued or len(_queued) >= QUEUE_LIMIT:
        raise Refusal("Other large odds are being worked out. Try again in a few seconds.")
    _queued.add(server)
    try:
        return await asyncio.get_running_loop().run_in_executor(_THREAD, _paced, draw)
    finally:
        _queued.discard(server)


async def worked_out(table: Table, effort: int, draw: Callable[[], Card]) -> Card | SlowCard:
    """A card of odds. `draw` must not touch the table, whose lock a large sum does not keep."""
    if effort > MOST:
        raise Refusal(_TOO_MUCH)
    if effort <= SLIGHT:
        return draw()
    return SlowCard(lambda: _in_turn(table.actor.guild, draw))
