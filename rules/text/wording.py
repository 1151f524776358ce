"""Formats counts, numbers and quotations, the same way for every game."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import TypeAlias

from rules.messages.compose import Argument, join, plural, say, sentences
from rules.messages.length import clip
from rules.messages.storage import Text
from rules.messages.values import Message
from rules.text.anglicised import as_typed
from rules.text.letters import tidy

# A sentence that is called with its arguments, by name.
Unfilled: TypeAlias = Callable[..., Message]


def unfilled(english: str, /) -> Unfilled:
    """Returns a whole sentence to be filled in later, as by a helper or from a table."""
    return partial(say, english)


def full_stop(what: Argument) -> Message:
    """Ends a title, or a list, with a full stop."""
    return say("{what}.", what=what)


def bracketed(name: Argument, details: Argument) -> Message:
    """Returns something with its details after it, as in “Inspired 2 (1 token)”."""
    return say("{name} ({details})", name=name, details=details)


def labelled(label: Argument, *said: Argument) -> Text:
    """Puts something, or several sentences, after a label and a colon. Either may be empty."""
    return join(": ", [label, sentences(*said)] if said[1:] else [label, *said])


def quote(text: str) -> Message:
    """Returns typed text tidied, shortened and in quotes, for a refusal."""
    return say("“{typed}”", typed=clip(tidy(as_typed(text)), 80))


def successes(number: int) -> Message:
    """Returns a number of successes, as in “2 successes”."""
    return plural(number, "{n:-} success", "{n:-} successes")


def minus(number: int) -> str:
    """Formats a number with a true minus sign. In a sentence, use `{n:-}`."""
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    """Formats a number with its sign, as in “+2”, “0” or “−1”. In a sentence, use `{n:+}`."""
    return f"+{number}" if number > 0 else minus(number)


def percent(chance: Fraction) -> Message:
    """Returns a chance to one decimal, never rounding a possibility into a certainty."""
    if 0 < chance < Fraction(1, 2000):
        return say("<{chance:.1%}", chance=0.001)
    if Fraction(1999, 2000) <= chance < 1:
        return say(">{chance:.1%}", chance=0.999)
    return say("{chance:.1%}", chance=float(chance))
