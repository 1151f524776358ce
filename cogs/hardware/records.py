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
from rules.errors import Refusal
from rules.hardware import scars, wounds
from rules.hardware.attributes import Attribute
from rules.hardware.catalogue.ware import Ware
from rules.hardware.deeds import Deed
from rules.hardware.encounters import Group
from rules.hardware.fight import Morale
from rules.hardware.hacks import Consequence
from rules.hardware.harm import Harm
from rules.hardware.save import Difficulty
from rules.hardware.sheet import Sheet
from rules.upgrades import Fields, Upgrade

ADMIN = "the Admin"
CALL_LIMIT = 20
GROUP_LIMIT = 100
WARE_LIMIT = 50

Character = Record[Sheet]
HarmRequest = Request[Harm]


def _upgrade_label(old: Fields) -> Fields:
    picked = old["label"] if old.get("sort") == "consequence" else None
    return {name: value for name, value in old.items() if name != "label"} | {"consequence": picked}


# Taking one of these closes the others of its sort. Any other closes only those of its character.
ONE_FOR_ALL = ("save", "rally")
Sort = Literal[
    "save", "morale", "casualty", "rally", "complication", "consequence", "location", "scar"
]


@dataclass(frozen=True)
class Offer:
    """A button for what can follow."""

    upgrades: ClassVar = (Upgrade(("label",), _upgrade_label),)

    sort: Sort
    # The key of a character, or of a group.
    subject: str = ""
    attribute: Attribute | None = None
    difficulty: Difficulty | None = None
    # The hack that it follows from.
    module: str = ""
    amount: int = 0
    consequence: Consequence | None = None
    # It keeps its place, so that the links of the others stay good.
    closed: bool = False


Report = reports.Report[Offer]


@dataclass(frozen=True)
class Call:
    """A save that the Admin calls for, from the characters with those keys or else from anyone."""

    attribute: Attribute
    difficulty: Difficulty | None
    called: tuple[str, ...]
    note: str = ""
    # By character, how it went.
    answers: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Block:
    """What one character did in a turn or, if `suffered`, what was done to them."""

    name: str
    lines: tuple[str, ...]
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
    # Once it is rolled, the key of its report, which it thereby keeps from going with its maker.
    report: str = ""

    @property
    def awaited(self) -> tuple[str, ...]:
        aimed_at = {key for deed in self.declared if deed.harms for key in deed.targets}
        return tuple(key for key in dict.fromkeys(self.held) if key in aimed_at)


@dataclass(frozen=True)
class Fight:
    """The fight in the channel that is its key, or the last one."""

    on: bool = True
    pcs_turn: bool = True
    # The key of this turn's card once someone has declared, and until then of the last one's.
    turn: str = ""
    last: str = ""
    # Whether this is the turn that the first round's saves were for, and who failed theirs.
    first: bool = False
    late: tuple[str, ...] = ()
    smoke: bool = False
    morale: Morale = field(default_factory=Morale)


SHEET = sheet_kind("hardware", Sheet, "Hardware")
REPORT = stored("hardware.report", Report, forget=erase)
CALL = stored("hardware.call", Call, forget=share)
GROUP = stored("hardware.group", Group, forget=keep, limit=GROUP_LIMIT, noun="morale group")
TURN = stored("hardware.turn", Turn, forget=share)
FIGHT = stored("hardware.fight", Fight, forget=share)
WARE = stored("hardware.ware", Ware, forget=keep, limit=WARE_LIMIT, noun="market item")

AMMO = HouseRule(
    "ammo",
    {"tracked": "PCs spend Ammo, and check it after a fight", "ignored": "Guns never run out"},
    game="Hardware",
)


def tracks_ammo(table: Table, character: Character) -> bool:
    return bool(character.owner) and table.house(AMMO) == "tracked"


def report_key(turn: Record[Turn]) -> str:
    """What follows from a turn is kept in a report, which is shown on the turn's card."""
    return f"t{turn.key}"


def turn_of(report: Record[Report]) -> Ref | None:
    return (TURN.name, report.key[1:]) if report.key.startswith("t") else None


def rolls_owed(character: Character, after: Sheet | None = None) -> list[Offer]:
    """A Wound's location and a scar: any that is due or, given a changed sheet, what it adds."""

    def due(sheet: Sheet) -> tuple[int, int]:
        return sum(map(wounds.needs_location, sheet.items)) * (not sheet.dead), len(
            scars.due(sheet)
        )

    places, marks = due(after or character.value)
    had_places, had_marks = due(character.value) if after else (0, 0)
    offers = [Offer("location", character.key)] * (places > had_places)
    return offers + [Offer("scar", character.key)] * (marks > had_marks)


def require_alive(*characters: Character | None) -> None:
    for character in characters:
        if character and character.value.dead:
            raise Refusal(f"{character.name} is dead. /undo or /character set can change that.")
