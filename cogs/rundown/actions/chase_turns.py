"""A participant's part in a round: rolling, pushing, and spending."""

from collections.abc import Callable

from bot.table import Table
from bot.ui.card import Reply
from bot.ui.markup import private_card
from cogs.rundown import access, chase_store, routes
from cogs.rundown.cards import prompts
from cogs.rundown.records import SHEET, Running, house_rules
from cogs.rundown.routes import RoleOrGambit, RoundRoute
from cogs.rundown.wording import turn_in_words
from rules.errors import Refusal, Settled
from rules.rundown import early_roles, turns
from rules.rundown.chase import NPC_SIDE, Chase
from rules.rundown.dice import Skill, parse_pair, parse_skill
from rules.rundown.participant import Declaration, Participant, Role
from rules.text import listing


async def _tap(
    table: Table, record: Running, able: Callable[[Participant], bool], route: RoundRoute[int]
) -> Reply:
    """Take the route at once if it is plain whom the press is for, and else ask."""
    who = access.acting(table, record, list(filter(able, record.value.present())))
    if isinstance(who, list):
        return prompts.absent({p.id: p for p in who}, lambda id: route(record, id))
    return await route.use(table, record, who.id)


async def roll(
    table: Table,
    role: Role,
    skill: str | None,
    gambit: bool,
    dice: str | None,
    name: str | None,
    npc: bool,
) -> Reply:
    record = await chase_store.running(table)
    chosen = parse_skill(skill) if skill else None
    declared = Declaration(role, chosen, gambit, parse_pair(dice) if dice else None)
    who = _roller(table, record, name, npc)
    return await _declare(table, record, who, declared) or private_card(table.summary)


def _roller(table: Table, record: Running, name: str | None, npc: bool) -> Participant:
    chase = record.value
    if npc and name:
        raise Refusal("Roll for the NPC side or for a character, not both at once.")
    if npc and all(participant.id != NPC_SIDE for participant in chase.participants):
        raise Refusal("This chase has no NPC side.")
    if npc or name:
        return access.player_named(table, record, name or chase.who(NPC_SIDE).name)
    found = _declaring(table, record)
    if isinstance(found, list):
        raise Refusal(f"Name whom you roll for: {listing((p.name for p in found), 'or')}.")
    return found


def _declaring(table: Table, record: Running) -> Participant | list[Participant]:
    """Whoever is due comes first, and then a member's own, or NPCs, who could declare early."""
    chase = record.value
    found = access.acting(table, record, _undeclared(chase, chase.due) or chase.due)
    if not isinstance(found, list) and not early_roles.is_behind(chase, found):
        return found
    behind = [each for each in chase.awaited() if early_roles.is_behind(chase, each)]
    if isinstance(found, list):
        return found + [each for each in behind if each.npc or each.user == table.actor.user]
    return next((p for p in _undeclared(chase, behind) if p.user == found.user), found)


def _undeclared(chase: Chase, participants: list[Participant]) -> list[Participant]:
    return [each for each in participants if not chase.turn(each.id).early]


@routes.ROLE.handler
async def tap_role(table: Table, record: Running, role: RoleOrGambit) -> Reply:
    who = _declaring(table, record)
    if isinstance(who, list):
        return prompts.absent({p.id: p for p in who}, lambda id: routes.ROLE_FOR(record, role, id))
    return await role_for(table, record, role, who.id)


@routes.ROLE_FOR.handler
async def role_for(table: Table, record: Running, role: RoleOrGambit, id: int) -> Reply:
    who = record.value.who(id)
    # Anyone can be a Spotter, so that stands in for the role that a Gambit has yet to pick.
    declared = Declaration(Role.SPOTTER, gambit=True) if role == "gambit" else Declaration(role)
    turns.check_may_declare(record.value, who, declared, early=True)
    if declared.gambit or (declared.role is Role.PRESSURE and not who.npc):
        # The buttons carry the dice, and running a chase gives no sight of an NPC's sheet.
        sheets = (
            {} if who.npc and not table.gm else await chase_store.sheets_of(table, record.value)
        )
        return prompts.declarations(record, who, sheets, gambit=declared.gambit)
    return await _declare(table, record, who, declared)


@routes.DECLARE.handler
async def declare(
    table: Table, record: Running, id: int, role: Role, skill: Skill, gambit: bool
) -> Reply:
    return await _declare(table, record, record.value.who(id), Declaration(role, skill, gambit))


async def _declare(table: Table, record: Running, who: Participant, declared: Declaration) -> Reply:
    if early_roles.is_behind(record.value, who) or who in early_roles.ready(record.value):
        return await _declare_early(table, record, who, declared)
    sheets = await chase_store.sheets_of(table, record.value)
    chase = turns.declare(record.value, who.id, declared, sheets, house_rules(table), table)
    await chase_store.store(table, record, chase, f"{who.name}: {turn_in_words(chase, who)}", who)
    return await _offer_spends(table, who)


async def _declare_early(
    table: Table, record: Running, who: Participant, declared: Declaration
) -> Reply:
    """The prey chooses first, so the table is not told which role it is."""
    chase = early_roles.declare(record.value, who.id, declared)
    await chase_store.store(table, record, chase, f"{who.name} declares early", who)
    return prompts.declared_early(record, who, declared)


