"""Seeded rolls in other bots' spellings, against dice that are worked out here by hand."""

import operator
import random
from itertools import product

import pytest

from rules import expression
from rules.errors import Refusal
from rules.formula import parser, printer, reading, roller
from tests.support.dice import Script

SEEDS = [1, *(pytest.param(seed, marks=pytest.mark.long) for seed in range(2, 6))]
EVERYWHERE = {
    **dict.fromkeys(("=", "=="), operator.eq),
    **dict.fromkeys(("!=", "<>", "≠"), operator.ne),
    **dict.fromkeys((">=", "=>", "≥"), operator.ge),
    **dict.fromkeys(("<=", "=<", "≤"), operator.le),
}
ROLL20 = EVERYWHERE | {">": operator.ge, "<": operator.le}
AVRAE = EVERYWHERE | {">": operator.gt, "<": operator.lt}


def reroll(throw, hit):
    while hit(face := throw()):
        pass
    return face


def reroll_once(throw, hit):
    return throw() if hit(face := throw()) else face


def explode(throw, hit):
    face = throw()
    return face + (explode(throw, hit) if hit(face) else 0)


def penetrate(throw, hit):
    face = throw()
    return face + (penetrate(throw, hit) - 1 if hit(face) else 0)


def keep(throw, hit):
    return face if hit(face := throw()) else 0


def drop(throw, hit):
    return 0 if hit(face := throw()) else face


def count(throw, hit):
    return int(hit(throw()))


def count_less_failures(throw, hit):
    face = throw()
    return (face >= 5) - hit(face)


# What one die is worth under each modifier, and whose comparisons that modifier takes.
MODIFIERS = {
    "r": (reroll, ROLL20),
    "rr": (reroll, AVRAE),
    "ro": (reroll_once, EVERYWHERE),
    "!": (explode, ROLL20),
    "!!": (explode, ROLL20),
    "!p": (penetrate, ROLL20),
    "e": (explode, AVRAE),
    "k": (keep, AVRAE),
    "p": (drop, AVRAE),
    "": (count, ROLL20),
    ">=5f": (count_less_failures, ROLL20),
}


def total(typed, dice):
    """Returns the total of a roll that has no note, or None if it is refused."""
    try:
        request = parser.parse_request(typed)
    except Refusal:
        return None
    assert not request.note, typed
    assert parser.parse_formulas(printer.format_formulas(request.formulas)) == request.formulas
    return roller.roll_formulas(request.formulas, dice)[0].total


@pytest.mark.parametrize("seed", SEEDS)
def test_each_comparison_on_each_modifier_is_read_right_or_refused(seed):
    rng = random.Random(seed)
    for name, sign, before, after in product(MODIFIERS, AVRAE, ("", " "), ("", " ")):
        if name.startswith("!") and (before or sign.startswith(("=", "!"))):
            continue  # These make other operators, which the next test has.
        number, sides, luck = rng.randint(3, 4), rng.choice([6, 8]), rng.random()
        typed = f"9d{sides}{name}{before}{sign}{after}{number}"
        worth, relations = MODIFIERS[name]
        if typed.startswith(f"9d{sides}!="):
            worth, relations = explode, {"!=": operator.eq}
        got, dice = total(typed, Script(seed=luck)), Script(seed=luck)
        if got is None:
            assert (before and name) or sign not in relations, typed
            continue

        def hit(face, compare=relations[sign], number=number):
            return compare(face, number)

        assert got == sum(worth(lambda d=dice, n=sides: d.roll(n), hit) for _ in range(9)), typed


@pytest.mark.parametrize(
    ("typed", "written", "words"),
    [
        ("2d6r!=3", "2d6r≠3", "Reroll each number other than 3 until none is left."),
        ("2d6!=3", "2d6!3", "Each 3 adds a die, which can explode too."),
        ("2d6!!=3", "2d6!!3", "Each 3 is rolled again and added to the same die."),
        ("2d6 != 3", "2d6≠3", "Each number other than 3 is a success."),
        ("{d6,d8}!=3", "{1d6, 1d8}≠3", "Each number other than 3 is a success."),
        ("d20+5!=13", "(1d20+5)≠13", "The total needs to be anything but 13."),
        ("d666", "1d666", "Three d6, as hundreds, tens and units."),
        ("d8888", "1d8888", "Four d8, as thousands, hundreds, tens and units."),
        ("d36", "1d36", "A d36 has 36 sides. For tens and units, write d3×10+d6."),
    ],
)
def test_the_reading_is_put_in_words(typed, written, words):
    formulas = parser.parse_request(typed).formulas
    assert printer.format_formulas(formulas) == written
    assert list(map(str, reading.explain_formulas(formulas))) == [words]


