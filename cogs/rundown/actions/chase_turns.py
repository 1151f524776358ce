"""A participant's turn in a chase round: taking a role, pushing, and spending."""

from collections.abc import Callable

from bot.table import Table
from bot.ui.card import Reply
from bot.ui.markup import private_card
from cogs.rundown import chase_access, chase_store, routes
from cogs.rundown.cards import prompts
from cogs.rundown.records import SHEET, ChaseRecord, house_rules
from cogs.rundown.routes import RoleOrGambit, RoundRoute
from cogs.rundown.wording import describe_turn
from rules.errors import Refusal, Settled
from rules.rundown import early_roles, turns
from rules.rundown.chase import NPC_SIDE, Chase
from rules.rundown.dice import Skill, parse_pair, parse_skill
from rules.rundown.participant import Declaration, Participant, Role
from rules.text import labelled, listing, say


async def _act_or_ask_whom(
    table: Table, record: ChaseRecord, able: Callable[[Participant], bool], route: RoundRoute[int]
) -> Reply:
    """Runs `route` for the participant whom the press is for, or asks which one is meant."""
    who = chase_access.choose_participant(table, record, list(filter(able, record.value.present())))
    if isinstance(who, list):
        return prompts.ask_for_whom({p.id: p for p in who}, lambda id: route(record, id))
    return await route.use(table, record, who.id)


async def roll_from_command(
    table: Table,
    role: Role,
    skill: str | None,
    gambit: bool,
    dice: str | None,
    name: str | None,
    npc: bool,
) -> Reply:
    record = await chase_store.load_running(table)
    chosen = parse_skill(skill) if skill else None
    declared = Declaration(role, chosen, gambit, parse_pair(dice) if dice else None)
    who = _find_roller(table, record, name, npc)
    return await _declare(table, record, who, declared) or private_card(table.summary)


def _find_roller(table: Table, record: ChaseRecord, name: str | None, npc: bool) -> Participant:
    chase = record.value
    if npc and name:
        raise Refusal("Roll for the NPC side or for a character, not both at once.")
    if npc and all(participant.id != NPC_SIDE for participant in chase.participants):
        raise Refusal("This chase has no NPC side.")
    if npc:
        chase_access.require_player(table, record, chase.participant(NPC_SIDE))
        return chase.participant(NPC_SIDE)
    if name:
        return chase_access.find_controlled(table, record, name)
    found = _choose_declarer(table, record)
    if isinstance(found, list):
        raise Refusal(
            "Name whom you roll for: {names}.", names=listing((p.name for p in found), "or")
        )
    return found


def _choose_declarer(table: Table, record: ChaseRecord) -> Participant | list[Participant]:
    """Returns who takes a role, or a list to choose from.

    Those who are due come first, then the member's own and NPCs who could declare early.
    """
    chase = record.value
    found = chase_access.choose_participant(
        table, record, _undeclared(chase, chase.due) or chase.due
    )
    if not isinstance(found, list) and not early_roles.waits_for_prey(chase, found):
        return found
    behind = [each for each in chase.awaited() if early_roles.waits_for_prey(chase, each)]
    if isinstance(found, list):
        return found + [each for each in behind if each.npc or each.user == table.actor.user]
    return next((p for p in _undeclared(chase, behind) if p.user == found.user), found)


def _undeclared(chase: Chase, participants: list[Participant]) -> list[Participant]:
    return [each for each in participants if not chase.turn(each.id).early]


@routes.ROLE.handler
async def tap_role(table: Table, record: ChaseRecord, role: RoleOrGambit) -> Reply:
    who = _choose_declarer(table, record)
    if isinstance(who, list):
        return prompts.ask_for_whom(
            {p.id: p for p in who}, lambda id: routes.ROLE_FOR(record, role, id)
        )
    return await take_role(table, record, role, who.id)


@routes.ROLE_FOR.handler
async def take_role(table: Table, record: ChaseRecord, role: RoleOrGambit, id: int) -> Reply:
    who = record.value.participant(id)
    # Anyone can be a Spotter, so that stands in for the role that a Gambit has yet to pick.
    declared = Declaration(Role.SPOTTER, gambit=True) if role == "gambit" else Declaration(role)
    turns.check_may_declare(record.value, who, declared, early=True)
    if declared.gambit or (declared.role is Role.PRESSURE and not who.npc):
        # The buttons carry the dice, and running a chase gives no sight of an NPC's sheet.
        sheets = (
            {} if who.npc and not table.gm else await chase_store.load_sheets(table, record.value)
        )
        return prompts.ask_declaration(record, who, sheets, gambit=declared.gambit)
    return await _declare(table, record, who, declared)


@routes.DECLARE.handler
async def pick_declaration(
    table: Table, record: ChaseRecord, id: int, role: Role, skill: Skill, gambit: bool
) -> Reply:
    who = record.value.participant(id)
    return await _declare(table, record, who, Declaration(role, skill, gambit))


async def _declare(
    table: Table, record: ChaseRecord, who: Participant, declared: Declaration
) -> Reply:
    if early_roles.waits_for_prey(record.value, who) or who in early_roles.pending(record.value):
        return await _declare_early(table, record, who, declared)
    sheets = await chase_store.load_sheets(table, record.value)
    chase = turns.roll_role(record.value, who.id, declared, sheets, house_rules(table), table)
    said = labelled(who.name, describe_turn(chase, who))
    await chase_store.save(table, record, chase, said, who)
    return await _offer_spends(table, who)


