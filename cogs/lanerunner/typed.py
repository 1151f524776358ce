"""A test as a member gives it in an option or a form."""

from bot.reading import markdown
from rules.lanerunner import notation
from rules.text import bounded


def parse(text: str) -> notation.Test:
    """The test, however it was dressed where it was copied from."""
    return notation.parse(markdown.strip_line(bounded("A test", text, notation.TEST_LIMIT)))
