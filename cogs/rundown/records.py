"""What Rundown stores, and its house rules."""

from dataclasses import dataclass, replace

from bot.registry import HouseRule
from bot.roster import sheet_kind
from bot.store.records import Kind, Record, erase
from bot.table import Table
from rules.rundown import lineup
from rules.rundown.chase import Chase, HouseRules
from rules.rundown.dice import Roll
from rules.rundown.ladder import Ladder
from rules.rundown.sheet import Sheet
from rules.rundown.turn import Sheets

LADDER_LIMIT = 100

Character = Record[Sheet]
# Its key is its channel, and its owner is whoever runs it.
Running = Record[Chase]


@dataclass(frozen=True)
class SkillRoll:
    """A Blade Runner roll outside a chase."""

    who: str
    roll: Roll
    character: str = ""
    npc: bool = False
    replicant: bool = False
    edge: int = 0
    note: str = ""
    costs: tuple[str, ...] = ()


def _without(chase: Chase, member: int) -> Chase:
    for theirs in (p for p in chase.participants if p.user == member):
        chase = lineup.take_out(chase, theirs.id, "left")
        nobody = replace(chase.who(theirs.id), name=f"Someone {theirs.id}", user=0, character="")
        turns = {id: turn for id, turn in chase.turns.items() if id != theirs.id}
        chase = replace(chase.with_participant(nobody), turns=turns)
    return chase


SHEET = sheet_kind("bladerunner", Sheet, "Blade Runner")
ROLL = Kind("rundown.roll", SkillRoll, forget=erase)
CHASE = Kind("rundown.chase", Chase, forget=_without)
ENDING = Kind("rundown.ending", Chase, forget=_without)
LADDER = Kind("rundown.ladder", Ladder, limit=LADDER_LIMIT, noun="ladder")

MAX_SWING = HouseRule(
    "max-swing",
    {"none": "LEAD moves by the whole net."}
    | {str(steps): f"LEAD moves by {steps} at most in a round." for steps in range(1, 8)},
)
NPC_TOLLS = HouseRule(
    "npc-tolls", {"roll": "NPCs roll their Tolls.", "exempt": "NPCs face no Tolls."}
)


def house_rules(table: Table) -> HouseRules:
    swing = table.house(MAX_SWING)
    return HouseRules(None if swing == "none" else int(swing), table.house(NPC_TOLLS) == "roll")


async def sheets_of(table: Table, chase: Chase) -> Sheets:
    found = {p.id: await table.get(SHEET, p.character) for p in chase.participants}
    return {id: character.value for id, character in found.items() if character}


async def as_it_stands(table: Table, record: Running) -> Running:
    """Participants follow their characters, who may have been renamed or handed over."""
    chase = record.value
    for p in chase.participants:
        if character := await table.get(SHEET, p.character):
            name, user, replicant = character.name, character.owner, character.value.replicant
            if (name, user, replicant) != (p.name, p.user, p.replicant):
                changed = replace(p, name=name, user=user, npc=not user, replicant=replicant)
                chase = chase.with_participant(changed)
    return record if chase is record.value else replace(record, value=chase)


def stamp(record: Running) -> str:
    """Which chase and round a button is for. Within a round, simultaneous presses all count."""
    return f"{record.action}.{record.value.round}{record.value.phase[0]}"
