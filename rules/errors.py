"""The exceptions that a player is meant to read."""


class Refusal(ValueError):
    """Says, in plain text, what is wrong and what to do. Nothing has changed."""


class Unknown(Refusal):
    """A name that matches nothing."""


class Settled(Refusal):
    """A press whose question is no longer open. Its card is brought up to date."""


def within(what: str, value: int, low: int, high: int) -> int:
    """Returns the value, or refuses it if it is outside the limits."""
    if not low <= value <= high:
        raise Refusal(f"{what} must be from {low:,} to {high:,}, not {value}.")
    return value
