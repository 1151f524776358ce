"""The punctuation that Hardware's messages share."""

from collections.abc import Iterable

from rules.text import Argument, Text, bracketed, join, plural


def with_brackets(name: Text, details: Iterable[Argument]) -> Text:
    """Puts any details in brackets after a name."""
    listed = join(", ", details)
    return bracketed(name, listed) if listed else name


def format_creds(amount: int) -> Text:
    return plural(amount, "{n:,} Cred", "{n:,} Creds")
