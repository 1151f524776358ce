"""A number with a maximum."""

from dataclasses import dataclass

from rules.errors import Refusal, within
from rules.text import Text, say

POOL_LIMIT = 999
_MAXIMUM, _CURRENT = say("A maximum"), say("A current value")


@dataclass(frozen=True)
class Pool:
    current: int
    maximum: int

    def __post_init__(self) -> None:
        within(_MAXIMUM, self.maximum, 0, POOL_LIMIT)
        within(_CURRENT, self.current, 0, self.maximum)

    @property
    def text(self) -> str:
        return f"{self.current}/{self.maximum}"

    def __str__(self) -> str:
        return self.text

    def plus(self, amount: int) -> "Pool":
        return Pool(max(0, min(self.maximum, self.current + amount)), self.maximum)

    def refilled(self) -> "Pool":
        return Pool(self.maximum, self.maximum)

    def resized(self, maximum: int) -> "Pool":
        """Changes the maximum. A full pool stays full, and any other keeps what still fits."""
        full = self.current == self.maximum
        return Pool(maximum if full else min(self.current, maximum), maximum)

    def set(self, name: Text, current: int, maximum: int | None, least: int = 0) -> "Pool":
        if maximum is None and current > self.maximum:
            raise Refusal(
                "{name} has a maximum of {maximum}. To raise that too, write {name} {n}/{n}.",
                name=name,
                maximum=self.maximum,
                n=current,
            )
        top = self.maximum if maximum is None else maximum
        within(say("The maximum of {name}", name=name), top, least, POOL_LIMIT)
        return Pool(within(name, current, least, top), top)
