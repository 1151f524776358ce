"""A pseudo-language, which shows what has been through the catalogue: ⟦in full-width letters⟧."""

from string import ascii_lowercase, ascii_uppercase

from rules.messages.language import Language
from rules.messages.values import Slot, parse

_LETTERS = ascii_uppercase + ascii_lowercase
# They must be letters, since a table's terms are read from its language.
_WIDE = "".join(chr(ord(letter) + 0xFEE0) for letter in _LETTERS)
_TO_PSEUDO, _TO_ENGLISH = str.maketrans(_LETTERS, _WIDE), str.maketrans(_WIDE, _LETTERS, "⟦⟧")


class Pseudo(Language):
    """Brackets each sentence, and widens its letters to tell them from its arguments'."""

    def __init__(self, catalogue):
        self.catalogue = set(catalogue)

    def sentence(self, english):
        if english not in self.catalogue:
            return super().sentence(english)
        english = super().sentence(english)
        parts = (p.written if type(p) is Slot else p.translate(_TO_PSEUDO) for p in parse(english))
        return f"⟦{''.join(parts)}⟧"

    def plural(self, one, many, n):
        return self.sentence(super().plural(one, many, n))

    def list_marks(self, *how):
        return tuple(mark.translate(_TO_PSEUDO) for mark in super().list_marks(*how))


def unmarked(text):
    """The English again, so that a script can find its buttons in either language."""
    return text.translate(_TO_ENGLISH) if "⟦" in text else text