async def _declare_early(
    table: Table, record: ChaseRecord, who: Participant, declared: Declaration
) -> Reply:
    """Stores an early declaration. The log omits the role, since the prey chooses first."""
    chase = early_roles.declare(record.value, who.id, declared)
    await chase_store.save(table, record, chase, say("{who} declares early", who=who), who)
    return prompts.confirm_early_role(record, who, declared)


@routes.WITHDRAW.handler
async def withdraw_declaration(table: Table, record: ChaseRecord, id: int) -> Reply:
    who = record.value.participant(id)
    if who not in early_roles.pending(record.value):
        raise Settled("{who} has no declaration waiting to be rolled.", who=who)
    chase = early_roles.declare(record.value, id, None)
    said = say("{who} takes back their declaration", who=who)
    await chase_store.save(table, record, chase, said, who)
    return None


@routes.KEEP.handler
async def tap_keep(table: Table, record: ChaseRecord) -> Reply:
    prey = early_roles.prey_yet_to_keep(record.value)
    return await _act_or_ask_whom(table, record, lambda who: who in prey, routes.KEEP_FOR)


@routes.KEEP_FOR.handler
async def keep_roll(table: Table, record: ChaseRecord, id: int) -> Reply:
    who = record.value.participant(id)
    if not turns.can_push(record.value, who):
        raise Settled("Nobody is waiting for {who} to push or keep.", who=who.name)
    chase = turns.keep_roll(record.value, id)
    await chase_store.save(table, record, chase, say("{who} keeps the roll", who=who), who)
    return None


async def _offer_spends(table: Table, who: Participant) -> Reply:
    record, house = await chase_store.load_running(table), house_rules(table)
    if not turns.can_spend(record.value, who, house):
        return None
    return prompts.ask_spend(record, record.value.participant(who.id), house)


@routes.PUSH.handler
async def tap_push(table: Table, record: ChaseRecord) -> Reply:
    def able(who: Participant) -> bool:
        theirs = table.gm or not who.character or who.user == table.actor.user
        return theirs and turns.can_push(record.value, who)

    return await _act_or_ask_whom(table, record, able, routes.PUSH_FOR)


@routes.PUSH_FOR.handler
async def start_push(table: Table, record: ChaseRecord, id: int) -> Reply:
    who = record.value.participant(id)
    rolled = turns.roll_to_push(record.value, who)
    if not rolled.pushes_without_asking:
        return prompts.ask_push(
            who.name,
            rolled,
            lambda way: routes.CONFIRM_PUSH(record, id, rolled.pushes, way, rolled.showing),
        )
    return await confirm_push(table, record, id, 0, "", rolled.showing)


@routes.CONFIRM_PUSH.handler
async def confirm_push(
    table: Table,
    record: ChaseRecord,
    id: int,
    pushes: int,
    risked: str,
    faces: tuple[int, ...] = (),
) -> Reply:
    who = record.value.participant(id)
    rolled = turns.roll_to_push(record.value, who)
    if rolled.pushes != pushes or faces not in ((), rolled.showing):
        raise Settled("Those dice have been pushed, or are past. The tracker has Push for the new.")
    character = await table.get(SHEET, who.character)
    if character:  # A push can cost Health, and running a chase gives no say over a sheet.
        table.require_control(character)
    way, sheet = tuple(map(int, risked)), character.value if character else None
    chase, sheet = turns.push(record.value, id, way, sheet, table)
    if character and sheet:
        await table.put(character, sheet)
    said = say("{who} pushes: {result}", who=who, result=describe_turn(chase, who))
    await chase_store.save(table, record, chase, said, who)
    return await _offer_spends(table, who)


@routes.SPEND.handler
async def tap_spend(table: Table, record: ChaseRecord) -> Reply:
    chase, house = record.value, house_rules(table)
    return await _act_or_ask_whom(
        table, record, lambda p: turns.can_spend(chase, p, house), routes.SPEND_FOR
    )


@routes.SPEND_FOR.handler
async def ask_spend(table: Table, record: ChaseRecord, id: int) -> Reply:
    who = record.value.participant(id)
    if offer := await _offer_spends(table, who):
        return offer
    if record.value.turn(id).unspent:
        raise Settled("A success would buy nothing just now. Leftovers remove Collateral.")
    raise Settled("{who} has no Spotter success to spend.", who=who)


@routes.SPEND_SUCCESS.handler
async def spend_success(
    table: Table, record: ChaseRecord, id: int, left: int, choice: str
) -> Reply:
    who = record.value.participant(id)
    if record.value.turn(id).unspent != left:
        return await ask_spend(table, record, id)
    bought = prompts.decode_spend(choice)
    chase = turns.spend_success(record.value, id, bought, house_rules(table))
    if bought.what == "reveal":
        table.mark_disclosure()
    label = prompts.spend_label(record.value, bought)
    said = say("{who} spends a success: {bought}", who=who, bought=label)
    await chase_store.save(table, record, chase, said, who, chase.participant(bought.ally or id))
    return await _offer_spends(table, who)


@routes.BANK.handler
async def tap_bank(table: Table, record: ChaseRecord) -> Reply:
    chase = record.value
    return await _act_or_ask_whom(
        table, record, lambda p: turns.can_spend_bank(chase, p), routes.BANK_FOR
    )


@routes.BANK_FOR.handler
async def spend_bank(table: Table, record: ChaseRecord, id: int) -> Reply:
    who, chase = record.value.participant(id), turns.spend_bank(record.value, id)
    said = say("{who} spends a bank of {n}", who=who, n=who.bank)
    await chase_store.save(table, record, chase, said, who)
    return None
