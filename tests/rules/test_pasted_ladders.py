"""Ladders, from wherever they are pasted."""

import csv
import io
from contextlib import suppress

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from bot.reading import markdown
from bot.ui import markup
from cogs.rundown.cards import ladder_cards
from rules.errors import Refusal
from rules.messages.language import ENGLISH
from rules.rundown.dice import Skill
from rules.rundown.ladder import Ladder, Rung, Side, parse_ladder, parse_rung
from rules.rundown.ladder_text import ladder_text
from rules.rundown.stock_ladders import STOCK
from rules.text import fold, tidy

LADDER = Ladder(
    (
        Rung("Wet alley"),
        Rung("Night market", True, Skill.MOBILITY, crowded=True),
        Rung("Cages, burst open", tilt=Side.PREY),
        Rung("Chained door", True, Skill.FORCE, Side.PURSUERS),
        Rung("A crowded toll road"),
        Rung("Last train", True),
    )
)


def read(text):
    return parse_ladder(markdown.strip_rows(text))


def form(ladder):
    return str(ladder_text(ladder))


def card(ladder):
    lines = ladder_cards.draw_ladder("", ladder).lines
    return "\n".join(markup.markdown(line, ENGLISH) for line in lines)


def cells(rung, blank="", tick="Toll"):
    toll = str(rung.skill.text) if rung.skill else tick if rung.toll else blank
    return rung.obstacle + " [C]" * rung.crowded, toll, rung.tilt.title() if rung.tilt else blank


def table(ladder, between, edge="", header=True, **how):
    rows = [("#", "Obstacle", "Toll", "Tilt")] * header + [("---",) * 4] * bool(edge)
    rows += [(str(n), *cells(rung, **how)) for n, rung in enumerate(ladder.rungs, 1)]
    return "\n".join(edge + between.join(row) + edge for row in rows)


def listed(ladder, lead, marks, between="\n"):
    """`marks` dresses each mark."""
    return between.join(
        lead.format(n) + rung.obstacle + "".join(marks(str(mark)) for mark in rung.marks)
        for n, rung in enumerate(ladder.rungs, 1)
    )


def initials(mark):
    return mark.replace("Toll", "T").replace("crowded", "C")


def saved(ladder, order=(0, 1, 2, 3), above=(), **dialect):
    """As a spreadsheet saves it."""
    rows = [("#", "Obstacle", "Toll", "Tilt")]
    rows += [(f"{n}.0", *cells(rung)) for n, rung in enumerate(ladder.rungs, 1)]
    csv.writer(text := io.StringIO(), **dialect).writerows(
        [*above, *([row[at] for at in order] for row in rows)]
    )
    return text.getvalue()


def keyed(rung):
    obstacle, toll, tilt = cells(rung, "none", "yes")
    return f"{obstacle}. Toll: {toll}. Tilt: {tilt}."


FORMS = {
    "the form": form,
    "the form on one line": lambda it: form(it).replace("\n", " "),
    "the card": lambda it: f"Saved: Docks\n{card(it)}",
    "semicolons": lambda it: listed(it, "", " | {}".format, "; "),
    "commas": lambda it: listed(it, "", ", {}".format),
    "colons": lambda it: listed(it, "{}) ", lambda m: f", {m.replace(' ', ': ')}"),
    "capitals": lambda it: listed(it, "{}. ", lambda m: f" {m.upper()}"),
    "spaces": lambda it: listed(it, "{} ", lambda m: f" {m}"),
    "bold": lambda it: listed(it, "- ", " **{}**".format),
    "round brackets": lambda it: listed(it, "• ", lambda m: f" ({m.replace('crowded', 'C')})"),
    "square brackets": lambda it: listed(it, "Rung {}: ", " [{}]".format),
    "initials": lambda it: listed(it, "{}. ", lambda m: f" [{initials(m)}]"),
    "initials in cells": lambda it: listed(it, "", lambda m: f" | {initials(m)}"),
    "initials after commas": lambda it: listed(it, "", lambda m: f", {initials(m)}"),
    "dashes": lambda it: listed(it, "{} – ", " — {}".format),
    "slashes": lambda it: listed(it, "#{} ", " / {}".format),
    "bullets under each": lambda it: listed(it, "{}. ", "\n   - {}".format),
    "a heading": lambda it: f"## Docks\n\n{listed(it, '* ', ' | {}'.format)}",
    "a quote": lambda it: listed(it, "> **{}.** ", " · _{}_".format),
    "a fence": lambda it: f"```text\r\n{form(it)}\r\n```",
    "wrapped lines": lambda it: form(it).replace(" ", "\n", 2).replace("1.\n", "1. "),
    "every mark named": lambda it: "\n".join(map(keyed, it.rungs)),
    "tabs": lambda it: table(it, "\t"),
    "tabs and no header": lambda it: table(it, "\t", header=False, tick="yes"),
    "tabs and dashes": lambda it: "Docks\n" + table(it, "\t", blank="—", tick="✓"),
    "tabs as spaces": lambda it: table(it, " "),
    "tabs as spaces, with dashes": lambda it: table(it, "    ", blank="-", tick="Yes"),
    "tabs as spaces, on one line": lambda it: table(it, " ").replace("\n", " "),
    "a Markdown table": lambda it: table(it, " | ", "|", blank="none", tick="x"),
    "a Markdown table on one line": lambda it: table(it, " | ", "|").replace("\n", " "),
    "a CSV": lambda it: table(it, ","),
    "a CSV in quotes": lambda it: saved(it, quoting=csv.QUOTE_ALL),
    "a CSV under a title": lambda it: saved(it, above=[("Docks", "", "", ""), ("",) * 4]),
    "a CSV in another order": lambda it: saved(it, (3, 2, 1, 0), delimiter=";"),
    "a CSV with semicolons": lambda it: table(it, ";", tick="yes"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_ladder_in_every_form(form):
    for ladder in (LADDER, *STOCK.values()):
        assert read(FORMS[form](ladder)) == ladder


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("Pier, Toll: Mobility", "Pier | toll mobility"),
        ("Pier TOLL", "Pier | toll"),
        ("Pier toll crowded", "Pier | toll | crowded"),
        ("Pier Toll!", "Pier | toll"),
        ("Pier Mobility roll", "Pier | toll mobility"),
        ("Pier **Toll**", "Pier | toll"),
        ("Pier [T]", "Pier | toll"),
        ("[t] Pier (C/T)", "Pier | toll | crowded"),
        ("Pier [T: Force] [prey]", "Pier | toll force | tilt prey"),
        ("Gate (T)", "Gate | toll"),
        ("Pier (not crowded)", "Pier"),
        ("Pier(C)", "Pier | crowded"),
        ("[C] Pier (toll) at dusk", "Pier at dusk | toll | crowded"),
        ("Pier. Toll. Tilt prey.", "Pier | toll | prey"),
        ("Pier tilt to prey", "Pier | prey"),
        ("Pier, favours the pursuers +1 die", "Pier | pursuers"),
        ("Pier, toll | crowded", "Pier | toll | crowded"),
        ("Pier | Toll: none | Tilt: —", "Pier"),
        ("Pier · No Toll or Tilt", "Pier"),
        ("Rung 3: Pier · Toll (Mobility or Driving)", "Pier | toll"),
        ("Pier | toll close combat", "Pier | toll hand"),
    ],
)
def test_marks_however_they_are_set_off(typed, clean):
    assert parse_rung(markdown.strip_rows(typed)) == parse_rung(clean)


