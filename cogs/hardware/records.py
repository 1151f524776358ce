"""What Hardware stores."""

from dataclasses import dataclass
from typing import Literal

from bot.consent import Request
from bot.notices import Notice
from bot.roster import sheet_kind
from bot.store.records import Kind, Record, erase
from rules.errors import Refusal
from rules.hardware.encounters import Group
from rules.hardware.harm import Harm
from rules.hardware.save import Difficulty
from rules.hardware.sheet import Attribute, Sheet

ADMIN = "the Admin"
GROUP_LIMIT = 100

Character = Record[Sheet]
HarmRequest = Request[Harm]


@dataclass(frozen=True)
class Offer:
    """A button for what can follow. Taking one withdraws the others of its sort."""

    sort: Literal["save", "morale", "casualty", "complication", "consequence"]
    label: str
    # The key of a character, or of a group.
    subject: str = ""
    attribute: Attribute | None = None
    difficulty: Difficulty | None = None
    # The hack that it follows from.
    module: str = ""
    amount: int = 0


@dataclass(frozen=True)
class Report:
    """What happened, with its offers, and a menu for anyone who must drop something."""

    notice: Notice
    characters: tuple[str, ...] = ()
    offers: tuple[Offer, ...] = ()


SHEET = sheet_kind("hardware", Sheet, "Hardware")
REPORT = Kind("hardware.report", Report, forget=erase)
GROUP = Kind("hardware.group", Group, limit=GROUP_LIMIT, noun="morale group")


def require_alive(*characters: Character | None) -> None:
    for character in characters:
        if character and character.value.dead:
            raise Refusal(f"{character.name} is dead. /undo or /character set can change that.")
