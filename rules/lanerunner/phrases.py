"""Scraps of wording that LaneRunner's rules and cards share."""

from rules.text import Argument, Message, Text, join, say


def bracketed(what: Argument, detail: Argument) -> Message:
    """Returns something with a detail after it, as in “Inspired 2 (1 token)”."""
    return say("{what} ({detail})", what=what, detail=detail)


def scored(what: Argument, score: Argument) -> Text:
    """Returns a name and its number, as in “Medicine 7”."""
    return join(" ", [what, score])


def full_stop(what: Argument) -> Message:
    """Returns a title as a sentence."""
    return say("{what}.", what=what)
