"""Slowing a member who floods the bot, without touching anyone else."""

import time

from rules.errors import Refusal

BURST = 300
PER_SECOND = 5
LONGEST_WAIT = 10


class RateLimiter:
    def __init__(self) -> None:
        # When each busy member's allowance will be whole again.
        self._rested: dict[tuple[int, int], float] = {}
        self._sweep_at = 0.0

    def delay(self, guild: int, user: int) -> float:
        """Returns the seconds that an interaction must wait, or refuses it if that is too long."""
        now = time.monotonic()
        if now > self._sweep_at:
            self._rested = {who: at for who, at in self._rested.items() if at > now}
            self._sweep_at = now + 60
        rested = max(now, self._rested.get((guild, user), now)) + 1 / PER_SECOND
        wait = rested - now - BURST / PER_SECOND
        if wait > LONGEST_WAIT:
            raise Refusal(
                "Slow down: the bot takes {n} actions a second from a member.", n=PER_SECOND
            )
        self._rested[guild, user] = rested
        return max(0.0, wait)
