"""Who may do what in a chase, and which participant a member's press is for."""

from bot.access import Arguments, Who
from bot.table import Table
from cogs.rundown.chase_store import find_participant, load_running
from cogs.rundown.records import ChaseRecord
from rules.errors import Refusal
from rules.rundown.chase import Chase
from rules.rundown.participant import Participant
from rules.text import Text, say

_NOT_IN_CHASE = say("You are not in this chase. Press Join, or use /chase join.")


def host_or_gm(refusal: Text) -> Who:
    """Returns a check that the member runs the pressed chase or, for a command, the channel's."""

    async def check(table: Table, record: ChaseRecord | None, _arguments: Arguments) -> None:
        if not table.controls(record or await load_running(table)):
            raise Refusal(refusal)

    return Who(say("whoever started the chase, or a GM"), check)


def require_player(table: Table, record: ChaseRecord, participant: Participant) -> None:
    if participant.user != table.actor.user and not table.controls(record):
        raise Refusal(
            "Only a GM, or whoever started the chase, can act for {who}.", who=participant.name
        )


async def _check_in_chase(table: Table, record: ChaseRecord, _arguments: Arguments) -> None:
    if not own_participants(table, record.value):
        raise Refusal(_NOT_IN_CHASE)


async def _check_in_chase_or_host(table: Table, record: ChaseRecord, arguments: Arguments) -> None:
    if not table.controls(record):
        await _check_in_chase(table, record, arguments)


async def _check_their_player(table: Table, record: ChaseRecord, arguments: Arguments) -> None:
    require_player(table, record, record.value.participant(arguments["id"]))


async def _check_taking_part(table: Table, _record: None, options: Arguments) -> None:
    await _check_in_chase_or_host(table, await load_running(table), options)


def find_controlled(table: Table, record: ChaseRecord, name: str) -> Participant:
    """Returns the participant with that name, if the member may act for them."""
    participant = find_participant(record.value, name)
    require_player(table, record, participant)
    return participant


IN_CHASE = Who(say("anyone in the chase"), _check_in_chase)
IN_CHASE_OR_HOST = Who(say("anyone in the chase, or whoever runs it"), _check_in_chase_or_host)
THEIR_PLAYER = Who(say("the participant's player, or whoever runs the chase"), _check_their_player)
TAKING_PART = Who(THEIR_PLAYER.words, _check_taking_part)


def own_participants(table: Table, chase: Chase) -> list[Participant]:
    """Returns the member's participants, those still in the chase first."""
    mine = [each for each in chase.participants if each.user == table.actor.user]
    return sorted(mine, key=lambda participant: bool(participant.gone))


def own_participant(table: Table, chase: Chase) -> Participant:
    if not (mine := own_participants(table, chase)):
        raise Refusal(_NOT_IN_CHASE)
    return mine[0]


def choose_participant(
    table: Table, record: ChaseRecord, able: list[Participant]
) -> Participant | list[Participant]:
    """Returns whom a press is for among `able`: the member's own, or else the only NPC.

    Failing that, whoever runs the chase gets the list to choose from. A member's participant who
    is not able is still returned, so that the rule can tell them why.
    """
    mine = own_participants(table, record.value)
    if ready := [participant for participant in able if participant in mine]:
        return ready[0]
    if table.controls(record) and able:
        npcs = [participant for participant in able if participant.npc]
        return npcs[0] if len(npcs) == 1 else able
    if not mine:
        raise Refusal("Nobody can do that just now. The tracker says what comes next.")
    return mine[0]
