"""How a reader of typed text goes on past a mistake, so that one refusal lists them all."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from rules.context import set_for_block
from rules.errors import Refusal
from rules.messages.values import Joined, Value
from rules.text import Text, join, plural, say, sentences, shorten

T = TypeVar("T")
U = TypeVar("U")

# Reading stops at this many, which is as many as a card has room for.
MISTAKE_LIMIT = 12
_noted: ContextVar[list[Refusal] | None] = ContextVar("mistakes", default=None)


@contextmanager
def all_mistakes() -> Iterator[None]:
    """Ends with one refusal for each `possible_mistake` that the block has gone past."""
    noted: list[Refusal] = []
    try:
        with set_for_block(_noted, noted):
            yield
    except Refusal as refusal:
        noted += refusal.mistakes or [refusal]
    if noted:
        raise _combine(noted)


@contextmanager
def possible_mistake() -> Iterator[None]:
    """Notes a refusal and skips the rest of the block. Outside `all_mistakes`, it raises."""
    try:
        yield
    except Refusal as refusal:
        noted = _noted.get()
        if noted is None or len(noted) >= MISTAKE_LIMIT:
            raise
        noted += refusal.mistakes or [refusal]


def read_each(read: Callable[[T], U], typed: Iterable[T]) -> list[U]:
    """Reads every one of them, or refuses with all that are wrong."""
    found = []
    with all_mistakes():
        for each in typed:
            with possible_mistake():
                found.append(read(each))
    return found


def refuse_all(faults: Iterable[Text]) -> None:
    """Refuses with every one of those, if there are any."""
    if mistakes := [Refusal(fault) for fault in faults]:
        raise _combine(mistakes)


def _combine(noted: Sequence[Refusal]) -> Refusal:
    mistakes = list({refusal.text: refusal for refusal in noted}.values())
    if len(mistakes) == 1:
        return mistakes[0]
    lines = [join(" ", ["•", shorten(text, 420)]) for text in _without_repeats(mistakes)]
    head = (
        say("These are the first {n} things to fix:", n=MISTAKE_LIMIT)
        if lines[MISTAKE_LIMIT:]
        else plural(len(lines), "There is {n} thing to fix:", "There are {n} things to fix:")
    )
    # The first one's type says whether the text is of this game at all.
    combined = type(mistakes[0])(join("\n", [head, *lines[:MISTAKE_LIMIT]]))
    combined.mistakes = mistakes
    return combined


def _without_repeats(mistakes: Sequence[Refusal]) -> Iterator[Text]:
    """Yields each one's text, without any advice that an earlier one has given."""
    given: set[Value] = set()
    for text in (refusal.text for refusal in mistakes):
        paragraph = isinstance(text, Joined) and text.separator == " "
        first, *advice = text.parts if isinstance(text, Joined) and paragraph else (text,)
        yield sentences(first, *(each for each in advice if each not in given))
        given.update(advice)
