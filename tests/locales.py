"""Brings the catalogues up to the source, and lists what a translator has left to do.

`python -m tests.locales` takes every language. With a code, such as `it`, it takes or starts one.
"""

import asyncio
import re
import sys
from datetime import UTC, datetime

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po

from bot import languages
from bot.app import create_bot
from bot.config import Config
from rules.messages.values import Slot, parse
from rules.vocabulary import TYPED
from tests.support import catalogue

_COMMAND = re.compile(r"(?<![\w}/])/[a-z]{2,}")
_DESCRIPTION_LIMIT = 100


async def template():
    bot = create_bot(Config(database="sqlite:///never-opened.db"))
    await bot.load_cogs()
    return catalogue.template(bot.tree)


def read(code):
    if not (path := languages.FOLDER / f"{code}.po").exists():
        blank = dict.fromkeys(("version", "msgid_bugs_address", "last_translator"), " ")
        notice = "# docs/languages.md says how this file is made and corrected."
        blank |= {"revision_date": datetime.now(UTC)}
        return Catalog(code, None, notice, "Tablerunner", language_team=code, fuzzy=False, **blank)
    with path.open("rb") as file:
        return read_po(file)


def write(catalog):
    with (languages.FOLDER / f"{catalog.locale}.po").open("wb") as file:
        write_po(file, catalog, width=0, ignore_obsolete=True)


def forms(text):
    return list(text) if isinstance(text, tuple | list) else [text]


def _shape(text):
    """What a translation must keep: slots, styles, commands and line breaks."""
    slots = {part.written for part in parse(text) if type(part) is Slot}
    styles = [text.count(mark) % 2 for mark in ("**", "`", "~~")]
    return slots, styles, set(_COMMAND.findall(text)), text.count("\n")


def _fault_of(entry, theirs):
    if theirs is None or theirs.fuzzy or not all(forms(theirs.string)):
        return "missing"
    if forms(theirs.id) != forms(entry.id):
        return "stale"
    shapes = [_shape(each) for each in forms(entry.id)]
    said = forms(theirs.string)
    if _shape(said[-1]) != shapes[-1] or any(_shape(each) not in shapes for each in said):
        return "other slots, styles or commands than the English"
    if entry.context != TYPED and entry.auto_comments and len(said[0]) > _DESCRIPTION_LIMIT:
        return f"over {_DESCRIPTION_LIMIT} characters"
    return None


def faults(catalog, wanted):
    """Each entry that is missing, stale or unlike its English, with what is wrong."""
    for entry in filter(lambda each: each.id, wanted):
        if fault := _fault_of(entry, catalog.get(entry.id, entry.context)):
            yield entry, fault
    yield from ((e, "stale") for e in catalog if e.id and not wanted.get(e.id, e.context))


def main(codes):
    wanted, left = asyncio.run(template()), 0
    for code in codes or languages.CODES[1:]:
        catalog = read(code)
        catalog.update(wanted, no_fuzzy_matching=True, update_creation_date=False)
        write(catalog)
        for entry, fault in faults(catalog, wanted):
            left += 1
            print(f"{code}: {fault}: {forms(entry.id)[0]!r}")
    return bool(left)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
