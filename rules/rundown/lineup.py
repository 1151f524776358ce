"""Starting a chase, and who is in it."""

from dataclasses import replace

from rules.errors import Refusal, within
from rules.rundown.chase import GHOST_LEAD, NPC_SIDE, PARTICIPANT_LIMIT, Chase, Participant
from rules.rundown.ladder import Ladder, Side, Terrain
from rules.text import fold

# Those who have left stay on the list, for the round log, so the list has a limit of its own.
_EVER = 60


def start(
    ladder: Ladder,
    terrain: Terrain,
    prey_terrain: Terrain,
    lead: int | None,
    npc: Participant | None,
) -> Chase:
    lead = prey_terrain.start if lead is None else within("LEAD", lead, 1, GHOST_LEAD - 1)
    return Chase(ladder, terrain, prey_terrain, lead, lead, (npc,) if npc else ())


def open_sides(chase: Chase) -> list[Side]:
    """The sides that no NPC stands for, the pursuers first."""
    taken = [p.side for p in chase.present() if p.id == NPC_SIDE]
    return [side for side in reversed(Side) if side not in taken]


def join(chase: Chase, newcomer: Participant) -> Chase:
    """Add someone, under the next id. One who left by choice comes back as they were."""
    if newcomer.side not in open_sides(chase):
        raise Refusal(f"The {newcomer.side} are the NPC side, which rolls as one. Join the other.")
    if len(chase.present()) >= PARTICIPANT_LIMIT or len(chase.participants) >= _EVER:
        raise Refusal(f"A chase holds {PARTICIPANT_LIMIT} at once.")
    for old in chase.participants:
        same_sheet = old.character and old.character == newcomer.character
        if same_sheet or fold(old.name) == fold(newcomer.name):
            if not old.gone:
                raise Refusal(f"{old.name} is in this chase already.")
            if old.gone != "left":
                raise Refusal(f"{old.name} is out: {old.gone}. /chase set can bring them back.")
            back = replace(old, gone="", side=newcomer.side, dice=newcomer.dice, user=newcomer.user)
            return ride(chase.with_participant(back), old.id, newcomer.driver)
    id = max((p.id for p in chase.participants), default=NPC_SIDE) + 1
    joined = replace(
        chase, participants=(*chase.participants, replace(newcomer, id=id, driver=None))
    )
    return ride(joined, id, newcomer.driver)


def possible_drivers(chase: Chase, rider: Participant) -> list[Participant]:
    if chase.layer(rider.side) is Terrain.FOOT:
        return []
    return [p for p in chase.present(rider.side) if p.id != rider.id and p.driver is None]


def ride(chase: Chase, id: int, driver: int | None) -> Chase:
    """Make someone a passenger or, with no driver, put them at their own wheel."""
    rider = chase.who(id)
    if driver == rider.driver:
        return chase
    if driver is not None and chase.who(driver) not in possible_drivers(chase, rider):
        raise Refusal("A passenger rides with a driver on their own side, in a vehicle or spinner.")
    if any(other.driver == id for other in chase.present()):
        raise Refusal(f"{rider.name} has passengers, who need another seat first.")
    if chase.turn(id).role or chase.turn(id).toll or chase.toll_failed(rider):
        raise Refusal(f"{rider.name} has rolled this round. Change seats in the next one.")
    return chase.with_participant(replace(rider, driver=driver))


def take_out(chase: Chase, id: int, why: str, *, with_passengers: bool = False) -> Chase:
    """Passengers go out with a wrecked driver. If the driver merely leaves, they drive on."""
    chase = chase.with_participant(replace(chase.who(id), gone=why, driver=None))
    for rider in (p for p in chase.participants if p.driver == id):
        gone = rider.gone or ("their driver is out" if with_passengers else "")
        chase = chase.with_participant(replace(rider, driver=None, gone=gone))
    return chase


def leave(chase: Chase, id: int) -> Chase:
    turn = chase.turn(id)
    if chase.who(id).gone:
        raise Refusal(f"{chase.who(id).name} is out of the chase already.")
    if turn.role or turn.toll:
        raise Refusal("A roll made this round has to count. Leave once the round is resolved.")
    return take_out(chase, id, "left")
