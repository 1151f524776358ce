import random
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import expression
from rules.errors import Refusal
from rules.formula import parser, printer, reading, roller
from tests.support.dice import Script
from tests.support.typing import jumbles


def totals(text, dice):
    return [
        result.total for result in roller.roll_formulas(parser.parse_request(text).formulas, dice)
    ]


@pytest.mark.parametrize(
    ("spellings", "written", "faces", "expected"),
    [
        ("d20 adv|adv d20|D20 with Advantage|2d20k", "2d20kh1", [4, 17], [17]),
        ("d20+3 dis|d20 dis +3|d20+3 disadvantage", "2d20kl1+3", [4, 17], [7]),
        ("d4+d20+d20 adv", "1d4+2d20kh1+1d20", [1, 2, 9, 3], [13]),
        (
            "4d6dl1|4d6d1|4d6 d1|4d6pl1|4d6dl|/roll 4d6dl1|`4d6dl1`|**4d6dl1**",
            "4d6dl1",
            [3, 1, 6, 1],
            [10],
        ),
        ("4d6dh1|4d6ph1", "4d6dh1", [3, 1, 6, 1], [5]),
        ("4d6dl1dh1", "4d6dl1dh1", [3, 1, 6, 2], [5]),
        ("4d6k>3|4d6k>=4", "4d6k≥4", [3, 4, 6, 2], [10]),
        ("{d8,d6+1}kh1|(d8, d6+1)kh1|[[{d8,d6+1}k1]]", "{1d8, 1d6+1}kh1", [4, 4], [5]),
        ("3x d6+1|3xd6+1|3 x 1d6+1|3 1d6+1|3#d6+1", "3x 1d6+1", [1, 2, 3], [2, 3, 4]),
        ("d20+5; 2x d4;", "1d20+5; 2x 1d4", [9, 1, 2], [14, 1, 2]),
        ("(2d6+3)*2|(2d6 + 3) × 2|(2d6+3)x2", "(2d6+3)×2", [1, 4], [16]),
        ("1+d6×10|1+d6 x 10", "1+1d6×10", [4], [41]),
        ("3d6/2|3d6//2|3d6 ÷ 2", "3d6/2", [1, 2, 4], [3]),
        ("(d4-6)/2", "(1d4−6)/2", [1], [-3]),
        ("d6/2+d6/2", "1d6/2+1d6/2", [3, 3], [2]),
        ("ceil(d6/2+d6/4)", "ceil(1d6/2+1d6/4)", [3, 3], [3]),
        ("round(d6/2)+abs(d4-4)", "round(1d6/2)+abs(1d4−4)", [5, 1], [6]),
        ("d6*1.50", "1d6×1.5", [3], [4]),
        ("2d6!|2d6e6|2d6 ie6|2d6 ie|2d6!6|2d6!>6|2d6 !", "2d6!", [6, 6, 1, 2], [15]),
        ("2d6!>5|2d6!>=5|2d6e>4|2d6 ie5", "2d6!≥5", [5, 6, 1, 4], [16]),
        ("2d6 e6|2d6e|2d6!o", "2d6!o", [6, 6, 2], [14]),
        ("2d6!kh1|2d6kh1!", "2d6!kh1", [6, 3, 4], [6]),
        ("2d6!!kh1", "2d6!!kh1", [6, 3, 4], [9]),
        ("d6!p", "1d6!p", [6, 6, 1], [11]),
        ("2d6r1|2d6r|2d6rr1|2d6 ir1|2d6rr<2|2d6r<1", "2d6r1", [1, 1, 2, 3], [5]),
        ("d6r<2|d6r<=2|d6rr<3|d6 ir2", "1d6r≤2", [2, 1, 3], [3]),
        ("d6r2", "1d6r2", [2, 1], [1]),
        ("2d6ro1|2d6ro|2d6 r1", "2d6ro1", [1, 1, 3], [4]),
        ("d6ro<=2|d6 r2", "1d6ro≤2", [2, 1], [1]),
        ("d6r1!", "1d6r1!", [1, 6, 1, 2], [8]),
        ("3d6mi2ma5", "3d6mi2ma5", [1, 3, 6], [10]),
        ("3d10>=7|3d10>7|3d10 t7|3d10 ≥ 7|{3d10}>7", "3d10≥7", [6, 7, 10], [2]),
        ("3d10<=6|3d10<6|3d10 tl6", "3d10≤6", [6, 7, 10], [1]),
        ("3d10>7f1|3d10 t7 f1", "3d10≥7f1", [1, 1, 10], [-1]),
        ("2d10 t8 ie10|2d10! >=8", "2d10!10≥8", [10, 8, 2], [2]),
        ("2d10>=7+2|2d10 t7 +2", "(2d10≥7)+2", [7, 1], [3]),
        ("{2d6!!}>8", "2d6!!6≥8", [6, 2, 5], [1]),
        ("4dF+1|4df + 1", "4dF+1", [1, 1, 2, 3], [0]),
        ("dFr", "1dFr=−1", [1, 3], [1]),
        ("d66|D66|1d66", "1d66", [3, 5], [35]),
        ("d(66)", "1d(66)", [40], [40]),
        ("1d20+-5|1d20 -+ 5|d20+(-5)", "1d20−5", [9], [4]),
        ("2d6+0d8|2d6-0d0", "2d6", [1, 2], [3]),
        ("2d6dl0+0", "2d6dl0+0", [1, 2], [3]),
        ("0d6kh1", "0d6kh1", [], [0]),
    ],
)
def test_each_spelling(spellings, written, faces, expected):
    for typed in spellings.split("|"):
        request, dice = parser.parse_request(typed), Script(*faces)
        assert (printer.format_formulas(request.formulas), request.note) == (written, ""), typed
        assert totals(typed, dice) == expected and not dice.faces


