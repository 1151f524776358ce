"""Every catalogue is whole and current, and no two of a game's terms are typed alike."""

import pytest
from babel.messages import Catalog

from bot import languages
from rules import names
from rules.text.spelling import spelling
from tests import locales

TRANSLATED = languages.CODES[1:]
# Words of English that mean the same, and so may share a translation.
ALIKE = (
    {"armor", "armour"},
    {"maneuverability", "manoeuvrability"},
    {"max", "maximum"},
    {"background", "backstory"},
    {"gear", "equipment"},
    {"token", "tokens"},
    {"versus", "vs"},
    {"attacks", "weapons"},
    {"weapon", "weapons"},
)


@pytest.mark.parametrize("code", TRANSLATED)
async def test_no_translation_is_missing_or_stale_or_unlike_its_english(code):
    found = locales.faults(locales.read(code), await locales.template())
    faults = [f"{fault}: {entry.id!r}" for entry, fault in found]
    assert not faults, "\n".join(("Run python -m tests.locales, and mend these:", *faults))


@pytest.mark.parametrize(
    ("english", "translated", "fault"),
    [
        ({"Take {n}": ""}, {}, "missing"),
        ({"Take {n}": ""}, {"Take {n}": ""}, "missing"),
        ({}, {"Took {n}": "Nahm {n}"}, "stale"),
        ({("a die", "dice"): ""}, {("a die", "some dice"): ("ein Würfel", "Würfel")}, "stale"),
        ({"Take {n}": ""}, {"Take {n}": "Nimm {zahl}"}, "other slots"),
        ({"Take {n:,}": ""}, {"Take {n:,}": "Nimm {n}"}, "other slots"),
        ({"See /help": ""}, {"See /help": "Siehe /hilfe"}, "other slots"),
        ({"**Hit**": ""}, {"**Hit**": "**Treffer"}, "other slots"),
    ],
)
def test_each_sort_of_fault_is_found(english, translated, fault):
    wanted, catalog = Catalog(), Catalog("de")
    for entries, into in ((english, wanted), (translated, catalog)):
        for entry in entries.items():
            into.add(*entry)
    ((_, found),) = locales.faults(catalog, wanted)
    assert found.startswith(fault)


@pytest.mark.parametrize("code", TRANSLATED)
async def test_a_typed_word_has_one_meaning_in_a_game(table, code):
    clashes, shared = set(), []
    for vocabulary in (
        sheets.words.vocabulary for sheets in table.env.bot.registry.sheets.values()
    ):
        lexicon = vocabulary.lexicon(languages.load(code))
        for key, meanings in lexicon.meanings.items():
            english = {" ".join(spelling(each.english)) for each in meanings}
            shared += [english] * (len(english) > 1 and english not in ALIKE)
            if key in lexicon.english and " ".join(key) not in english:
                clashes.add(" ".join(key))
    assert not shared
    assert clashes == ({"force"} if code == "fr" else set())


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_two_of_the_games_own_names_are_typed_alike(table, code):
    shared = names._by_spelling(languages.load(code), len(names._OWN)).values()
    assert not [each for each in shared if len(set(map(str.lower, each))) > 1]
