"""Starting a chase, joining it, changing seats, and leaving it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot import limits, roster
from bot.scenes import gate, templates
from bot.scenes.record import is_copy
from bot.table import Table
from bot.ui.card import Button, Reply, Show
from bot.ui.markup import private_card
from cogs.rundown import chase_access, chase_index, chase_store, routes
from cogs.rundown.actions import ladders
from cogs.rundown.cards import prompts
from cogs.rundown.records import CHASE, SHEET, Character, ChaseRecord, sheet_type
from rules.errors import Refusal, Settled
from rules.rundown import lineup
from rules.rundown.chase import NPC_SIDE, PARTICIPANT_LIMIT, Host
from rules.rundown.dice import Pair, parse_pair, parse_rating
from rules.rundown.ladder import Side, Terrain
from rules.rundown.participant import SIDE_NAMES, Participant
from rules.text import Name, clean_name, say

DEFAULT_NPC_DICE: Pair = (10, 8)


async def participant_from_sheet(
    table: Table, character: Character, side: Side, terrain: Terrain
) -> Participant:
    """Returns a character as a participant. A template or another board's NPC is only copied."""
    sheet, spawned = character.value, await is_copy(table, character)
    if character.kind is not SHEET or (spawned and character.channel != table.actor.channel):
        pair = sheet.pair(terrain.skill)
        return Participant(NPC_SIDE, character.name, side, pair, npc=True, copy_of=character.key)
    await gate.require(table, "act", character)
    return Participant(
        NPC_SIDE,
        character.name,
        side,
        sheet.pair(terrain.skill),
        character.owner,
        character.key,
        roster.is_npc(character),
        sheet.replicant,
        copy_of=character.key if spawned else "",
    )


async def _find_npc(table: Table, name: str) -> Character | None:
    """Returns the NPC or else the template that a GM has named. Another board's NPC comes last."""
    if not table.gm:
        return None
    npc = await roster.by_name(table, SHEET, name)
    npc = npc if roster.is_npc(npc) else None
    if npc and (npc.channel == table.actor.channel or not await is_copy(table, npc)):
        return npc
    return await templates.by_name(table, sheet_type(table), name) or npc


async def suggest_npcs(table: Table, _typed: str, _options: Mapping[str, Any]) -> list[str]:
    if not table.gm:
        return []
    npcs = filter(roster.is_npc, await table.all(SHEET))
    saved = await table.all(templates.kind_of(table, sheet_type(table)))
    return list(dict.fromkeys(each.name for each in (*npcs, *saved)))


async def suggest_joiners(table: Table, typed: str, options: Mapping[str, Any]) -> list[str]:
    own = await roster.Names(SHEET)(table, typed, options)
    return list(dict.fromkeys(own + await suggest_npcs(table, typed, options)))


async def _find_joiner(table: Table, name: str | None) -> Character:
    """Returns the character or template with that name, or else the member's active character."""
    named = await roster.by_name(table, SHEET, name or "")
    npc = await _find_npc(table, name) if name and not (named and named.owner) else None
    return npc or await roster.find(table, SHEET, name)


async def start_chase(
    table: Table,
    *,
    terrain: Terrain = Terrain.FOOT,
    prey_terrain: Terrain = Terrain.FOOT,
    lead: int | None = None,
    ladder: str | None = None,
    npc_side: Side | None = Side.PREY,
    npc_name: str | None = None,
    npc_dice: str | None = None,
    npc_edge: bool = False,
) -> Reply:
    last = await table.get(CHASE, str(table.actor.channel))
    if last and last.value.phase != "ended":
        show = Button(say("Show it"), routes.SHOW(), "blue")
        return private_card(
            say("A chase is running here. End it first, or use a thread."), [[show]], "bad"
        )
    npc = None
    if npc_side:
        layer = prey_terrain if npc_side is Side.PREY else terrain
        npc = replace(
            await _make_npc_side(table, npc_side, layer, npc_name, npc_dice), edge=npc_edge
        )
    elif npc_name or npc_dice or npc_edge:
        raise Refusal("With npc_side none, leave out npc_name, npc_dice and npc_edge.")
    rungs = await ladders.choose_ladder(
        table, ladder, prey_terrain, last.value.ladder if last else None
    )
    chase = lineup.start_chase(rungs, terrain, prey_terrain, lead, npc)
    chase = replace(chase, host=None if table.gm else Host(table.actor.user, table.actor.name))
    table.log(say("Chase started at LEAD {lead}", lead=chase.lead))
    record = await table.add(CHASE, chase, key=str(table.actor.channel))
    await chase_index.add_character(table, npc.character if npc else "")
    return Show(record)


async def _make_npc_side(
    table: Table, side: Side, layer: Terrain, name: str | None, dice: str | None
) -> Participant:
    # A default name, which the demo's is too, finds nobody.
    if name and not isinstance(name, Name):
        name = clean_name(name)
        if not dice and (npc := await _find_npc(table, name)):
            return await participant_from_sheet(table, npc, side, layer)
    pair = parse_pair(dice) if dice else DEFAULT_NPC_DICE
    return Participant(NPC_SIDE, name or SIDE_NAMES[side], side, pair, npc=True)