@pytest.mark.parametrize(
    ("typed", "written", "note"),
    [
        ("1d20+5 stealth", "1d20+5", "stealth"),
        ("d20 dex save", "1d20", "dex save"),
        ("d20 Kick the door", "1d20", "Kick the door"),
        ("d20 I attack Guard 2", "1d20", "I attack Guard 2"),
        ("d20 to hit vs AC 15", "1d20", "to hit vs AC 15"),
        ("d20 Adventure’s end — 👩‍🚀", "1d20", "Adventure’s end — 👩‍🚀"),
        ("d20 disarm", "1d20", "disarm"),
        ("d20 Stealth adv", "2d20kh1", "Stealth"),
        ("d20 adv Stealth", "2d20kh1", "Stealth"),
        ("2d6 # damage +2 adv", "2d6", "damage +2 adv"),
        ("2d6#damage", "2d6", "damage"),
        ("2d6 ! Fire damage", "2d6", "Fire damage"),
        ("2d6 !fire", "2d6", "fire"),
        ("d20+5! attack", "1d20+5", "attack"),
        ("2d6! fire", "2d6!", "fire"),
        ("(Attack) d20", "1d20", "Attack"),
        ("2d6[fire] + d4 [cold] hit", "2d6+1d4", "2d6 fire · 1d4 cold · hit"),
    ],
)
def test_the_words_are_the_note(typed, written, note):
    request = parser.parse_request(typed)
    assert (printer.format_formulas(request.formulas), request.note) == (written, note)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("4d6 hk3", "“hk3”"),
        ("4d6kk3", "“kk3”"),
        ("4d6 keep 3", "“keep”"),
        ("d20 avd", "“avd”"),
        ("d20 advantge", "“advantge”"),
        ("d20 no advantage here", "“advantage”"),
        ("d20 plus 5", "“plus”"),
        ("d6 fire +2", "“+2”"),
        ("d6 and d8", "“d8”"),
        ("4d6 stats kh3", "“kh3”"),
        ("d20 [+2]", "“+2”"),
        ("d20 ! hit; d8 ! harm", "“; d8”"),
        ("4d12 tn 7", "“tn”"),
        ("d20 5", "“5”"),
        ("d20 + str", "“str”"),
        ("d20+", "ends too soon"),
        ("(d20", "not closed"),
        ("", "Write dice"),
        ("4d6 p", "visibility"),
        ("4d6+2 k3", "straight after its dice"),
        ("2d6ro<3", "ro<=3 or ro<=2"),
        ("2d6>=7", "(2d6+1)>=7"),
        ("d20+d4>=3", "test the total"),
        ("3d6 x6", "*6 there, or 6x"),
        ("8d6 d4", "+d4 or dl4"),
        ("(d8,d6)k1", "kh1 or k=1"),
        ("{4d6+3d8}k4", "commas"),
        ("2d6 adv", "single d20"),
        ("d20 adv dis", "once"),
        ("2d6kh3", "0 to 2"),
        ("2d6d6", "0 to 1"),
        ("4d6f1", "count of successes"),
        ("d1!", "never end"),
        ("d6r<=6", "never end"),
        ("d6r<=5!", "never end"),
        ("1000d1000!>2", "3,000 throws"),
        ("21x d6", "1 to 20"),
        ("20x d6; d6", "1 to 20"),
        ("20x 51d6", "1,000"),
        ("9" * 150 + "d6", "1,000"),
        ("d0", "1 to 1,000"),
        ("(" * 11 + "1" + ")" * 11, "10 deep"),
        ("1+" * 100 + "1", "200"),
        ("d6 " + "o" * 301, "300"),
    ],
)
def test_refusals_name_the_cause_before_any_die_is_thrown(typed, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        parser.parse_request(typed)


def test_a_roll_that_goes_wrong_is_refused():
    for typed, faces, cause in (
        ("6/(d2-1)", [1], "divides by zero"),
        ("d2*1000000*1000000", [2], "A total"),
        ("d6!", [6] * 10_000, "10,000 throws"),
    ):
        with pytest.raises(Refusal, match=cause):
            totals(typed, Script(*faces))


def test_a_total_is_tested_against_its_target():
    for typed, passed in (("d20+5>=15", True), ("d20+5>15", False), ("(d20)<=10", True)):
        assert (
            roller.roll_formulas(parser.parse_request(typed).formulas, Script(10))[0].passed
            is passed
        )


def plain_sum(rng):
    def term():
        count = rng.choice(["", "1", "2", "04", "12", "3 "])
        keep = rng.choice(["", "", "k", " k", "kh", "kl", "k1", " KL1", "kh2"])
        die = f"{count}{rng.choice('dD')}{rng.choice(['1', '6', '20', '%', '666', '06'])}{keep}"
        return rng.choice([die, die, str(rng.randrange(20))])

    signs = ["+", "-", " + ", " − ", "+ ", " –"]
    terms = [rng.choice(signs) + term() for _ in range(rng.randrange(4))]
    return rng.choice(["", "", *signs]) + term() + "".join(terms)


def test_a_plain_sum_means_what_it_means_in_a_games_damage():
    rng, compared = random.Random(1), 0
    for seed in range(1500):
        typed, old, new = plain_sum(rng), Script(seed=seed), Script(seed=seed)
        try:
            terms = expression.parse(typed)
        except Refusal:
            continue
        rolled, request = expression.roll(terms, old), parser.parse_request(typed)
        (result,) = roller.roll_formulas(request.formulas, new)
        assert (result.total, new.drawn) == (sum(each.total for each in rolled), old.drawn)
        assert (printer.format_formulas(request.formulas), request.note) == (
            expression.written(terms),
            "",
        )
        struck = [{at for at, die in enumerate(h.dice) if die.dropped} for h in result.handfuls]
        assert struck == [each.dropped for each in rolled if each.faces]
        compared += 1
    assert compared > 1000


MODIFIERS = "! !! !p !o !>4 e e2 ie r r1 ro2 rr<2 rg3 kh kl1 k>1 d1 dh p1 mi2 ma3 >=1 <3 =0 t2 f1"
MODIFIERS += " r!=3 !=2 <>1 !<>4"
WORDS = "d dF d66 d% adv x floor( [a] 0.5"
PIECES = [*MODIFIERS.split(), *WORDS.split(), *"=#(){},;+-*/ 0126"]


def reads_back_or_is_refused(typed):
    try:
        formulas = parser.parse_request(typed).formulas
        results = roller.roll_formulas(formulas, Script(seed=1))
    except Refusal:
        return False
    again = parser.parse_formulas(printer.format_formulas(formulas))
    assert again == formulas, (typed, printer.format_formulas(formulas))
    assert roller.roll_formulas(again, Script(seed=1)) == results
    assert all(str(line).endswith(".") for line in reading.explain_formulas(formulas))
    return True


def any_formula(rng, depth=0):
    def modifiers():
        return "".join(rng.choices(MODIFIERS.split() + [" "] * 4, k=rng.randrange(4)))

    def inner():
        return any_formula(rng, depth + 1)

    return rng.choice(
        [
            lambda: rng.choice(["0", "3", "1.5"]),
            lambda: rng.choice(["d6", "4d6", "0d8", "3dF", "2d66", "d444", "3d(66)"]) + modifiers(),
            lambda: f"{inner()}{rng.choice('+-*/')}{inner()}",
            lambda: f"{rng.choice(['', '-', '-', 'ceil', 'abs'])}({inner()})",
            lambda: f"{{{inner()},{inner()}}}{modifiers()}",
        ][: 5 if depth < 3 else 2]
    )()


def test_any_formula_is_refused_or_reads_back_the_same():
    rng = random.Random(2)
    tails = ["", "", "", " adv", ">=4", "; 2x d4"]
    typed = (
        rng.choice(["", "", "2x "]) + any_formula(rng) + rng.choice(tails) for _ in range(3000)
    )
    assert sum(map(reads_back_or_is_refused, typed)) > 500


@given(st.sampled_from(["", "4d6", "d20+"]), jumbles(*PIECES))
def test_any_text_is_refused_or_reads_back_the_same(start, typed):
    reads_back_or_is_refused(start + typed)


def test_the_manual_shows_what_rolls_and_what_is_refused():
    page = (Path(__file__).parents[2] / "docs" / "dice.md").read_text()
    taken, refused = page.split("It does not take")[0].split("These are refused")
    for text, expected in ((taken, True), (refused, False)):
        rows = "".join(line for line in text.splitlines() if line.startswith("|"))
        for example in re.findall(r"`([^`]+)`", rows):
            assert reads_back_or_is_refused(example) is expected, example
