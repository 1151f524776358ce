"""What each release stored or posted must work in every later one."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.dice import Script
from tests.support.table import open_table

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/surface.json"))
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
SHEETS = {"Jin": "Vitality 4/5", "Kade": "Health 8/8", "Nix": "ST 3/4"}
# For each card, a button, and words that pressing it must bring up.
PRESSES = {
    "check": ("12 (−1)", "12 → "),
    "hidden": ("Open", "Ünï 🎲"),
    "call": ("BOD", "Roll for whom?"),
    "hit": ("BOD", "Impaired BOD 1"),
    "proposal": ("Accept", "Vitality 2/3"),
    "morale": ("One more falls", "1 of 4 down"),
    "push": ("Push", "3 → "),
    "board": ("End round", "End of round 1"),
    "chase": ("Resolve", "Round 3 of 6"),
    # From release 2 on.
    "macro": ("Roll", "Venom"),
    "counter": ("+1", "Heat 3/6"),
    "attack": ("Defend", "2 against"),
}
# From release 2 on: a command, its options, and words of its answer.
SHOWN = (
    ("npc list", {}, "Bouncer"),
    ("counter list", {}, "Alarm"),
    ("character show", {"name": "Rook"}, "Nailgun (d6, loud)"),
    ("campaign show", {"name": "Neon"}, "Sol"),
)


def surface(release):
    return json.loads((release / "surface.json").read_text())


async def check_it_plays_on(table, release):
    registry = table.env.bot.registry
    for (kind, _), row in (await table.state()).items():
        assert registry.kinds[kind].load(row["body"])
    for name, words in SHEETS.items():
        assert words in await table.gm.sheet(name)
    assert "8 physical damage" in await table.gm.run("log show", character="Jin")
    for card, buttons in surface(release)["buttons"].items():
        (label, words), carrier = PRESSES[card], await table.gm.run("roll", dice="1")
        answer = await table.gm.press(carrier, buttons[label])
        assert any(words in each for each in (answer, carrier)), answer
    for command, options, words in SHOWN if int(release.name) >= 2 else ():
        assert words in await table.gm.run(command, **options)
    languages = [
        row["body"] for (kind, _), row in (await table.state()).items() if kind == "settings"
    ]
    assert any('"de"' in body for body in languages) == (int(release.name) >= 3)


async def test_its_database_opens_and_its_buttons_work(release, tmp_path):
    shutil.copy(release / "database.sqlite3", tmp_path / "bot.db")
    async with open_table(
        f"sqlite:///{tmp_path}/bot.db", Script(seed=1), surface(release)["guild"], later=True
    ) as table:
        await check_it_plays_on(table, release)


async def test_its_server_export_imports(release, database):
    async with open_table(database, Script(seed=1), later=True) as table:
        await table.gm.run("data import", file=("x.json", (release / "server.json").read_bytes()))
        await check_it_plays_on(table, release)


async def test_its_character_files_import(release, table):
    for name, words in SHEETS.items():
        data = (release / f"character-{name.lower()}.json").read_bytes()
        assert words in await table.ann.run("character import", file=("x.json", data))
