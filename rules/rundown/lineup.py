"""Starting a chase, and joining, changing seats and leaving."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from rules.errors import Refusal, within
from rules.rundown.chase import GHOST_LEAD, NPC_SIDE, PARTICIPANT_LIMIT, Chase
from rules.rundown.ladder import Ladder, Side, Terrain
from rules.rundown.participant import SHEETLESS_EXITS, Exit, Participant
from rules.text import Name, Term, fold, free_name, numbered, say

# Those who have left stay on the list, for the round log, so the list has a limit of its own.
_LIFETIME_LIMIT = 60


def check_start_lead(lead: int) -> int:
    return within(say("The starting LEAD"), lead, 1, GHOST_LEAD - 1)


def start_chase(
    ladder: Ladder,
    terrain: Terrain,
    prey_terrain: Terrain,
    lead: int | None,
    npc: Participant | None,
) -> Chase:
    lead = prey_terrain.start_lead if lead is None else check_start_lead(lead)
    return Chase(ladder, terrain, prey_terrain, lead, lead, (npc,) if npc else ())


def open_sides(chase: Chase) -> list[Side]:
    """Returns the sides that players can join, the pursuers first."""
    taken = [p.side for p in chase.present() if p.id == NPC_SIDE]
    return [side for side in reversed(Side) if side not in taken]


def _unique_name(chase: Chase, name: str, id: int) -> str:
    """Returns the name, with a number if another has it. It stays a reference to its bearer."""
    free = free_name(name, (p.name for p in chase.participants if p.id != id))
    return Name(free, name.whose) if isinstance(name, Name) else free


def find_existing(chase: Chase, newcomer: Participant) -> Participant | None:
    """Returns the newcomer's earlier entry: by their sheet or, for a player, by name."""
    for old in chase.participants:
        if old.character and old.character == newcomer.character:
            return old
    if newcomer.npc:
        return None
    names = set(map(fold, islice(numbered(newcomer.name), _LIFETIME_LIMIT + 1)))
    theirs = [p for p in chase.participants if p.user == newcomer.user and fold(p.name) in names]
    # Guard 2 counts as the same entry only if another Guard forced that number on it. Otherwise
    # one member may play both.
    namesakes = [p for p in chase.participants if fold(p.name) == fold(newcomer.name)]
    return next((p for p in theirs if p in namesakes), theirs[0] if theirs and namesakes else None)


def check_room(chase: Chase) -> None:
    if len(chase.present()) >= PARTICIPANT_LIMIT:
        raise Refusal("A chase holds {n} at once.", n=PARTICIPANT_LIMIT)


def join(chase: Chase, newcomer: Participant) -> Chase:
    """Adds a participant under the next id. One who left by choice keeps their bank and Gambit."""
    if newcomer.side not in open_sides(chase):
        raise Refusal(
            say("The prey are the NPC side, which rolls as one. Join the other.")
            if newcomer.side is Side.PREY
            else say("The pursuers are the NPC side, which rolls as one. Join the other.")
        )
    old = find_existing(chase, newcomer)
    if old and not old.gone:
        raise Refusal("{who} is in this chase already.", who=old)
    if old and old.gone not in (Exit.LEFT, *SHEETLESS_EXITS):
        raise Refusal(
            "{who} is out: {why}. /chase set can bring them back.", who=old, why=Term(old.gone)
        )
    check_room(chase)
    if old is None:
        if len(chase.participants) >= _LIFETIME_LIMIT:
            raise Refusal(
                "A chase takes {n} in all, counting those who have left.", n=_LIFETIME_LIMIT
            )
        old = replace(newcomer, id=max((p.id for p in chase.participants), default=NPC_SIDE) + 1)
        chase = replace(chase, participants=(*chase.participants, old))
    seated = replace(
        old,
        name=_unique_name(chase, newcomer.name, old.id),
        side=newcomer.side,
        dice=newcomer.dice,
        user=newcomer.user,
        character=newcomer.character,
        copy_of=newcomer.copy_of,
        npc=newcomer.npc,
        replicant=newcomer.replicant,
        maneuverability=newcomer.maneuverability or old.maneuverability,
        driver=newcomer.driver,
        gone="",
    )
    _check_driver(chase, seated, seated.driver)
    return chase.with_participant(seated)


