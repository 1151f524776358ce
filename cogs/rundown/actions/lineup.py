"""Starting a chase, joining it, changing seats, and leaving it."""

from dataclasses import replace

from bot import roster
from bot.table import Table
from bot.ui.card import Button, Reply, Show, press
from bot.ui.markup import aside
from cogs.rundown.actions import access, ladders
from cogs.rundown.cards import prompts
from cogs.rundown.records import CHASE, SHEET, Character, Running
from rules.errors import Refusal
from rules.rundown import lineup
from rules.rundown.chase import NPC_SIDE, Participant
from rules.rundown.dice import Pair, parse_pair, parse_rating
from rules.rundown.ladder import Side, Terrain
from rules.text import clean_name

USUAL_NPC: Pair = (10, 8)


def _from_sheet(character: Character, side: Side, terrain: Terrain) -> Participant:
    sheet = character.value
    if sheet.broken:
        raise Refusal(f"{character.name} is Broken. /character set can restore Health or Resolve.")
    return Participant(
        NPC_SIDE,
        character.name,
        side,
        sheet.pair(terrain.skill),
        character.owner,
        character.key,
        roster.is_npc(character),
        sheet.replicant,
    )


async def start(
    table: Table,
    *,
    terrain: Terrain,
    prey_terrain: Terrain,
    lead: int | None,
    ladder: str | None,
    npc_side: Side | None,
    npc_name: str | None,
    npc_dice: str | None,
    npc_edge: bool,
) -> Reply:
    last = await table.get(CHASE, str(table.actor.channel))
    if last and last.value.phase != "ended":
        show = Button("Show it", press("rd.show"), "blue")
        return aside("A chase is running here. End it first, or use a thread.", [[show]], "bad")
    npc = None
    if npc_side:
        layer = prey_terrain if npc_side is Side.PREY else terrain
        npc = replace(await _npc(table, npc_side, layer, npc_name, npc_dice), edge=npc_edge)
    elif npc_name or npc_dice or npc_edge:
        raise Refusal("With npc_side none, leave out npc_name, npc_dice and npc_edge.")
    rungs = await ladders.choose(table, ladder, prey_terrain, last.value.ladder if last else None)
    chase = lineup.start(rungs, terrain, prey_terrain, lead, npc)
    table.log(f"Chase started at LEAD {chase.lead}")
    return Show(await table.add(CHASE, chase, key=str(table.actor.channel)))


async def _npc(
    table: Table, side: Side, layer: Terrain, name: str | None, dice: str | None
) -> Participant:
    name = clean_name(name or f"The {side}")
    sheet = await roster.lookup(table, SHEET, name) if table.gm and not dice else None
    if sheet and roster.is_npc(sheet):
        return _from_sheet(sheet, side, layer)
    return Participant(NPC_SIDE, name, side, parse_pair(dice) if dice else USUAL_NPC, npc=True)


async def show(table: Table) -> Reply:
    return Show(await access.running(table))


async def join(
    table: Table,
    record: Running,
    side: str | None = None,
    dice: str | None = None,
    *,
    character: str | None = None,
    name: str | None = None,
    driver: str | None = None,
    maneuverability: str | None = None,
    replicant: bool = False,
) -> Reply:
    chase = record.value
    chosen = Side(side) if side else lineup.open_sides(chase)[0]
    if character and (dice or name or replicant):
        raise Refusal("Join with a character, or with dice and a name, but not with both.")
    if dice:
        called = clean_name(name or table.actor.name)
        newcomer = Participant(
            0, called, chosen, parse_pair(dice), table.actor.user, replicant=replicant
        )
    elif name or replicant:
        raise Refusal("Someone with no sheet needs dice as well, such as B+C.")
    elif character or await roster.active(table, SHEET):
        sheet = await roster.find(table, SHEET, character)
        newcomer = _from_sheet(sheet, chosen, chase.layer(chosen))
    elif driver or maneuverability:
        raise Refusal("You have no Blade Runner sheet, so give dice as well, such as B+C.")
    else:
        return prompts.ratings(record, chosen)
    newcomer = replace(
        newcomer,
        driver=access.named(chase, driver).id if driver else None,
        maneuverability=parse_rating(maneuverability) if maneuverability else None,
    )
    joined = lineup.join(chase, newcomer)
    await access.store(table, record, joined, f"{newcomer.name} joins the {chosen}", newcomer)
    return None


def _own(table: Table, record: Running, name: str | None = None) -> Participant:
    if name:
        participant = access.named(record.value, name)
        access.require_player(table, record, participant)
        return participant
    if not (mine := access.own(table, record.value)):
        raise Refusal("You are not in this chase. Press Join, or use /chase join.")
    return mine[0]


async def leave(table: Table, record: Running, name: str | None = None) -> Reply:
    participant = _own(table, record, name)
    left = lineup.leave(record.value, participant.id)
    await access.store(table, record, left, f"{participant.name} leaves the chase", participant)
    return None


async def ask_seat(table: Table, record: Running) -> Reply:
    return prompts.seats(record, _own(table, record))


async def tap_join(table: Table, record: Running, side: str) -> Reply:
    """Once the chase is under way, the button that joins it also changes seats."""
    chase = record.value
    mine = [participant for participant in access.own(table, chase) if not participant.gone]
    if mine and chase.phase != "setup" and chase.layer(mine[0].side) is not Terrain.FOOT:
        return prompts.seats(record, mine[0])
    return await join(table, record, side)


async def seat(table: Table, record: Running, id: str, choice: str) -> Reply:
    """`choice` is a driver's id, `own`, or a Maneuverability."""
    chase = record.value
    rider = chase.who(int(id))
    access.require_player(table, record, rider)
    if choice.isdecimal():
        seated, said = (
            lineup.ride(chase, rider.id, int(choice)),
            f"rides with {chase.who(int(choice)).name}",
        )
    elif choice == "own":
        seated, said = lineup.ride(chase, rider.id, None), "drives"
    else:
        seated = chase.with_participant(replace(rider, maneuverability=parse_rating(choice)))
        said = f"has Maneuverability {choice}"
    await access.store(
        table, record, seated, f"{rider.name} {said}", rider, seated.driver_of(seated.who(rider.id))
    )
    return None
