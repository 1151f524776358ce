"""The languages that the bot speaks: English, and one for each catalogue in `locales`."""

import gettext
import re
from functools import cache, cached_property
from pathlib import Path

from babel import Locale, lists, numbers
from babel.messages.pofile import read_po

from rules.messages.language import CONTEXT, ENGLISH, Conjunction, Language
from rules.text import N_, unaccented

FOLDER = Path(__file__).with_name("locales")
CODES = (ENGLISH.code, *sorted(path.stem for path in FOLDER.glob("*.po")))
# Patterns, from which a catalogue gives its letter for dice and the spacing of its marks.
_DIE = N_("d{sides}")
_MARKS = {": ": N_("{first}: {second}"), "; ": N_("{first}; {second}")}
# Babel lacks the Spanish rule that changes a conjunction before its own sound.
_EUPHONY = {("es", "and"): ("h?i(?![aeo])", " e "), ("es", "or"): (r"h?o|8|11\b", " u ")}


@cache
def name_of(code: str) -> str:
    """Returns a language's name in its own words, such as Deutsch."""
    return ENGLISH.name if code == ENGLISH.code else str(Locale(code).display_name).capitalize()


class Translation(Language):
    """A language with a gettext catalogue. Its numbers and lists are as Babel has them."""

    def __init__(self, code: str) -> None:
        self.code, self.name, self._locale = code, name_of(code), Locale(code)
        with (FOLDER / f"{code}.po").open("rb") as file:
            catalog = read_po(file)
        self._form_for = gettext.c2py(catalog.plural_expr)
        # By id, and for a plural by its singular.
        self._forms: dict[str, tuple[str, ...]] = {}
        for entry in catalog:
            english, forms = entry.id, entry.string or ""
            if isinstance(english, str):
                english, forms = [english], [str(forms)]
            if english[0] and all(forms) and not entry.fuzzy:
                self._forms[CONTEXT.join(filter(None, (entry.context, english[0])))] = tuple(forms)
        self.point, self.die = numbers.get_decimal_symbol(code), self.sentence(_DIE)[0]
        percent = numbers.format_percent(0, locale=code).removeprefix("0")
        self._symbols = str.maketrans(
            {".": self.point, ",": numbers.get_group_symbol(code), "%": percent}
        )
        self._marks = {
            mark: self.sentence(pattern).format(first="", second="")
            for mark, pattern in _MARKS.items()
        }

    def sentence(self, english: str) -> str:
        forms = self._forms.get(english)
        return forms[0] if forms else super().sentence(english)

    def plural(self, one: str, many: str, n: float) -> str:
        forms = self._forms.get(one, ())
        # Only whole numbers have a rule in gettext. A fraction reads as a large number does.
        at = self._form_for(abs(int(n))) if n == int(n) else len(forms) - 1
        return forms[at] if 0 <= at < len(forms) else super().plural(one, many, n)

    def number(self, value: float, form: str) -> str:
        return super().number(value, form).translate(self._symbols)

    def punctuation(self, mark: str) -> str:
        return self._marks.get(mark, mark)

    def list_marks(self, conjunction: Conjunction, last: str) -> tuple[str, str]:
        between, before_last = self._list_marks[conjunction]
        sound, instead = _EUPHONY.get((self.code, conjunction), ("", ""))
        return between, instead if sound and re.match(sound, unaccented(last[:3])) else before_last

    @cached_property
    def _list_marks(self) -> dict[str, tuple[str, str]]:
        both, either = (
            lists.format_list("|||", style, self._locale).split("|") for style in ("standard", "or")
        )
        return {"and": (both[1], both[2]), "or": (either[1], either[2])}


@cache
def load(code: str) -> Language:
    """Returns the language with one of the `CODES`, or else English. It is read when first used."""
    return Translation(code) if code in CODES[1:] else ENGLISH


def code_of(locale: object) -> str:
    """Returns the code for one of Discord's locales, such as es-419, or "" if there is none."""
    code = str(locale).partition("-")[0]
    return code if code in CODES else ""
