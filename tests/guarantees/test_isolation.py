"""Nothing of one campaign shows in another.

Every tour is played in a campaign of its own, on one server. All their names and log lines are then
marked, and the mark is looked for from another campaign and from a channel in none.
"""

import json
import re
from contextlib import suppress
from copy import copy
from dataclasses import replace

import pytest
from discord import app_commands

from rules.lanerunner.status import Name
from tests.guarantees.rehearsal import Watch
from tests.support.table import Card, Member
from tests.support.touring import Step, refusal, take_tour
from tests.tours import TOURS

# No random key or id holds a "!", so the mark cannot turn up in one by chance.
MARK = "Zq!"
# These are about the whole server, so a tour stops at the first.
SERVER_WIDE = ("/campaign", "/data")
DRASTIC = ("/data", "/campaign delete", "/campaign unlink")


class ServerWide(Exception):
    pass


def seated_at(table, channel):
    """The same members, whose commands go to another channel."""
    moved = copy(table)
    moved.channel = channel
    for seat in ("gm", "ann", "ben", "cam"):
        setattr(moved, seat, Member(moved, getattr(table, seat).actor))
    return moved


async def new_campaign(table, name):
    moved = seated_at(table, table.guild.create_text_channel("table"))
    assert not refusal(await moved.gm.run("campaign create", name=name))
    return moved


class Recorder:
    """Keeps one step of each sort. Steps are numbered on from those of earlier tours."""

    def __init__(self, steps, earlier):
        self.steps, self.earlier = steps, earlier

    async def __call__(self, step):
        if step.name.startswith(SERVER_WIDE) or "gm_role" in step.typed:
            raise ServerWide
        if number := re.fullmatch(r"#(\d+)", step.typed.get("action", "")):
            step = replace(step, typed={"action": f"#{int(number[1]) + self.earlier}"})
        self.steps.setdefault((step.name, *step.typed), step)
        return await step.take()


def mark_everything(table, sql):
    with sql:
        marked = "rtrim(? || plain_summary(summary), char(10))"
        sql.execute(
            f"UPDATE journal SET summary = {marked} WHERE campaign", (json.dumps(MARK) + "\n",)
        )
        sql.execute("UPDATE records SET name = name || ? WHERE campaign AND name != ''", (MARK,))
        for field in ("name", "title"):
            texts = (f'"{field}":"', f'"{field}":"{MARK}')
            marking = "UPDATE records SET body = replace(plain_body(body), ?, ?) WHERE campaign"
            sql.execute(marking, texts)
        for status in Name:  # These names are the rules', and not a member's.
            sql.execute(marking, (f'"name":"{MARK}{status.value}"', f'"name":"{status.value}"'))
    table.drop_cache()


class Snoop:
    def __init__(self, table):
        self.table, self.leaks = table, set()
        walked = table.env.bot.tree.walk_commands()
        commands = {c.qualified_name: c for c in walked if isinstance(c, app_commands.Command)}
        self.commands = {k: c for k, c in commands.items() if not f"/{k}".startswith(DRASTIC)}

    async def take(self, step):
        watch = Watch(self.table)
        answer = await step.take()
        shown = [] if isinstance(answer, Card) else [str(answer.modal)]
        for card in watch.cards():
            shown += [f"{card.text} {card.components}"]
            shown += [str(await each.read()) for each in card.message.attachments]
        self.leaks |= {f"{step} shows {text:.300}" for text in shown if MARK in text}
        return answer

    async def read_autocompletes(self, member):
        for name, command in self.commands.items():
            for option in (p.display_name for p in command.parameters if p.autocomplete):
                if MARK in str(offered := await member.suggest(name, option)):
                    self.leaks.add(f"/{name} {option} offers {offered}")

    async def run_bare_commands(self, member):
        """Each command that needs no option, and the first buttons that it then offers."""
        for name, command in self.commands.items():
            if not any(option.required for option in command.parameters):
                card = await self.take(Step(member, command=name))
                labels = card.buttons[:3] if isinstance(card, Card) else []
                for link in [card.button(label) for label in labels]:
                    carrier = await member.run("help")
                    await self.take(Step(member, custom_id=link, card=carrier))

    async def repeat(self, steps, member):
        """The tours' own commands and presses, with the keys and names that they had."""
        carrier = await member.run("roll", dice="1")
        for step in steps:
            card = carrier if step.card else None
            await self.take(replace(step, member=member, card=card, at=None, rolls=()))


@pytest.mark.long
async def test_no_command_picker_or_autocomplete_reaches_into_another_campaign(table, sql):
    steps, toured = {}, {}
    for name, tour in TOURS.items():
        if name == "table.settings":  # It begins with the menu of roles, which no campaign has.
            continue
        toured[name] = await new_campaign(table, name)
        (earlier,) = sql.execute("SELECT max(seq) FROM journal").fetchone()
        with suppress(ServerWide):
            await take_tour(tour, toured[name], Recorder(steps, earlier))
        table.env.backend.messages[toured[name].channel.id].clear()  # Or each Watch copies them.
    mark_everything(table, sql)
    assert MARK in await toured["table.history"].ann.run("character list")
    (last,) = sql.execute("SELECT max(seq) FROM journal").fetchone()
    theirs = f"SELECT kind, key, rev FROM records WHERE campaign BETWEEN 1 AND {last}"
    before = sql.execute(theirs).fetchall()

    snoop, neighbour = Snoop(table), await new_campaign(table, "Next door")
    for member in (neighbour.gm, table.ann):
        await snoop.read_autocompletes(member)
        await snoop.run_bare_commands(member)
    await snoop.repeat(steps.values(), neighbour.gm)
    assert len(steps) > 100 and sql.execute(theirs).fetchall() == before
    assert not snoop.leaks, "\n".join(sorted(snoop.leaks))
