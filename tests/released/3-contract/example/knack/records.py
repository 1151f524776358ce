"""What Knack stores, and its buttons."""

from dataclasses import dataclass

from bot.access import roller
from bot.roster import sheet_kind
from bot.routes import RecordRoute
from bot.store.records import erase, stored
from rules.text import Reference

from .rules import Sheet


@dataclass(frozen=True)
class Roll:
    character: str
    name: Reference
    knack: int
    faces: tuple[int, int]
    rerolls: int = 0
    note: Reference = ""

    @property
    def total(self) -> int:
        return sum(self.faces) + self.knack


SHEET = sheet_kind("knack", Sheet, "Knack")
ROLL = stored("knack.roll", Roll, forget=erase)

REROLL = RecordRoute[Roll](
    "knack.reroll", ROLL, roller(SHEET), question=lambda roll: roll.value.rerolls, follows=True
)
