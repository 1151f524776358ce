"""Whatever is pasted is read or refused: it never crashes a parser, nor makes one backtrack."""

import subprocess
import sys
from contextlib import suppress
from random import Random

import pytest

from bot.reading import markdown, stat_blocks
from cogs.hardware.cards.sheet import SHEETS as HARDWARE
from cogs.lanerunner.cards.sheet import SHEETS as LANERUNNER
from cogs.lanerunner.inputs import parse_test
from cogs.rundown.cards.sheet import SHEETS as BLADE_RUNNER
from rules.errors import Refusal
from rules.hardware import catalogue
from rules.rundown.ladder import parse_ladder, parse_rung
from rules.rundown.ladder_text import rung_text

MARKS = (
    *'\n\n\n\t\t    ,,;|:()[]*_`#>-+/.\\"·▰■⊠□↳²٣\0\u00a0\u2028',
    *("**", "```", "|---|", "- ", "## ", "1. ", "0", "3", "12", "9" * 30, "2/5", "d6", "B", "C"),
)
WORDS = (
    *("Name", "Stats", "Gear", "Cyberware", "Armor", "Armour", "Max", "Attack", "damage 2", "none"),
    *("BOD", "STR", "Health", "Medicine", "Vitality", "Stunned", "Afflicted", "Pool", "Hardware"),
    *("toll", "Tilt", "prey", "Obstacle", "Force", "Knife", "Medkit", "Slots 1/10", "2/3 uses"),
    *("Armor 1 · Damping 0", " · empty", "Recharge", "Petty", "Creds", "4 HP", "Minor Wound"),
)
WHOLE = (
    "Name,STR,Health\nKade,B,3/5\n",
    "## Rat\n1 Armor, 6 BOD, 9 AGL, 3 CTR, bite (d4)\n- Lives in the walls.\n",
    "Hardware\nNix\nDeprived\n▰ ST 4/4\nAGL 9/9 · BOD 9/9 · CTR 9/9\nArmor 1 · Damping 0\n"
    "Slots 3/10\n■ Box (2/3 uses)\n⊠ Minor Wound (Cut, Arm)\nCyberware\nEye\nRecharge\nBox: Sun\n",
    "| BOD | DEX |\n|---|---|\n| 3 | 4 |\nFear 2, Attack Gun (REF + Med, damage 4)",
    "".join(f"{n}. Pier, Toll: Force | prey\n" for n in range(1, 7)),
)


def readers():
    for game in (LANERUNNER, BLADE_RUNNER, HARDWARE):
        sheet = game.create(str(game.example))
        yield lambda text, game=game: game.kind.dump(game.read(text, "Nix", npc=True).value)
        yield lambda text, game=game, sheet=sheet: game.kind.dump(
            game.read_changes(sheet, text).value
        )
        yield lambda text, game=game: stat_blocks.parse_page(text, game.words)
    yield from (parse_test, lambda text: catalogue.read_thing(markdown.strip_line(text)))
    yield lambda text: (
        parse_ladder(markdown.strip_rows(text)),
        parse_rung(markdown.strip_rows(text)),
    )
    yield lambda text: str(rung_text(parse_rung(markdown.strip_rows(text))))


def try_everywhere(texts):
    for read in list(readers()):
        for text in texts:
            with suppress(Refusal):
                read(text)


def spoilt(random, text):
    for _ in range(random.randint(1, 4)):
        at = random.randrange(len(text) + 1)
        text = text[:at] + random.choice(MARKS + WORDS) + text[at + random.choice((0, 1, 9)) :]
    return text


@pytest.mark.long
def test_jumbled_and_spoilt_text():
    random = Random(0)
    jumbles = ["".join(random.choices(MARKS + WORDS, k=random.randint(1, 12))) for _ in range(250)]
    try_everywhere([*jumbles, *(spoilt(random, text) for text in WHOLE * 50)])


def repetitions():
    pieces = ("(", "*_", "> ", "|", "a ", "1 ", "toll ", "Stats ", "BOD 3 ", "a\t", "# a\n", "- ")
    pieces += ("Notes: ", "Gear: ")
    texts = [f"x{piece * (size // len(piece))}(" for piece in pieces for size in (390, 5900)]
    return [*texts, *(f"{label}: {text}" for label in ("Notes", "Gear") for text in texts[1::2])]


@pytest.mark.long
def test_long_repetitions_end():
    """A pattern that backtracks would hold the interpreter, so this one runs in another."""
    code = f"from {__name__} import *; try_everywhere(repetitions())"
    assert subprocess.run([sys.executable, "-c", code], timeout=300, check=False).returncode == 0
