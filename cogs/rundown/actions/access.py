"""Finding a channel's chase, and working out whom a member's press is for."""

from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec

from bot.table import Table
from bot.ui.card import Reply
from cogs.rundown.records import CHASE, SHEET, Running, as_it_stands, stamp
from rules.errors import Refusal
from rules.rundown.chase import Chase, Participant
from rules.text import exact

P = ParamSpec("P")


async def latest(table: Table) -> Running:
    record = await table.get(CHASE, str(table.actor.channel))
    if record is None:
        raise Refusal("There is no chase here. Start one with /chase start.")
    return record


async def running(table: Table) -> Running:
    record = await latest(table)
    if record.value.phase == "ended":
        raise Refusal("The chase here has ended. /chase log reads it; /chase start begins another.")
    return await as_it_stands(table, record)


def current(
    handler: Callable[Concatenate[Table, Running, P], Awaitable[Reply]],
) -> Callable[..., Awaitable[Reply]]:
    """Lets a press through only if its button was made for this chase and this round."""

    async def checked(
        table: Table, record: Running, made_for: str, /, *args: P.args, **fields: P.kwargs
    ) -> Reply:
        if made_for != stamp(record):
            raise Refusal("That button is from an earlier round. /chase show has the tracker.")
        return await handler(table, await as_it_stands(table, record), *args, **fields)

    return checked


def require_runner(table: Table, record: Running, to: str) -> None:
    if not table.controls(record):
        raise Refusal(f"Only a GM, or whoever started the chase, can {to}.")


def require_player(table: Table, record: Running, participant: Participant) -> None:
    if participant.user != table.actor.user:
        require_runner(table, record, f"act for {participant.name}")


def own(table: Table, chase: Chase) -> list[Participant]:
    """The member's participants, those still in the chase first."""
    mine = [
        participant for participant in chase.participants if participant.user == table.actor.user
    ]
    return sorted(mine, key=lambda participant: bool(participant.gone))


def named(chase: Chase, name: str) -> Participant:
    everyone = {participant.name: participant for participant in chase.participants}
    return exact("participant", name, everyone, "See the tracker for who is in the chase.")


def acting(
    table: Table, record: Running, able: list[Participant]
) -> Participant | list[Participant]:
    """Whom a press is for, among those able: oneself, else an NPC, else a choice of the absent.

    A member who is not able is returned all the same, so that the rule can tell them why.
    """
    mine = own(table, record.value)
    if ready := [participant for participant in able if participant in mine]:
        return ready[0]
    if table.controls(record):
        npcs = [participant for participant in able if participant.npc]
        if len(npcs) == 1:
            return npcs[0]
        if able:
            return able
        if not mine:
            raise Refusal("Nobody can do that just now. The tracker says what comes next.")
    if not mine:
        raise Refusal("You are not in this chase. Press Join, or use /chase join.")
    return mine[0]


async def store(
    table: Table, record: Running, chase: Chase, said: str, *about: Participant
) -> None:
    table.log(said, *[await table.get(SHEET, participant.character) for participant in about])
    table.concerns(*(participant.user for participant in about))
    await table.put(record, chase)
