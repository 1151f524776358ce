"""Refusing a server's play while a job holds its lock."""

import asyncio

from rules.errors import Refusal
from rules.text import Text, say

# A job that is over within this many seconds is simply waited for.
MOMENT = 1.0
RESUMING = say("An import or a deletion is being finished here")


class Busy(Refusal):
    """The refusal while a job is running. The same action may work later."""

    def __init__(self, doing: Text) -> None:
        super().__init__(say("{doing}, so nothing was done. Try again in a minute.", doing=doing))


class Unfinished(Busy):
    """The refusal when a job was cut short, or is in another process. Any process can finish it."""

    def __init__(self) -> None:
        super().__init__(RESUMING)


class Job:
    """A running job, which holds its server's lock throughout."""

    def __init__(self, doing: Text) -> None:
        self._doing, self._loop = doing, asyncio.get_running_loop()
        self._long_from = self._loop.time() + MOMENT
        self._ended: asyncio.Future[None] = self._loop.create_future()

    def end(self) -> None:
        self._ended.set_result(None)

    async def wait_out(self) -> None:
        """Waits briefly for the job to end, and raises `Busy` if it does not."""
        await asyncio.wait([self._ended], timeout=max(0, self._long_from - self._loop.time()))
        if not self._ended.done():
            raise Busy(self._doing)
