"""Formats lists, counts, numbers and quotations, the same way for every game."""

from collections.abc import Iterable
from fractions import Fraction

from rules.text.letters import tidy


def width(text: str) -> int:
    """Returns the length in UTF-16 units."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    """Shortens to `limit` UTF-16 units, the strictest way of counting characters."""
    if len(text) * 2 <= limit or width(text) <= limit:
        return text
    kept = text.encode("utf-16-le", "replace")[: max(0, limit - 1) * 2]
    return kept.decode("utf-16-le", "ignore").rstrip("\\") + "…"


def quote(text: str) -> str:
    """Returns typed text tidied, shortened and in quotes, for a refusal."""
    return f"“{clip(tidy(text), 80)}”"


def listing(items: Iterable[str], last: str = "and") -> str:
    """Joins items, as in “Jin, Okoro and Kade”."""
    *rest, final = list(items) or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def count(number: int, noun: str, plural: str = "") -> str:
    """Formats a number with its noun, as in “1 die” or “2 dice”."""
    return f"{minus(number)} {noun if number == 1 else plural or noun + 's'}"


def successes(number: int) -> str:
    """Formats a number of successes, as in “2 successes”."""
    return count(number, "success", "successes")


def minus(number: int) -> str:
    """Formats a number with a true minus sign."""
    return str(number).replace("-", "−")


def signed(number: int) -> str:
    """Formats a number with its sign, as in “+2”, “0” or “−1”."""
    return f"+{number}" if number > 0 else minus(number)


def percent(chance: Fraction) -> str:
    """Formats a chance to one decimal, never rounding a possibility into a certainty."""
    if 0 < chance < Fraction(1, 2000):
        return "<0.1%"
    if Fraction(1999, 2000) <= chance < 1:
        return ">99.9%"
    return f"{float(chance) * 100:.1f}%"
