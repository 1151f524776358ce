"""The exceptions that a player is meant to read."""

from collections.abc import Sequence

from rules.messages.compose import Argument, say
from rules.messages.storage import Text
from rules.messages.values import Message, Term


class Refusal(ValueError):
    """Says what is wrong and what to do. Nothing has changed.

    It takes a message, or a sentence and its arguments as `say` does.
    """

    # Those that it lists, if it stands for several.
    mistakes: Sequence["Refusal"] = ()

    def __init__(self, text: Text, /, **arguments: Argument) -> None:
        if not isinstance(text, Message):
            text = say(text, **arguments) if arguments else Term(text)
        super().__init__(text)
        self.text: Text = text


class Unknown(Refusal):
    """A name that matches nothing."""

    # Whether it comes close to one, and so was probably meant for this.
    near = False


class Settled(Refusal):
    """A press whose question is no longer open. Its card is brought up to date."""


def within(what: Text, value: int, low: int, high: int) -> int:
    """Returns the value, or refuses it if it is outside the limits."""
    if not low <= value <= high:
        raise Refusal(
            "{what} must be from {low:,} to {high:,}, not {value}.",
            what=what,
            low=low,
            high=high,
            value=value,
        )
    return value
