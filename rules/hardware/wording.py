"""The punctuation that Hardware's messages share."""

from collections.abc import Iterable

from rules.text import Argument, Text, join, plural, say


def full_stop(words: Text) -> Text:
    """Ends a title, or a list, with a full stop."""
    return say("{words}.", words=words)


def labelled(label: Argument, *lines: Argument) -> Text:
    """Puts sentences after a name and a colon."""
    return join(": ", [label, join(" ", lines)])


def with_brackets(name: Text, details: Iterable[Argument]) -> Text:
    """Puts any details in brackets after a name."""
    listed = join(", ", details)
    return say("{name} ({details})", name=name, details=listed) if listed else name


def format_creds(amount: int) -> Text:
    return plural(amount, "{n:,} Cred", "{n:,} Creds")
