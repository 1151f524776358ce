"""What Hardware stores."""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

from bot.consent import Request
from bot.render import reports
from bot.roster import sheet_kind
from bot.settings import HouseRule
from bot.store.records import Record, Ref, erase, keep, share, stored
from bot.table import Table
from bot.ui.pictures import Face
from rules.hardware import scars, wounds
from rules.hardware.attributes import Attribute
from rules.hardware.catalogue.ware import Ware
from rules.hardware.deeds import Deed
from rules.hardware.hacks import Consequence
from rules.hardware.harm import Harm
from rules.hardware.morale import Group, Morale
from rules.hardware.save import Difficulty, Save
from rules.hardware.sheet import Sheet
from rules.text import Reference, Text, plural, say
from rules.upgrades import Fields, Upgrade

GAME = "hardware"
ADMIN = say("the Admin")
CALL_LIMIT = 20
GROUP_LIMIT = 100
WARE_LIMIT = 50

Character = Record[Sheet]
HarmRequest = Request[Harm]


@dataclass(frozen=True)
class RolledSave:
    """A save that someone chose or was called to make, which the Admin can adjust."""

    who: Reference
    attribute: Attribute
    save: Save
    character: str = ""
    # An NPC's, whose score is not shown.
    veiled: bool = False
    # Whether failing it sets off a Lethal Strain.
    snaps: bool = False
    note: Reference = ""


def _upgrade_label(old: Fields) -> Fields:
    picked = old["label"] if old.get("sort") == "consequence" else None
    return {name: value for name, value in old.items() if name != "label"} | {"consequence": picked}


# Taking an offer of these sorts closes all of that sort. Others close only for the same subject.
ONE_FOR_ALL = ("save", "rally")
Sort = Literal[
    "save", "morale", "casualty", "rally", "complication", "consequence", "location", "scar"
]


@dataclass(frozen=True)
class Offer:
    """A button on a report, for something that can follow from it."""

    upgrades: ClassVar = (Upgrade(("label",), _upgrade_label),)

    sort: Sort
    # The key of a character, or of a group.
    subject: str = ""
    attribute: Attribute | None = None
    difficulty: Difficulty | None = None
    # For a hack's complication: its Module, and the Stress that its user took.
    module: str = ""
    amount: int = 0
    consequence: Consequence | None = None
    # A closed offer stays in the list, because links name offers by index.
    closed: bool = False
    # The save that was made on this offer.
    made: RolledSave | None = None


Report = reports.Report[Offer]


@dataclass(frozen=True)
class Call:
    """A save that the Admin calls for, from the characters with those keys or else from anyone."""

    attribute: Attribute
    difficulty: Difficulty | None
    called: tuple[str, ...]
    note: Reference = ""
    # Each result in words, by character key.
    answers: dict[str, Text] = field(default_factory=dict)
    # The saves behind those. An earlier release kept none.
    saves: dict[str, RolledSave] = field(default_factory=dict)


@dataclass(frozen=True)
class Block:
    """A turn card's lines for one character: what they did or, if `suffered`, was done to them."""

    name: Text
    lines: tuple[Text, ...]
    suffered: bool = False
    dice: tuple[Face, ...] = ()


@dataclass(frozen=True)
class Turn:
    """A side's turn. With no round, it is one deed outside a fight."""

    round: int = 0
    pcs: bool = True
    declared: tuple[Deed, ...] = ()
    # The keys of targets who have been asked to defend, and have not yet.
    held: tuple[str, ...] = ()
    results: tuple[Block, ...] = ()
    # Once rolled, its report's key. This reference keeps the report when its maker is forgotten.
    report: str = ""
    # What had been declared, in words, if the fight ended before it was rolled.
    unrolled: tuple[Text, ...] = ()
    # For Adjust: the steps that rolled it, if they did nothing else, and its dice with their sides.
    rolled_at: tuple[int, ...] = ()
    faces: tuple[tuple[int, int], ...] = ()

    @property
    def awaited(self) -> tuple[str, ...]:
        aimed_at = {key for deed in self.declared if deed.harms for key in deed.targets}
        return tuple(key for key in dict.fromkeys(self.held) if key in aimed_at)


@dataclass(frozen=True)
class Fight:
    """A channel's current or latest fight. Its key is the channel's id."""

    on: bool = True
    pcs_turn: bool = True
    # Turn keys: `turn` is set once someone has declared, and until then `last` is the one before.
    turn: str = ""
    last: str = ""
    # Whether this is the turn that the first round's saves were for, and who failed theirs.
    first: bool = False
    late: tuple[str, ...] = ()
    smoke: bool = False
    morale: Morale = field(default_factory=Morale)


SHEET = sheet_kind(GAME, Sheet, "Hardware")
REPORT = stored("hardware.report", Report, forget=erase)
SAVE = stored("hardware.save", RolledSave, forget=erase)
CALL = stored("hardware.call", Call, forget=share)
GROUP = stored(
    "hardware.group",
    Group,
    forget=keep,
    limit=GROUP_LIMIT,
    noun=lambda n: plural(n, "morale group", "morale groups"),
)
TURN = stored("hardware.turn", Turn, forget=share)
FIGHT = stored("hardware.fight", Fight, forget=share)
WARE = stored(
    "hardware.ware",
    Ware,
    forget=keep,
    limit=WARE_LIMIT,
    noun=lambda n: plural(n, "market item", "market items"),
    prepared=True,
)

AMMO = HouseRule(
    "ammo",
    {
        "tracked": say("PCs spend Ammo, and check it after a fight"),
        "ignored": say("Guns never run out"),
    },
    game="Hardware",
)


def tracks_ammo(table: Table, character: Character | None = None) -> bool:
    """Returns whether Ammo is counted now, for that character or else for PCs."""
    return table.house(AMMO) == "tracked" and (character is None or bool(character.owner))


async def own_wares(table: Table) -> list[Ware]:
    """Returns what the Admin has stocked, which comes before the book's entries."""
    return [record.value for record in await table.all(WARE)]


def report_key(turn: Record[Turn]) -> str:
    """Returns the key of the report that holds a turn's offers, and is shown on the turn's card."""
    return f"t{turn.key}"


def turn_of(report: Record[Report]) -> Ref | None:
    """Returns the turn that a report belongs to, if any."""
    return (TURN.name, report.key[1:]) if report.key.startswith("t") else None


def rolls_owed(character: Character, after: Sheet | None = None) -> list[Offer]:
    """Returns offers for the location and scar rolls that are due, or that `after` newly owes."""

    def due(sheet: Sheet) -> tuple[int, int]:
        return sum(map(wounds.needs_location, sheet.items)) * (not sheet.dead), len(
            scars.due(sheet)
        )

    places, marks = due(after or character.value)
    had_places, had_marks = due(character.value) if after else (0, 0)
    offers = [Offer("location", character.key)] * (places > had_places)
    return offers + [Offer("scar", character.key)] * (marks > had_marks)
