"""Counters of what this process has done, which the host's monitor serves."""

from collections import Counter
from collections.abc import Callable

counts: Counter[str] = Counter()
# When each sort of database fault was last met, by the monotonic clock.
faults_at: dict[str, float] = {}
# Told the seconds that each interaction took to acknowledge. Empty while nobody is monitoring.
on_acknowledged: list[Callable[[float], None]] = []
