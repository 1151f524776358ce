"""A pseudo-language, which shows what has been through the catalogue: ⟦Ⓛⓘⓚⓔ ⓣⓗⓘⓢ⟧."""

from string import ascii_lowercase, ascii_uppercase

from rules.messages.language import Language
from rules.messages.values import Slot, parse

_LETTERS = ascii_uppercase + ascii_lowercase
_RINGED = "".join(chr(0x24B6 + at) for at in range(len(_LETTERS)))
_TO_PSEUDO, _TO_ENGLISH = str.maketrans(_LETTERS, _RINGED), str.maketrans(_RINGED, _LETTERS, "⟦⟧")


class Pseudo(Language):
    """Brackets each sentence, and rings its letters to tell them from its arguments'."""

    def __init__(self, catalogue):
        self.catalogue = set(catalogue)

    def sentence(self, english):
        if english not in self.catalogue:
            return english
        parts = (p.written if type(p) is Slot else p.translate(_TO_PSEUDO) for p in parse(english))
        return f"⟦{''.join(parts)}⟧"

    def plural(self, one, many, n):
        return self.sentence(super().plural(one, many, n))


def unmarked(text):
    """The English again, so that a script can find its buttons in either language."""
    return text.translate(_TO_ENGLISH) if "⟦" in text else text