@pytest.mark.parametrize(
    "obstacle",
    [
        *("Pay the toll", "Toll booth", "The street is crowded", "Bird of prey", "Sector C"),
        *("Brute force", "3 dogs", "Lost in a crowd", "No way out", "Docks (east side)"),
        *("Just say no", "The floor starts to tilt", "1.5 miles of pipe", "A *star", "Run!"),
        *(
            "Mr. T",
            "Gate T",
            "Gate (B)",
            "Pier, T-junction",
            "Bridge (toll booths)",
            "Rain, crowds",
        ),
    ],
)
def test_scenery_stays_scenery(obstacle):
    assert parse_rung(markdown.strip_rows(obstacle)) == Rung(obstacle)


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("Pier, Toll: Luck", "cannot tell"),
        ("Pier, toll mobilty", "cannot tell"),
        ("Toll: Mobility, Pier", "cannot tell"),
        ("Pier TOLL at dusk", "cannot tell"),
        ("Pier, tilt", "cannot tell"),
        ("Pier T", "cannot tell"),
        ("Pier, crowdd", "cannot tell"),
        ("Pier\t\tT", "“t”"),
        ("Pier Toll Mobility −1", "cannot tell"),
        ("Smoke blinds pursuers", "in quotes"),
        ("Locked door Force", "in quotes"),
        ("Pier\tyes\tyes", "“yes”"),
        ("Pier | toll | no toll", "two ways"),
        ("Pier | banana", "banana"),
    ],
)
def test_a_doubtful_mark_is_refused(typed, words):
    with pytest.raises(Refusal, match=words):
        parse_rung(markdown.strip_rows(typed))


@given(
    st.lists(
        st.sampled_from(
            ["T", "C", "P", "TC", "toll", "tol", "tilt", "prey", "crowdd", "+1", "d6", "Mobilty"]
        ),
        min_size=1,
        max_size=3,
    ),
    st.sampled_from([" ", ", ", "/", ": "]),
    st.sampled_from(["()", "[]", "{}", "<>", "[ "]),
    st.sampled_from(["", "east side, "]),
)
def test_what_looks_like_a_mark_in_brackets_never_stays_in_the_name(marks, gap, brackets, words):
    with suppress(Refusal):
        rung = parse_rung(f"Pier {brackets[0]}{words}{gap.join(marks)}{brackets[1]}")
        assert rung.obstacle == "Pier" and rung.marks and not words


def test_columns_in_another_order_and_rungs_out_of_order():
    text = "Obstacle\tCrowded\tTilt\tToll\n" + "Pier\tyes\tprey\tno\n" * 6
    assert read(text).rungs[0] == Rung("Pier", tilt=Side.PREY, crowded=True)
    with pytest.raises(Refusal, match="in order"):
        read("\n".join(f"{n}. Pier" for n in (1, 2, 4, 3, 5, 6)))
    for between in "\t,":
        with pytest.raises(Refusal, match="Notes"):
            read(table(LADDER, between).replace("Tilt", "Notes"))
    with pytest.raises(Refusal, match="Obstacle column"):
        read(saved(LADDER, (2, 1, 3), delimiter="\t"))


WORDS = ("Pier", "toll", "TOLL", "prey", "C", "Force", "the", "no", "1", *' ,.:;()[]*_`"·-#>\\')
obstacles = st.lists(st.sampled_from(WORDS), min_size=1, max_size=7).map("".join).map(tidy)
tolls = st.sampled_from([(False, None), (True, None), *((True, skill) for skill in Skill)])


@given(obstacles, tolls, st.none() | st.sampled_from(Side), st.booleans())
def test_a_ladder_reads_back_from_its_form_and_its_card(obstacle, toll, tilt, crowded):
    assume(fold(obstacle))
    ladder = Ladder((Rung(obstacle, *toll, tilt, crowded), *LADDER.rungs[1:]))
    assert parse_ladder(markdown.strip_rows(form(ladder), form(ladder))) == ladder
    assert read(card(ladder)) == ladder
