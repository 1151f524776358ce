"""A number that a table keeps, such as Heat or ammo. With a maximum it is a clock."""

from dataclasses import dataclass, replace

from rules.errors import Refusal, within
from rules.text import minus, say

LIMIT = 1_000_000
CLOCK_LIMIT = 999


@dataclass(frozen=True)
class Count:
    value: int = 0
    maximum: int | None = None

    def __post_init__(self) -> None:
        if self.maximum is None:
            within(say("A counter"), self.value, -LIMIT, LIMIT)
        else:
            within(say("A clock's maximum"), self.maximum, 1, CLOCK_LIMIT)
            within(say("That clock"), self.value, 0, self.maximum)

    @property
    def full(self) -> bool:
        return self.value == self.maximum

    @property
    def text(self) -> str:
        return minus(self.value) if self.maximum is None else f"{self.value}/{self.maximum}"

    def plus(self, step: int) -> "Count":
        if self.maximum is not None and not 0 <= self.value + step <= self.maximum:
            full, empty = say("That clock is full already."), say("That clock is empty already.")
            raise Refusal(full if step > 0 else empty)
        return replace(self, value=self.value + step)

    def set(self, value: int | None, maximum: int | None) -> "Count":
        """Sets either part. None keeps a part, as far as it fits, and a maximum of 0 removes it."""
        top = self.maximum if maximum is None else maximum or None
        kept = self.value if top is None else max(0, min(self.value, top))
        return Count(kept if value is None else value, top)
