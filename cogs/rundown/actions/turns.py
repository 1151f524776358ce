"""A participant's part in a round: rolling, pushing, and spending."""

from collections.abc import Awaitable, Callable
from typing import Any

from bot.table import Table
from bot.ui.card import Reply
from bot.ui.markup import aside
from cogs.rundown.actions import access
from cogs.rundown.cards import prompts
from cogs.rundown.cards.words import turn_in_words
from cogs.rundown.records import SHEET, Running, house_rules, sheets_of
from rules.errors import Refusal
from rules.rundown import turn
from rules.rundown.chase import NPC_SIDE, Chase, Participant, Role
from rules.rundown.dice import SKILL_NAMES, Skill, parse_pair
from rules.rundown.turn import Declaration, Spend
from rules.text import listing, term


def _for(table: Table, record: Running, id: str) -> Participant:
    participant = record.value.who(int(id))
    access.require_player(table, record, participant)
    return participant


async def _tap(
    table: Table,
    record: Running,
    able: Callable[[Chase, Participant], bool],
    route: str,
    act: Callable[[Table, Running, str], Awaitable[Reply]],
) -> Reply:
    """Act at once if it is plain whom the press is for, and else ask, by way of `route`."""
    who = access.acting(table, record, [p for p in record.value.present() if able(record.value, p)])
    if isinstance(who, list):
        return prompts.absent(record, who, route)
    return await act(table, record, str(who.id))


async def roll(
    table: Table,
    role: Role,
    skill: str | None,
    gambit: bool,
    dice: str | None,
    name: str | None,
    npc: bool,
) -> Reply:
    record = await access.running(table)
    chase = record.value
    chosen = term("skill", skill, SKILL_NAMES) if skill else None
    declared = Declaration(role, chosen, gambit, parse_pair(dice) if dice else None)
    if npc and name:
        raise Refusal("Roll for the NPC side or for a character, not both at once.")
    if npc and all(participant.id != NPC_SIDE for participant in chase.participants):
        raise Refusal("This chase has no NPC side.")
    if npc or name:
        who = _for(table, record, str(access.named(chase, name).id if name else NPC_SIDE))
    elif isinstance(found := access.acting(table, record, chase.due), list):
        raise Refusal(f"Name whom you roll for: {listing((p.name for p in found), 'or')}.")
    else:
        who = found
    return await _declare(table, record, who, declared) or aside(table.summary)


async def tap_role(table: Table, record: Running, role: str) -> Reply:
    """A role's button, or Gambit's."""
    who = access.acting(table, record, record.value.due)
    if isinstance(who, list):
        return prompts.absent(record, who, "rd.role.for", role)
    return await role_for(table, record, role, str(who.id))


async def role_for(table: Table, record: Running, role: str, id: str) -> Reply:
    who, gambit = _for(table, record, id), role == "gambit"
    declared = Declaration(Role.SPOTTER if gambit else Role(role), gambit=gambit)
    turn.check_may_declare(record.value, who, declared)
    if gambit or (declared.role is Role.PRESSURE and not who.npc):
        # The buttons carry the dice, and running a chase gives no sight of an NPC's sheet.
        sheets = {} if who.npc and not table.gm else await sheets_of(table, record.value)
        return prompts.declarations(record, who, sheets, gambit=gambit)
    return await _declare(table, record, who, declared)


async def declare(
    table: Table, record: Running, id: str, role: str, skill: str, gambit: str
) -> Reply:
    declared = Declaration(Role(role), Skill(skill), gambit == "1")
    return await _declare(table, record, _for(table, record, id), declared)


async def _declare(table: Table, record: Running, who: Participant, declared: Declaration) -> Reply:
    sheets = await sheets_of(table, record.value)
    chase = turn.declare(record.value, who.id, declared, sheets, house_rules(table), table)
    await access.store(table, record, chase, f"{who.name}: {turn_in_words(chase, who)}", who)
    return await _offer_spends(table, who)


async def _offer_spends(table: Table, who: Participant) -> Reply:
    record = await access.running(table)
    if not record.value.turn(who.id).unspent:
        return None
    return prompts.spends(record, record.value.who(who.id), house_rules(table))


async def tap_push(table: Table, record: Running) -> Reply:
    def able(chase: Chase, who: Participant) -> bool:
        theirs = table.gm or not who.character or who.user == table.actor.user
        return theirs and turn.can_push(chase, who)

    return await _tap(table, record, able, "rd.push.for", push_for)


async def push_for(table: Table, record: Running, id: str) -> Reply:
    who = _for(table, record, id)
    rolled = turn.pushable(record.value, who)
    # Risking a success is always the player's own choice, and so is a second push.
    if rolled.ways_to_push != [()] or rolled.pushes:
        return prompts.pushes(record, who, rolled)
    return await push(table, record, id, "0", "")


async def push(table: Table, record: Running, id: str, pushes: str, risked: str) -> Reply:
    who = _for(table, record, id)
    if turn.pushable(record.value, who).pushes != int(pushes):
        raise Refusal("That push has been made. Press Push on the tracker for another.")
    character = await table.get(SHEET, who.character)
    if character:  # A push can cost Health, and running a chase gives no say over a sheet.
        table.require_control(character)
    way = tuple(map(int, risked))
    chase, sheet = turn.push(
        record.value, who.id, way, character.value if character else None, table
    )
    if character and sheet:
        await table.put(character, sheet)
    await access.store(table, record, chase, f"{who.name} pushes: {turn_in_words(chase, who)}", who)
    return await _offer_spends(table, who)


async def tap_spend(table: Table, record: Running) -> Reply:
    return await _tap(table, record, turn.can_spend, "rd.spend.for", spend_for)


async def spend_for(table: Table, record: Running, id: str) -> Reply:
    who = _for(table, record, id)
    if offer := await _offer_spends(table, who):
        return offer
    raise Refusal(f"{who.name} has no Spotter success to spend.")


async def spend(table: Table, record: Running, id: str, left: str, choice: str) -> Reply:
    who = _for(table, record, id)
    if record.value.turn(who.id).unspent != int(left):
        return await spend_for(table, record, id)
    what: Any
    what, _, ally = choice.partition("=")
    bought = Spend(what, int(ally) if ally else None)
    chase = turn.spend(record.value, who.id, bought, house_rules(table))
    said = f"{who.name} spends a success: {prompts.spend_label(chase, bought)}"
    await access.store(table, record, chase, said, who, chase.who(int(ally or id)))
    return await _offer_spends(table, who)


async def tap_bank(table: Table, record: Running) -> Reply:
    return await _tap(table, record, turn.can_spend_bank, "rd.bank.for", bank_for)


async def bank_for(table: Table, record: Running, id: str) -> Reply:
    who = _for(table, record, id)
    chase = turn.spend_bank(record.value, who.id)
    await access.store(table, record, chase, f"{who.name} spends a bank of {who.bank}", who)
    return None
