import contextlib
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import expression
from rules.errors import Refusal
from rules.fairness import chance_if_fair
from rules.hardware import stats
from rules.text import clip, percent, width
from tests.support.dice import Script
from tests.support.typing import jumbles


@given(jumbles("d", "kh", "kl", "k", "%", *"+-− 01269"))
def test_any_dice_are_refused_or_read_back_the_same(typed):
    try:
        terms = expression.parse(typed)
    except Refusal:
        return
    assert expression.parse(expression.written(terms)) == terms
    for rolled in expression.roll(terms, Script(seed=1)):
        assert len(rolled.faces) - len(rolled.dropped) == (rolled.term.keep or len(rolled.faces))


@given(jumbles("AGL 9,", "BOD", "Max", "ST", "Armor", "Dead", "Fatigue", "no", *"/,: 0129"))
def test_any_hardware_stats_are_refused_or_survive_the_form(typed):
    sheet = stats.create(stats.EXAMPLE)
    with contextlib.suppress(Refusal):
        sheet = stats.change(sheet, typed)
    assert stats.rewrite(sheet, "\n".join(map(str, stats.form_lines(sheet)))) == sheet


@pytest.mark.parametrize(
    ("counts", "chance"),
    # Chi-squared of 4 with 1 degree of freedom, 2 with 2, and 6 with 5.
    [([60, 40], 0.0455), ([30, 20, 25], 0.3679), ([15, 5, 12, 8, 11, 9], 0.3062), ([5] * 20, 1)],
)
def test_the_chance_of_a_gap_matches_the_tables(counts, chance):
    assert round(chance_if_fair(counts), 4) == chance


@given(st.text(), st.integers(1, 30))
def test_clipped_text_fits(text, limit):
    assert width(clip(text, limit)) <= limit


def test_a_chance_never_rounds_to_a_certainty():
    chances = [Fraction(n, 10**6) for n in (0, 1, 719_000, 999_999, 10**6)]
    assert [str(percent(each)) for each in chances] == [
        "0.0%",
        "<0.1%",
        "71.9%",
        ">99.9%",
        "100.0%",
    ]
