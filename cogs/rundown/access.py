"""Who may do what in a chase, and whom a member's press is for."""

from bot.access import Arguments, Who
from bot.table import Table
from cogs.rundown.chase_store import named, running
from cogs.rundown.records import Running
from rules.errors import Refusal
from rules.rundown.chase import Chase
from rules.rundown.participant import Participant

_OUTSIDER = "You are not in this chase. Press Join, or use /chase join."


def _require_runner(table: Table, record: Running, to: str) -> None:
    if not table.controls(record):
        raise Refusal(f"Only a GM, or whoever started the chase, can {to}.")


def runner(to: str) -> Who:
    """Whoever runs the pressed chase or, for a command, this channel's."""

    async def check(table: Table, record: Running | None, _arguments: Arguments) -> None:
        _require_runner(table, record or await running(table), to)

    return Who("whoever started the chase, or a GM", check)


def _require_player(table: Table, record: Running, participant: Participant) -> None:
    if participant.user != table.actor.user:
        _require_runner(table, record, f"act for {participant.name}")


async def _in_it(table: Table, record: Running, _arguments: Arguments) -> None:
    if not own(table, record.value):
        raise Refusal(_OUTSIDER)


async def _playing(table: Table, record: Running, arguments: Arguments) -> None:
    if not table.controls(record):
        await _in_it(table, record, arguments)


async def _their_player(table: Table, record: Running, arguments: Arguments) -> None:
    _require_player(table, record, record.value.who(arguments["id"]))


async def _taking_part(table: Table, _record: None, options: Arguments) -> None:
    await _playing(table, await running(table), options)


def player_named(table: Table, record: Running, name: str) -> Participant:
    """The participant that an option names, if the member may act for them."""
    participant = named(record.value, name)
    _require_player(table, record, participant)
    return participant


IN_IT = Who("anyone in the chase", _in_it)
PLAYING = Who("anyone in the chase, or whoever runs it", _playing)
THEIR_PLAYER = Who("the participant's player, or whoever runs the chase", _their_player)
TAKING_PART = Who(THEIR_PLAYER.words, _taking_part)


def own(table: Table, chase: Chase) -> list[Participant]:
    """The member's participants, those still in the chase first."""
    mine = [each for each in chase.participants if each.user == table.actor.user]
    return sorted(mine, key=lambda participant: bool(participant.gone))


def oneself(table: Table, chase: Chase) -> Participant:
    if not (mine := own(table, chase)):
        raise Refusal(_OUTSIDER)
    return mine[0]


def acting(
    table: Table, record: Running, able: list[Participant]
) -> Participant | list[Participant]:
    """Whom a press is for, among those able: oneself, else an NPC, else a choice of the absent.

    A member who is not able is returned all the same, so that the rule can tell them why.
    """
    mine = own(table, record.value)
    if ready := [participant for participant in able if participant in mine]:
        return ready[0]
    if table.controls(record) and able:
        npcs = [participant for participant in able if participant.npc]
        return npcs[0] if len(npcs) == 1 else able
    if not mine:
        raise Refusal("Nobody can do that just now. The tracker says what comes next.")
    return mine[0]