@pytest.mark.parametrize(("die", "length"), list(product("3468", (2, 3, 4))))
def test_a_repeated_digit_is_a_die_for_each_digit_in_a_roll_and_in_damage(die, length):
    faces, sides = [3, 1, 2, 3][:length], die * length
    rolled, harm = Script(*faces), Script(*faces)
    (damage,) = expression.roll(expression.parse(f"d{sides}"), harm)
    assert total(f"D{sides}", rolled) == damage.total == int("3123"[:length])
    assert rolled.drawn == harm.drawn == [(int(die), face) for face in faces]
    if length < 4:
        assert total(f"d({sides})", Script(int(sides) - 5)) == int(sides) - 5
        assert expression.written(expression.parse(f"d({sides})")) == f"1d({sides})"


WORDS = "stealth fire Guard damage sneak attack Nexus-9 O'Hara odd floor vantage vs AC 50% 3/5 🎲"
SIGNS = [*"+*×÷^=≠<>≥≤⩾➕➖✖−/", "!=", "<>", ">=", "**", "//"]
IN_WORDS = "plus minus times add subtract x min max keep drop best reroll exploding"
NAMES = "kh kl k dh dl d p r ro rr ra e ie mi ma min max t f x xo km cs cf"


def part_of_a_roll(rng):
    n, gap = rng.choice([1, 2, 6, 10, 20]), rng.choice(["", " "])
    return rng.choice(
        [
            f"{rng.choice(['', '2', '3 '])}{rng.choice('dDwWк')}{n}",
            rng.choice(["d%", "dF", "4dF", "3D", "d(66)", "2t6", "2k10", f"d {n}", f"{n}+", "2x"]),
            f"{rng.choice([*SIGNS, '-', '%'])}{gap}{n}",
            f"damage{rng.choice([*SIGNS, '-'])}{n}",
            f"{rng.choice(IN_WORDS.split())} {n}",
            f"{rng.choice(NAMES.split())}{rng.choice(['', '>', '<=', '=', '!='])}{n}",
            rng.choice(["drop the lowest", "keep highest", "kh", "advantge", "eadv", "sqrt(4)"]),
            rng.choice(["+@str", "@{str}", "?{bonus}", "- $mod"]),
        ]
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_words_are_a_note_unless_part_of_a_roll_is_among_them(seed):
    rng = random.Random(seed)
    for _ in range(1000):
        dice = rng.choice(["d20", "4d6dl1", "2d6+3", "(d8+1)*2"])
        words = [rng.choice(WORDS.split()[:5]), *rng.sample(WORDS.split(), rng.randrange(3))]
        assert parser.parse_request(" ".join([dice, *words])).note == " ".join(words)
        words.insert(rng.randint(1, len(words)), part_of_a_roll(rng))
        note = " ".join(words)
        with pytest.raises(Refusal, match="put # before the note"):
            pytest.fail(f"{note} became {parser.parse_request(f'{dice} {note}').note}")
        assert parser.parse_request(f"{dice} # {note}").note == note


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((f"4d6 {word}", word) for word in ("even", "odd", "sort", "uo", "mt", "twice", "df")),
        ("d6/2 round up", "round up"),
        ("d20 (2)", "put # before"),
        ("d20(a)", "put # before"),
        ("d6 !p", "put # before"),
        ("d20 ! adv", "put # before"),
        ("3 # d20", "roll nothing"),
        ("2 dice", "roll nothing"),
        ("2d6r <= 2", "Write r<=2,"),
        ("4dFr-1", "Write r=-1,"),
        ("(d6+1,500)", "one number or two"),
        ("(d6*1,5)", "one number or two"),
        ("d6!!p<3", "cannot read “!!p<3”"),
        ("d66666", "4 digits"),
        ("d6r!=7", "never end"),
    ],
)
def test_what_could_be_read_two_ways_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        parser.parse_request(typed)
