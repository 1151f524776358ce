"""What was written or posted against each release must work in every later one."""

import asyncio
import json
from pathlib import Path

import pytest
from sqlalchemy import select

from bot.config import Config
from bot.gateway.clock import SystemClock
from bot.store import snapshots
from bot.store.schema import journal, records
from tests.released import interface, moments, schemas
from tests.support.dice import Script
from tests.support.sqlite import beside
from tests.support.table import open_table

pytestmark = pytest.mark.parametrize(
    "release", sorted(Path(__file__).parent.glob("*-contract")), ids=lambda path: path.name
)
# Correcting a wrong result is no break. By release and server: the rule that was misapplied there.
CORRECTED = {}


def frozen(release, name):
    return json.loads((release / f"{name}.json").read_text("utf-8"))


def assert_none(breaks):
    breaks = list(breaks)
    assert not breaks, "\n".join(breaks)


async def test_its_commands_take_what_they_took(release, table):
    now = interface.commands(table.env.bot)
    assert_none(interface.command_breaks(frozen(release, "commands"), now))


async def test_its_routes_are_for_the_same_kinds(release, table):
    now = interface.route_kinds(table.env.bot.registry)
    for name, was in frozen(release, "routes").items():
        assert was["shapes"], f"no tour pressed {name}"
        assert now.get(name, "gone") == was["kind"], name


async def test_its_stored_types_change_only_with_an_upgrade(release, table):
    kinds, was = table.env.bot.registry.kinds, frozen(release, "kinds")
    assert_none(b for name in was for b in schemas.kind_breaks(name, was[name], kinds.get(name)))


async def test_its_settings_remain(release, table):
    was, rules = frozen(release, "settings"), table.env.bot.registry.house_rules
    assert_none(schemas.breaks("config", was["config"], Config.model_json_schema()))
    assert_none(interface.command_line_breaks(was["command line"], interface.command_line()))
    for name, values in was["house rules"].items():
        assert set(values) <= set(rules[name].values) and rules[name].default == values[0]


async def test_all_that_it_stored_opens_even_in_the_journal(release, tmp_path, long):
    played = moments.read(release)
    # A tour's last server has every earlier value in its journal, but for those that were erased.
    ends = {moment["tour"]: moment for moment in played}.values()
    moments.unpack(release, tmp_path / "bot.db", played if long else ends)
    async with open_table(f"sqlite:///{tmp_path}/bot.db") as table:
        store, kinds = table.env.bot.store, table.env.bot.registry.kinds
        rows = list(await store.fetch(select(records)))
        for step in await store.fetch(select(journal.c.before).distinct()):
            rows += json.loads(snapshots.as_json(step["before"]))
    stored = {(row["kind"], row["body"]) for row in rows if row["body"]}
    assert len(stored) > 100
    for kind, body in stored:
        assert kinds[kind].load(body)


def _differences(was, now):
    if now["answer"] == "refusal" != was["answer"]:
        yield "is refused"
    if was["writes"] and not now["writes"]:
        yield "no longer changes anything"
    if was["dice"] != now["dice"]:
        yield f"draws the dice [{now['dice']}], and not [{was['dice']}]"
    elif lost := [numbers for numbers in was["landed"] if numbers not in now["landed"]]:
        yield f"stores its dice as {now['landed']}, and not {lost}"


class _Asleep(SystemClock):
    """Stops the timers. So many are due that the simulator could time out while they fire."""

    async def sleep(self, seconds):
        await asyncio.sleep(10**6)


@pytest.mark.long
async def test_each_press_and_command_acts_on_its_database_with_the_same_dice(release, tmp_path):
    played, dice, breaks = moments.read(release), Script(seed=1), []
    moments.unpack(release, tmp_path / "bot.db", played)
    async with (
        open_table(f"sqlite:///{tmp_path}/bot.db", dice, later=True, clock=_Asleep()) as table,
        beside(table) as sql,
    ):
        stage = moments.Stage(table, sql)
        for moment in played:
            step, was = await stage.step(moment), moment["outcome"]
            dice.replay = [tuple(map(int, die.split(":"))) for die in was["dice"].split()]
            answer, now = await moments.outcome(step)
            place = f"{moment['tour']}, server {moment['server']}: {step}"
            if (release.name, moment["server"]) in CORRECTED:
                was = was | {"dice": now["dice"], "landed": []}
            breaks += [f"{place} {how}: {answer!r:.300}" for how in _differences(was, now)]
    assert_none(breaks)
