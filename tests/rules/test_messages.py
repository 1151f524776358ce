"""Messages: their words, their stored form, and the references that they hold."""

import json
from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.store import summaries
from bot.store.records import erase, stored
from bot.ui.markup import bold, code, markdown, plain, struck, timestamp
from bot.ui.pictures import DiceLine
from rules.errors import Refusal
from rules.messages import storage
from rules.messages.language import ENGLISH, Language
from rules.messages.values import words
from rules.pool import Pool
from rules.text import Name, Reference, Term, Text, Typed, join, listing, plural, say, shorten

JIN = Name("*Jin*", "key")
MESSAGES = st.recursive(
    st.text() | st.builds(Name, st.text(), st.just(7)) | st.builds(Typed, st.text(), st.just(8)),
    lambda inner: (
        st.builds(lambda a, n: say("{a} takes {n:+}.", a=a, n=n), inner, st.integers(-9, 9))
        | st.builds(lambda a, n: plural(n, "{a}", "{n} × {a}", a=a), inner, st.integers(0, 2))
        | st.builds(join, st.just(" · "), st.lists(inner, max_size=3))
        | st.builds(listing, st.lists(inner, max_size=3), st.just("or"))
        | st.builds(shorten, inner, st.integers(1, 30))
        | st.builds(Term, st.text())
    ),
    max_leaves=6,
)


class German(Language):
    def list_marks(self, conjunction, last):
        return ", ", " und "

    def sentence(self, english):
        known = {"{who} takes {n}.": "{n} für {who}."}
        return known.get(english, english)


@pytest.mark.parametrize(
    ("message", "english"),
    [
        (say("{a:,} {b:+} {c:+} {d:-} {e}", a=1200, b=2, c=0, d=-1, e=-1), "1,200 +2 0 −1 -1"),
        (say("{chance:.1%} of {pool}", chance=0.719, pool=Pool(3, 5)), "71.9% of 3/5"),
        (plural(1, "{n} die", "{n} dice"), "1 die"),
        (plural(0, "{n} die", "{n} dice"), "0 dice"),
        (listing(["Jin", "Okoro", "Kade"]), "Jin, Okoro and Kade"),
        (listing(["Jin"], "or"), "Jin"),
        (join(" · ", ["a", "", None, 0]), "a · 0"),
        (shorten(say("Tap **{what}** now", what="Attack"), 8), "Tap Att…"),
        (
            say("Write `{d8, d6}kh1` or {d6}, {who}.", who="{who}"),
            "Write {d8, d6}kh1 or {d6}, {who}.",
        ),
        (say("{who.__class__}", who="Jin"), "{who.__class__}"),
    ],
)
def test_a_message_reads_in_english(message, english):
    assert str(message) == f"{message}" == english


@pytest.mark.parametrize(
    ("message", "drawn"),
    [
        (say("Tap **Attack**, {who}.", who=JIN), r"Tap **Attack**, \*Jin\*."),
        (say("Hello, {who}.", who=plain(JIN)), r"Hello, \*Jin\*."),
        (JIN, r"\*Jin\*"),
        (f"**{plain(JIN)}**", r"**\*Jin\***"),
        (DiceLine("**7**"), "**7**"),
        (join("", ["[x]", "(evil)"]), r"[x]\(evil)"),
        (code("d6*2`"), "`d6*2'`"),
        (struck(bold("# 1")), r"~~**\# 1**~~"),
        (say("Due {when}", when=timestamp(5)), "Due <t:5:R>"),
        (Refusal("No **{such}** thing.").text, r"No \*\*{such}\*\* thing."),
    ],
)
def test_all_but_a_plain_string_is_escaped_as_it_is_drawn(message, drawn):
    assert markdown(message, ENGLISH) == drawn


@given(MESSAGES)
def test_any_message_is_stored_whole_with_its_references(message):
    (read,) = summaries.unpack(packed := summaries.pack([message]))
    assert read == message and summaries.pack([read]) == packed and "\n" not in packed


def test_what_is_stored_follows_the_language_and_reads_in_english_where_that_has_no_words():
    line = say("{who} takes {n}.", who=listing([JIN, "Okoro"]), n=3)
    known, reworded = summaries.unpack(summaries.pack([line, say("{who} took it.", who=JIN)]))
    assert words(known, German()) == "3 für *Jin* und Okoro."
    assert words(reworded, German()) == "*Jin* took it."


def test_markdown_is_not_stored_as_such():
    (read,) = summaries.unpack(summaries.pack([join("", [timestamp(5)])]))
    assert markdown(read, ENGLISH) == r"\<t\:5\:R>"


def nested(levels, sentence):
    value = "x"
    for _ in range(levels):
        value = {"@say": sentence, "a": value}
    return value


@pytest.mark.parametrize(
    "damaged",
    [
        7,
        ["a"],
        {"@say": 1},
        {"@say": "{a}", "a": None},
        {"@say": "{a}", "a": 10**30},
        {"@name": "Jin"},
        {"@list": "nor", "parts": []},
        nested(30, "{a}"),
        nested(9, "{a}" * 10),
    ],
)
def test_a_damaged_or_explosive_message_is_refused(damaged):
    with pytest.raises(ValueError, match="not a stored message"):
        storage.load(damaged)


@dataclass(frozen=True)
class Shot:
    who: Reference
    lines: tuple[Text, ...]
    weapon: str


def test_a_record_keeps_references_in_its_text_and_reference_fields_alone():
    kind = stored("shot", Shot, forget=erase)
    body = kind.dump(Shot(JIN, (say("Hit"), "As typed"), JIN))
    assert json.loads(body) == {
        "who": {"@name": "*Jin*", "whose": "key"},
        "lines": [{"@say": "Hit"}, "As typed"],
        "weapon": "*Jin*",
    }
    assert kind.load(body).who.whose == "key" and not kind.has_plain_strings
