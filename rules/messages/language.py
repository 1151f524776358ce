"""`Language`: where a message gets its words and the form of its numbers."""


class Language:
    """English, in which each sentence is its own id. Another language overrides these."""

    def sentence(self, english: str) -> str:
        """Returns a sentence or a term in this language, or in English if it is not known."""
        return english

    def plural(self, one: str, many: str, n: float) -> str:
        """Returns the form of a sentence that suits a count."""
        return one if n == 1 else many

    def number(self, value: float, form: str) -> str:
        """Formats a number as `format` does. A signed form has a true minus, and no sign on 0."""
        if not form.startswith(("+", "-")):
            return format(value, form)
        return format(value, form if value else form[1:]).replace("-", "−")


ENGLISH = Language()
