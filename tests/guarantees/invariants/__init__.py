"""What holds after every step of any play. Each module here has `async def check(played)`."""

import pkgutil
from contextlib import asynccontextmanager
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from bot.store.unit import Actor
from tests.support.touring import Step, refusal


@dataclass(frozen=True)
class Played:
    """One step, its answer, every record's row before and after, and the dice that it drew."""

    table: Any
    step: Step
    answer: Any
    before: dict
    after: dict
    drawn: list
    # For an invariant that spans steps to keep what it needs, under its own name.
    kept: dict

    @property
    def refused(self):
        """A hidden roll that fails is as red and as private as a refusal, but is stored."""
        return refusal(self.answer) and self.before == self.after

    @property
    def rewinds(self):
        """Whether it puts back an earlier state, to which no rule of play applies."""
        return self.step.name.startswith(("/undo", "undo.", "/data", "data."))

    def were(self, kind):
        """The values of a kind before the step, by key."""
        return _values(self.before, kind)

    def are(self, kind):
        """The values of a kind after the step, by key."""
        return _values(self.after, kind)

    def made(self, kind):
        """The values of a kind that the step made."""
        were = self.were(kind)
        return [value for key, value in self.are(kind).items() if key not in were]


def _values(state, kind):
    return {key: kind.load(row["body"]) for (of, key), row in state.items() if of == kind.name}


@asynccontextmanager
async def as_gm(table, row):
    """The bot's own `Table` as it now stands, for a GM in that row's channel and campaign."""
    bot, guild = table.env.bot, table.guild.id
    with bot.store.server(guild) as server:
        there = bot.new_table(server, Actor(guild, row["channel"], table.gm.id, manager=True))
        await there.prepare()
        await there.enter_campaign(row["campaign"])
        yield there


class Invariants:
    """A hook that takes each step, by `take`, and then holds it to every invariant."""

    def __init__(self, table, take=Step.take):
        self.table, self.take, self.kept = table, take, {}
        names = (module.name for module in pkgutil.iter_modules(__path__))
        self.checks = [import_module(f"{__name__}.{name}").check for name in names]

    async def __call__(self, step):
        table = self.table
        before, rolled = await table.state(), len(table.dice.drawn)
        answer = await self.take(step)
        after, drawn = await table.state(), table.dice.drawn[rolled:]
        for check in self.checks:
            await check(Played(table, step, answer, before, after, drawn, self.kept))
        return answer
