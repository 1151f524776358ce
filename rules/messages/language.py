"""`Language`: where a message gets its words and the form of its numbers, lists and dice."""

from typing import Literal, TypeAlias

Conjunction: TypeAlias = Literal["and", "or"]
# In a sentence's id, between its context and its English, as gettext has it.
CONTEXT = "\x04"


class Language:
    """English, in which each sentence is its own id. Another language overrides these."""

    code, name = "en", "English"
    # What stands before the decimals of a number, and for the d of 2d6.
    point, die = ".", "d"

    def sentence(self, english: str) -> str:
        """Returns a sentence or a term in this language, or in English if it is not known."""
        return english.partition(CONTEXT)[2] if CONTEXT in english else english

    def plural(self, one: str, many: str, n: float) -> str:
        """Returns the form of a sentence that suits a count."""
        return one if n == 1 else many

    def number(self, value: float, form: str) -> str:
        """Formats a number as `format` does. A signed form has a true minus, and no sign on 0."""
        if not form.startswith(("+", "-")):
            return format(value, form)
        return format(value, form if value else form[1:]).replace("-", "−")

    def punctuation(self, mark: str) -> str:
        """Returns the mark between two parts, spaced as this language has it."""
        return mark

    def list_marks(self, conjunction: Conjunction, last: str) -> tuple[str, str]:
        """Returns what stands between the items of a list, and before the `last` of them."""
        return ", ", f" {conjunction} "


ENGLISH = Language()
