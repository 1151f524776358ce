"""Only the right member acts."""

from dataclasses import replace

import pytest

from bot.access import PLAYER
from tests.guarantees.checks import Refusals, permission_checks
from tests.guarantees.declared import PINNED, declarations, lines
from tests.guarantees.reach import unreached
from tests.guarantees.rehearsal import rehearsal, rows
from tests.support.touring import refusal, take_tour
from tests.tours import TOURS

# Checks that another always comes before.
BACKSTOPS = {
    # Whoever may see a hidden roll controls it.
    "self.require_control(roll, say('That roll'))",
}


async def test_every_command_and_route_says_who_may_use_it(table):
    assert [name for name, who in declarations(table.env.bot).items() if not who] == []


async def test_who_may_use_each_is_as_pinned(table):
    changed = sorted(set(lines(table.env.bot)) ^ set(PINNED.read_text("utf-8").splitlines()))
    advice = "If these changes are meant, run: python -m tests.guarantees.declared"
    assert not changed, "\n".join((advice, *changed))


class Doorman:
    """Before each step, has it tried by the most entitled member who must still be refused."""

    def __init__(self, table, sql, refusals):
        self.table, self.sql, self.refusals = table, sql, refusals
        self.declared = declarations(table.env.bot)
        self.stranger = table.seat("Stranger")
        self.faults, self.steps = [], []

    async def __call__(self, step):
        self.steps.append(step)
        if step.refused:
            with self.refusals.listening():
                return await step.take()
        if (who := self.declared[step.name]) and who.rank != "anyone":
            # A GM's use of a player's command proves no check: without it, a stranger might
            # still be refused for naming an NPC, or be let in as someone with no sheet.
            proves = not (step.command and who is PLAYER and step.member is self.table.gm)
            with rehearsal(self.table, self.sql):
                attempt = replace(step, member=await self._below(who.rank), rolls=())
                await self._try(attempt, who, self.refusals if proves else Refusals())
        return await step.take()

    async def _below(self, rank):
        if rank != "manager":
            return self.table.ann if rank == "gm" else self.stranger
        role = self.table.guild.create_role("Deputy")
        assert not refusal(await self.table.gm.run("settings", gm_role=role))
        return self.table.seat("Deputy", role)

    async def _try(self, step, who, refusals):
        before, characters = rows(self.table, self.sql), self._characters()
        with refusals.listening():
            answer = await step.take()
        if refusal(answer):
            if rows(self.table, self.sql) | {"drafts": 0} != before | {"drafts": 0}:
                self.faults.append(f"{step} was refused, but changed something")
            return
        # A command for a character's player is open to a stranger who plays without a sheet.
        named = {step.typed.get("character"), step.typed.get("name")} & characters.keys()
        if who is not PLAYER or not step.command or named or self._characters() != characters:
            self.faults.append(f"{step} is for {who.words}, but was answered {answer!r:.200}")

    def _characters(self):
        query = "SELECT name, body FROM records WHERE guild = ? AND name != ''"
        return dict(self.sql.execute(query, (self.table.guild.id,)))


@pytest.mark.long
async def test_strangers_are_refused_everywhere_and_every_check_is_seen_refusing(table, sql):
    refusals, faults, steps = Refusals(), [], []
    for name, tour in TOURS.items():
        doorman = Doorman(await table.elsewhere(), sql, refusals)
        await take_tour(tour, doorman.table, doorman)
        faults += [f"{name}: {fault}" for fault in doorman.faults]
        steps += doorman.steps
    if missing := unreached(table.env.bot, steps):
        faults += ["Add steps to tests/tours. None reaches:", *missing]
    checks = [check for check in permission_checks() if check.source not in BACKSTOPS]
    assert len(checks) > 20
    if idle := [str(check) for check in sorted(checks) if not refusals.saw(check)]:
        faults += [
            "These never refuse. Add a step with refused=True to a tour, or drop them:",
            *idle,
        ]
    assert not faults, "\n".join(faults)