def update_participants(chase: Chase, changed: Sequence[Participant]) -> Chase:
    """Applies changes from participants' sheets. `changed` is in the chase's own order."""
    for old, new in zip(chase.participants, changed, strict=True):
        if new is old or new == old:
            continue
        if new.gone and not old.gone:
            chase = take_out(chase, old.id, new.gone)
        elif new.gone or not old.gone or len(chase.present()) < PARTICIPANT_LIMIT:
            name, driver = _unique_name(chase, new.name, new.id), chase.participant(new.id).driver
            chase = chase.with_participant(replace(new, name=name, driver=driver))
    return chase


def possible_drivers(chase: Chase, rider: Participant) -> list[Participant]:
    if chase.layer(rider.side) is Terrain.FOOT:
        return []
    return [
        p
        for p in chase.present(rider.side)
        if p.id != rider.id and p.driver is None and not p.broken
    ]


def _check_driver(chase: Chase, rider: Participant, driver: int | None) -> None:
    if driver is not None and chase.participant(driver) not in possible_drivers(chase, rider):
        raise Refusal("A passenger rides with a driver on their own side, in a vehicle or spinner.")


def change_seat(chase: Chase, id: int, driver: int | None) -> Chase:
    """Makes a participant a passenger or, if `driver` is None, their own driver."""
    rider = chase.participant(id)
    if rider.gone:
        raise Refusal("{who} is out of the chase.", who=rider)
    if driver == rider.driver:
        return chase
    _check_driver(chase, rider, driver)
    if any(other.driver == id for other in chase.present()):
        raise Refusal("{who} has passengers, who need another seat first.", who=rider)
    # A passenger shares a driver's luck, and may not pick a seat once they have seen it.
    for each in (id, rider.driver, driver):
        if each is not None and chase.has_rolled(each):
            who = chase.participant(each)
            raise Refusal("{who} has rolled this round. Change seats in the next one.", who=who)
    return chase.with_participant(replace(rider, driver=driver))


def take_out(chase: Chase, id: int, why: str, *, with_passengers: bool = False) -> Chase:
    """Takes a participant out. Their passengers go too if `with_passengers`, or else drive on."""
    chase = chase.with_participant(replace(chase.participant(id), gone=why, driver=None))
    for rider in (p for p in chase.participants if p.driver == id):
        gone = rider.gone or (Exit.DRIVER_OUT if with_passengers else "")
        chase = chase.with_participant(replace(rider, driver=None, gone=gone))
    return chase


def leave(chase: Chase, id: int) -> Chase:
    who = chase.participant(id)
    if who.gone:
        raise Refusal("{who} is out of the chase already.", who=who)
    if chase.has_rolled(id) or chase.has_rolled(chase.driver_of(who).id):
        raise Refusal("A roll made this round has to count. Leave once the round is resolved.")
    return take_out(chase, id, Exit.LEFT)


def forget_member(chase: Chase, member: int) -> Chase:
    """Takes a member's participants out, with their dice. The store blanks their names and id."""
    for theirs in (p for p in chase.participants if p.user == member):
        chase = take_out(chase, theirs.id, Exit.LEFT)
        # The name is marked as the member's, since its sheet may be long gone.
        name = Name(theirs.name, member)
        chase = chase.with_participant(
            replace(chase.participant(theirs.id), name=name, character="")
        )
        # Their Spotter spends on allies still count.
        if turn := chase.turns.get(theirs.id):
            bare = replace(turn, toll=None, roll=None, corrected=turn.spent, push_costs=())
            chase = chase.with_turn(theirs.id, bare)
    return replace(chase, host=None) if chase.host and chase.host.user == member else chase
