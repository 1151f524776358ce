"""Scraps of wording that LaneRunner's rules and cards share."""

from rules.text import Argument, Text, join


def scored(what: Argument, score: Argument) -> Text:
    """Returns a name and its number, as in “Medicine 7”."""
    return join(" ", [what, score])
