"""Seeded random play across every feature, from the middle of a tour, and back out with /undo."""

import logging
import random
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from bot.roster import CHOICES
from bot.settings import CAMPAIGNS, CAMPAIGNS_KEY
from cogs.hardware.records import SHEET
from tests.guarantees.archivist import Archivist
from tests.guarantees.invariants import Invariants
from tests.guarantees.onlooker import Onlooker
from tests.guarantees.rehearsal import Watch
from tests.play.test_slow_play import HOUR, Clock
from tests.support.table import open_table
from tests.support.touring import Step, refusal
from tests.support.wandering import HIDDEN, Wanderer
from tests.tours import TOURS

SAMPLED = ("lanerunner.attacks", "rundown.fighting", "hardware.market")
POOLS = ("Vitality", "Willpower", "Health", "Resolve", "ST", "AGL", "BOD", "CTR")
SECRET = "Xyzzy"
# What cannot be undone, and what may make or spend Creds. Handing over does neither.
FINAL = ("data.", "/data import")
MINTS = (
    "/shop grant",
    "/shop buy",
    "/undo",
    "undo.",
    "/character",
    "character.",
    "hardware.buy",
    "hw.grant",
    *FINAL,
)
HANDOVERS = ("/hardware item give", "/character give", "/campaign", "campaign.", "/shop pay")


@pytest.fixture
async def table(database, caplog):
    """One whose clock moves only when it is told to."""
    async with open_table(database, clock=Clock()) as table:
        yield table
    errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
    assert not errors, logging.Formatter().format(errors[0])


async def an_hour_passes(table):
    table.env.bot.clock.time += HOUR
    while await table.env.bot.get_cog("Timers").tick() < 1:
        await table.env.settle()
    await table.env.settle()


def wealth(state, keys):
    """The Creds and the items that those characters have between them."""
    rows = [row for ref, row in state.items() if ref[0] == SHEET.name and ref in keys]
    sheets = [SHEET.load(row["body"]) for row in rows]
    items = Counter(item.name for sheet in sheets for item in sheet.items)
    return sum(sheet.creds for sheet in sheets), items


class PatientOnlooker(Onlooker):
    """In random play a PC's pools pass through any lower score, which then proves nothing."""

    def __init__(self, table, sql):
        super().__init__(table, sql)
        self.open = set()

    async def _scores(self):
        secret, known = await super()._scores()
        pools = [(label, int(n)) for label, n in known if label in POOLS and n.isdigit()]
        self.open |= known | {(label, str(lower)) for label, n in pools for lower in range(n)}
        return secret, self.open


class Auditor:
    """A hook that holds every step to the invariants."""

    def __init__(self, table, sql):
        self.table, self.onlooker = table, PatientOnlooker(table, sql)
        self.archivist, self.take = Archivist(table), Invariants(table, self.onlooker)
        self.trail, self.secrets, self.final = [], {}, False

    async def __call__(self, step):
        step, watch, before = self._marked(step), Watch(self.table), await self.table.state()
        self.trail.append(step)
        print(step)
        answer = await self.take(step)
        self.final |= step.name.startswith(FINAL)
        assert not self.onlooker.faults
        self._check_secrets(step, watch.cards())
        self._check_wealth(step, before, after := await self.table.state())
        await self.archivist.check(step, after)
        return answer

    def _marked(self, step):
        """A hidden roll gets a note by which it can be known."""
        if step.typed.get("visibility") not in HIDDEN or "note" not in step.typed:
            return step
        note = f"{SECRET}{len(self.trail)}x"
        self.secrets[note] = step.member
        return replace(step, typed=step.typed | {"note": note})

    def _check_secrets(self, step, cards):
        if "reveal" in step.name:
            self.secrets.clear()
        for note, roller in self.secrets.items():
            for card in cards:
                trusted = card.private and step.member in (roller, self.table.gm)
                assert trusted or note not in card, card

    def _check_wealth(self, step, before, after):
        both = before.keys() & after.keys()
        (creds, items), (creds_now, items_now) = wealth(before, both), wealth(after, both)
        spent = step.name == "/shop pay" and "to" not in step.typed
        spent |= step.name == "hw.pay" and "-" in step.custom_id.split(":")
        assert creds == creds_now or spent or step.name.startswith(MINTS)
        assert items == items_now or not step.name.startswith(HANDOVERS)


async def move_on(table, hook, state):
    """What random play seldom does: ends the scene, and then changes those who were in it."""
    await hook(Step(table.gm, command="scene end"))
    sheets = [row for (kind, _), row in state.items() if kind.endswith(".sheet")]
    for n, row in enumerate(sheets[:3]):
        typed = {"name": row["name"], "new_name": f"Later {n}"}
        await hook(Step(table.gm, command="character rename", typed=typed))


async def undo_one(member, channel):
    """The latest action there that this member can undo. Returns whether there was one."""
    if not refusal(await member.undo(at=channel)):
        return True
    for choice in await member.actor.autocomplete(channel, "undo", "action", ""):
        if not refusal(await member.undo(action=choice["value"], at=channel)):
            return True
    return False


async def undo_everything(members, channels):
    """A GM cannot reach a member's private actions, nor those of another's campaign."""
    undone = True
    while undone:
        undone = False
        for member, channel in product(members, channels):
            while await undo_one(member, channel):
                undone = True


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=() if n in SAMPLED else pytest.mark.long) for n in TOURS]
)
async def test_random_play_keeps_secrets_and_wealth_and_undoes_to_the_start(table, sql, name, long):
    rng = random.Random(name)
    wanderer = Wanderer(table, rng, auditor := Auditor(table, sql))
    await table.gm.run("pace", deadline=1)
    await wanderer.set_out(TOURS[name], rng.randint(7, 12))
    for _ in range(45 if long else 20):
        await (an_hour_passes(table) if rng.random() < 0.08 else wanderer.stray())
    await move_on(table, auditor, await table.state())
    channels = {table.channel.id: table.channel} | {s.at.id: s.at for s in auditor.trail if s.at}
    played, undone = await table.state(), await table.gm.undo()
    for card in (undone, *undone.also):
        # Not by its label, since random play may have changed the language.
        for button in (c for c in card.components if "undo.redo" in c.get("custom_id", "")):
            await table.gm.press(card, button["custom_id"])
    assert await table.state() == played
    await undo_everything(wanderer.members, channels.values())
    # A player cannot undo their private roll, and no GM is offered it.
    left = {ref for ref, row in (await table.state()).items() if row["visibility"] != "private"}
    # An undo out of order spares a member's later choice, which is passed over once it is stale.
    left = {ref for ref in left if ref[0] != CHOICES.name}
    # A campaign that has been played in stays, and so does what its channel saw before it.
    assert not left or auditor.final or (CAMPAIGNS.name, CAMPAIGNS_KEY) in left