@routes.SHOW.handler
async def show_tracker(table: Table) -> Reply:
    return Show(await chase_store.load_running(table))


async def join(
    table: Table,
    record: ChaseRecord,
    side: Side | None = None,
    dice: str | None = None,
    *,
    character: str | None = None,
    name: str | None = None,
    driver: str | None = None,
    maneuverability: str | None = None,
    replicant: bool = False,
) -> Reply:
    chase = record.value
    chosen = side or lineup.open_sides(chase)[0]
    if character and (dice or name or replicant):
        raise Refusal("Join with a character, or with dice and a name, but not with both.")
    if dice:
        called = Name(clean_name(name or table.actor.name), table.actor.user)
        newcomer = Participant(
            0, called, chosen, parse_pair(dice), table.actor.user, replicant=replicant
        )
    elif name or replicant:
        raise Refusal("Someone with no sheet needs dice as well, such as B+C.")
    elif character or await roster.active(table, SHEET):
        sheet = await _find_joiner(table, character)
        newcomer = await participant_from_sheet(table, sheet, chosen, chase.layer(chosen))
    elif driver or maneuverability:
        raise Refusal("You have no Blade Runner sheet, so give dice as well, such as B+C.")
    else:
        return prompts.ask_ratings(
            lambda pair: routes.JOIN_WITH_RATINGS(record, chosen, pair), lasting=True
        )
    newcomer = replace(
        newcomer,
        driver=chase_store.find_participant(chase, driver).id if driver else None,
        maneuverability=parse_rating(maneuverability) if maneuverability else None,
    )
    joined = lineup.join(chase, newcomer)
    theirs = sum(each.user == table.actor.user for each in joined.present())
    limits.require_share(table, theirs, PARTICIPANT_LIMIT, say("places in a chase"))
    (seated,) = (p for p in joined.present() if p not in chase.present())
    if chosen is Side.PREY:
        said = say("{who} joins the prey", who=seated)
    else:
        said = say("{who} joins the pursuers", who=seated)
    await chase_store.save(table, record, joined, said, seated)
    await chase_index.add_character(table, seated.character)
    return None


async def leave(table: Table, record: ChaseRecord, name: str | None = None) -> Reply:
    chase = record.value
    who = (
        chase_access.find_controlled(table, record, name)
        if name
        else chase_access.own_participant(table, chase)
    )
    said = say("{who} leaves the chase", who=who)
    await chase_store.save(table, record, lineup.leave(chase, who.id), said, who)
    return None


@routes.LEAVE.handler
async def tap_leave(table: Table, record: ChaseRecord) -> Reply:
    return await leave(table, record)


@routes.JOIN_WITH_RATINGS.handler
async def join_with_ratings(table: Table, record: ChaseRecord, side: Side, dice: str) -> Reply:
    return await join(table, record, side, dice)


@routes.ASK_SEAT.handler
async def ask_seat(table: Table, record: ChaseRecord) -> Reply:
    return prompts.ask_seat(record, chase_access.own_participant(table, record.value))


@routes.JOIN.handler
async def tap_join(table: Table, record: ChaseRecord, side: Side) -> Reply:
    """Joins the chase or, for someone in a vehicle once it has begun, offers a change of seat."""
    chase = record.value
    mine = [who for who in chase_access.own_participants(table, chase) if not who.gone]
    if mine and chase.phase != "setup" and chase.layer(mine[0].side) is not Terrain.FOOT:
        return prompts.ask_seat(record, mine[0])
    return await join(table, record, side)


@routes.CHANGE_SEAT.handler
async def change_seat(table: Table, record: ChaseRecord, id: int, choice: str) -> Reply:
    """Changes a seat or a vehicle. `choice` is a driver's id, `own`, or a Maneuverability."""
    chase, rider = record.value, record.value.participant(id)
    if choice.isdecimal():
        seated, name = (
            lineup.change_seat(chase, id, int(choice)),
            chase.participant(int(choice)).name,
        )
        said = say("{who} rides with {driver}", who=rider, driver=name)
        already = say("{who} rides with {driver} already.", who=rider, driver=name)
    elif choice == "own":
        seated = lineup.change_seat(chase, id, None)
        said, already = say("{who} drives", who=rider), say("{who} drives already.", who=rider)
    else:
        seated = chase.with_participant(replace(rider, maneuverability=parse_rating(choice)))
        said = say("{who} has Maneuverability {rating}", who=rider, rating=choice)
        already = say("{who} has Maneuverability {rating} already.", who=rider, rating=choice)
    if seated == chase:
        raise Settled(already)
    driver = seated.driver_of(seated.participant(id))
    await chase_store.save(table, record, seated, said, rider, driver)
    return None
