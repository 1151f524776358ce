"""How a reader of typed text tells the card what it assumed, or did not apply.

A reader still returns only its value, so a game that has nothing to remark needs none of this.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Generic, TypeVar

from rules.context import set_for_block
from rules.errors import Refusal
from rules.text import Text, quote, say

T = TypeVar("T")
_collected: ContextVar[list[Text] | None] = ContextVar("remarks", default=None)


@dataclass(frozen=True)
class Reading(Generic[T]):
    """A value that was read from text, and what its card must say about that."""

    value: T
    remarks: Sequence[Text] = ()


def remark(text: Text, otherwise: Refusal | None = None) -> None:
    """Adds a sentence for the card. Where no card would show it, `otherwise` is raised."""
    remarks = _collected.get()
    if remarks is None and otherwise:
        raise otherwise
    if remarks is not None and text not in remarks:
        remarks.append(text)


def remark_unapplied(typed: str, within: Text, otherwise: Refusal | None = None) -> None:
    """Remarks that part of an entry, such as the `+2` of a weapon, has no effect."""
    said = say("In {entry}, {typed} is not applied.", entry=within, typed=quote(typed))
    remark(said, otherwise)


@contextmanager
def collect_remarks() -> Iterator[list[Text]]:
    """Collects the remarks that are made in the block, and keeps them from any outer one."""
    remarks: list[Text] = []
    with set_for_block(_collected, remarks):
        yield remarks


def read_with_remarks(read: Callable[..., T], *arguments: object) -> Reading[T]:
    """Calls a reader, and returns its value with its remarks."""
    with collect_remarks() as remarks:
        return Reading(read(*arguments), remarks)
