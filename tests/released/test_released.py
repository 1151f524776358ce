"""What each release stored or posted must work in every later one."""

import json
import shutil
from pathlib import Path

import pytest

from bot.config import Config
from tests.support.dice import Script
from tests.support.table import open_table

pytestmark = pytest.mark.parametrize(
    "release",
    sorted(path.parent for path in Path(__file__).parent.glob("*/surface.json")),
    ids=lambda p: p.name,
)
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
}


def surface(release):
    return json.loads((release / "surface.json").read_text())


async def check_it_plays_on(table, release):
    registry = table.env.bot.registry
    for (kind, _), row in (await table.state()).items():
        assert registry.kinds[kind].load(row["body"], row["version"])
    for name, words in SHEETS.items():
        assert words in await table.gm.sheet(name)
    assert "8 physical damage" in await table.gm.run("log show", character="Jin")
    for card, (label, words) in PRESSES.items():
        carrier = await table.gm.run("roll", dice="1")
        answer = await table.gm.press(carrier, surface(release)["buttons"][card][label])
        assert any(words in each for each in (answer, carrier)), answer


async def test_its_database_opens_and_its_buttons_work(release, tmp_path):
    shutil.copy(release / "database.sqlite3", tmp_path / "bot.db")
    async with open_table(
        f"sqlite:///{tmp_path}/bot.db", Script(seed=1), surface(release)["guild"]
    ) as table:
        await table.env.advance_time(3600)  # Or the simulator would reuse its interaction ids.
        await check_it_plays_on(table, release)


async def test_its_server_export_imports(release, database):
    async with open_table(database, Script(seed=1)) as table:
        await table.env.advance_time(3600)
        await table.gm.run("data import", file=("x.json", (release / "server.json").read_bytes()))
        await check_it_plays_on(table, release)


async def test_its_character_files_import(release, table):
    for name, words in SHEETS.items():
        data = (release / f"character-{name.lower()}.json").read_bytes()
        assert words in await table.ann.run("character import", file=("x.json", data))


async def test_its_commands_routes_and_config_keys_remain(release, table):
    was, registry = surface(release), table.env.bot.registry
    commands = {command.name: command.options for command in registry.commands}
    for name, options in was["commands"].items():
        assert set(options) <= {option for option, *_ in commands[name]}
        assert set(options) >= {option for option, required, _ in commands[name] if required}
    assert set(was["routes"]) <= set(registry.routes) and set(was["config"]) <= set(
        Config.model_fields
    )