@routes.WITHDRAW.handler
async def withdraw(table: Table, record: Running, id: int) -> Reply:
    who = record.value.who(id)
    if who not in early_roles.ready(record.value):
        raise Settled(f"{who.name} has no declaration waiting to be rolled.")
    chase = early_roles.declare(record.value, id, None)
    await chase_store.store(table, record, chase, f"{who.name} takes back their declaration", who)
    return None


@routes.KEEP_ROLL.handler
async def tap_keep(table: Table, record: Running) -> Reply:
    holding = early_roles.holding(record.value, await chase_store.sheets_of(table, record.value))
    return await _tap(table, record, lambda who: who in holding, routes.KEEP_FOR)


@routes.KEEP_FOR.handler
async def keep_for(table: Table, record: Running, id: int) -> Reply:
    who = record.value.who(id)
    if who not in early_roles.holding(
        record.value, await chase_store.sheets_of(table, record.value)
    ):
        raise Settled(f"Nobody is waiting for {who.name} to push or keep.")
    await chase_store.store(
        table, record, early_roles.keep(record.value, id), f"{who.name} keeps the roll", who
    )
    return None


async def _offer_spends(table: Table, who: Participant) -> Reply:
    record, house = await chase_store.running(table), house_rules(table)
    if not turns.can_spend(record.value, who, house):
        return None
    return prompts.spends(record, record.value.who(who.id), house)


@routes.PUSH.handler
async def tap_push(table: Table, record: Running) -> Reply:
    sheets = await chase_store.sheets_of(table, record.value)

    def able(who: Participant) -> bool:
        theirs = table.gm or not who.character or who.user == table.actor.user
        return theirs and turns.can_push(record.value, who, sheets.get(who.id))

    return await _tap(table, record, able, routes.PUSH_FOR)


@routes.PUSH_FOR.handler
async def push_for(table: Table, record: Running, id: int) -> Reply:
    who, sheets = record.value.who(id), await chase_store.sheets_of(table, record.value)
    rolled = turns.pushable(record.value, who, sheets.get(id))
    if not rolled.plain_push:
        return prompts.pushes(
            who.name,
            rolled,
            lambda way: routes.PUSHED(record, id, rolled.pushes, way, rolled.showing),
        )
    return await push(table, record, id, 0, "", rolled.showing)


@routes.PUSHED.handler
async def push(
    table: Table, record: Running, id: int, pushes: int, risked: str, faces: tuple[int, ...] = ()
) -> Reply:
    who = record.value.who(id)
    rolled = turns.pushable(record.value, who)
    if rolled.pushes != pushes or faces not in ((), rolled.showing):
        raise Settled("Those dice have been pushed, or are past. The tracker has Push for the new.")
    character = await table.get(SHEET, who.character)
    if character:  # A push can cost Health, and running a chase gives no say over a sheet.
        table.require_control(character)
    way, sheet = tuple(map(int, risked)), character.value if character else None
    chase, sheet = turns.push(record.value, id, way, sheet, table)
    if character and sheet:
        await table.put(character, sheet)
    await chase_store.store(
        table, record, chase, f"{who.name} pushes: {turn_in_words(chase, who)}", who
    )
    return await _offer_spends(table, who)


@routes.SPEND.handler
async def tap_spend(table: Table, record: Running) -> Reply:
    chase, house = record.value, house_rules(table)
    return await _tap(table, record, lambda p: turns.can_spend(chase, p, house), routes.SPEND_FOR)


@routes.SPEND_FOR.handler
async def spend_for(table: Table, record: Running, id: int) -> Reply:
    who = record.value.who(id)
    if offer := await _offer_spends(table, who):
        return offer
    if record.value.turn(id).unspent:
        raise Settled("A success would buy nothing just now. Leftovers remove Collateral.")
    raise Settled(f"{who.name} has no Spotter success to spend.")


@routes.SPENT.handler
async def spend(table: Table, record: Running, id: int, left: int, choice: str) -> Reply:
    who = record.value.who(id)
    if record.value.turn(id).unspent != left:
        return await spend_for(table, record, id)
    bought = prompts.read_spend(choice)
    chase = turns.spend(record.value, id, bought, house_rules(table))
    if bought.what == "reveal":
        table.mark_disclosure()
    said = f"{who.name} spends a success: {prompts.spend_label(record.value, bought)}"
    await chase_store.store(table, record, chase, said, who, chase.who(bought.ally or id))
    return await _offer_spends(table, who)


@routes.BANK.handler
async def tap_bank(table: Table, record: Running) -> Reply:
    chase = record.value
    return await _tap(table, record, lambda p: turns.can_spend_bank(chase, p), routes.BANK_FOR)


@routes.BANK_FOR.handler
async def bank_for(table: Table, record: Running, id: int) -> Reply:
    who, chase = record.value.who(id), turns.spend_bank(record.value, id)
    await chase_store.store(table, record, chase, f"{who.name} spends a bank of {who.bank}", who)
    return None
