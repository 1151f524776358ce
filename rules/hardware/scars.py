"""Rolls a Wound's location, and the scar that the worst Wound or Strain leaves once all heal."""

from dataclasses import dataclass, replace
from typing import Literal

from rules.dice import Dice
from rules.errors import Refusal
from rules.events import Outcome, happened
from rules.hardware import wounds
from rules.hardware.attributes import SCORE_LIMIT, Attribute
from rules.hardware.events.recovery import Scarred, WoundLocated
from rules.hardware.items import Severity
from rules.hardware.sheet import Sheet
from rules.hardware.wounds import Sort
from rules.names import own
from rules.text import N_


@dataclass(frozen=True)
class Scar:
    """A row of the scars table: d6s are rolled against a maximum, which rises if they beat it."""

    dice: int
    against: Literal["ST", "BOD or AGL", "CTR"]
    by_one: bool = False
    # What it does to the mind. Of several, a d6 picks one.
    marks: tuple[str, ...] = ()


_PTSD = (
    own(N_("Fearful: will not go first")),
    own(N_("Craven: attacks are Impaired with no ally in sight")),
    own(N_("Impulsive: runs straight at danger")),
)
SCARS: dict[Sort, dict[Severity, Scar]] = {
    "wound": {
        Severity.MINOR: Scar(1, "ST"),
        Severity.SERIOUS: Scar(3, "BOD or AGL", by_one=True),
        Severity.MAJOR: Scar(2, "ST"),
        Severity.CRITICAL: Scar(3, "BOD or AGL"),
        Severity.LETHAL: Scar(3, "ST"),
    },
    "strain": {
        Severity.MINOR: Scar(1, "ST"),
        Severity.SERIOUS: Scar(3, "CTR", by_one=True),
        Severity.MAJOR: Scar(2, "ST", marks=_PTSD),
        Severity.CRITICAL: Scar(
            3, "CTR", marks=(own(N_("Changed: part of who they were is different")),)
        ),
        Severity.LETHAL: Scar(3, "ST", marks=(own(N_("Cold: always makes the heartless choice")),)),
    },
}


def roll_location(sheet: Sheet, dice: Dice) -> Outcome[Sheet]:
    """Rolls the location of the latest Wound that has none."""
    at = max((at for at, item in enumerate(sheet.items) if wounds.needs_location(item)), default=-1)
    if at < 0:
        raise Refusal("Every Wound has its location.")
    face = dice.roll(len(wounds.LOCATIONS))
    item = wounds.with_location(sheet.items[at], wounds.LOCATIONS[face - 1])
    return happened(sheet.with_item(at, item), WoundLocated(face, item))


def due(sheet: Sheet) -> dict[Sort, Severity]:
    """Returns the severity of each scar that is waiting to be rolled."""
    worst: dict[Sort, Severity | None] = {"wound": sheet.worst_wound, "strain": sheet.worst_strain}
    open_still = {item.kind for item in sheet.items}
    return {
        sort: severity
        for sort, severity in worst.items()
        if severity and severity in SCARS[sort] and sort not in open_still and not sheet.dead
    }


def roll(sheet: Sheet, dice: Dice) -> Outcome[Sheet]:
    """Rolls every scar that is due."""
    if not due(sheet):
        raise Refusal("No scar is owed. One is rolled when the last Wound, or Strain, has healed.")
    outcome = Outcome(sheet)
    for sort, severity in due(sheet).items():
        sheet = outcome.sheet
        sheet = (
            replace(sheet, worst_wound=None)
            if sort == "wound"
            else replace(sheet, worst_strain=None)
        )
        outcome = outcome.followed_by(_roll_scar(sheet, sort, severity, dice))
    return outcome


def _roll_scar(sheet: Sheet, sort: Sort, severity: Severity, dice: Dice) -> Outcome[Sheet]:
    scar, mark, picked = SCARS[sort][severity], "", 0
    attribute = Attribute.CTR if scar.against == "CTR" else None
    if scar.against == "BOD or AGL":
        picked = dice.roll(6)
        attribute = Attribute.BOD if picked <= 3 else Attribute.AGL
    if scar.marks:
        picked = dice.roll(6) if scar.marks[1:] else 0
        mark = scar.marks[(picked - 1) // 2 if picked else 0]
        sheet = replace(sheet, scars=tuple(dict.fromkeys((*sheet.scars, mark))))
    faces = tuple(dice.roll(6) for _ in range(scar.dice))
    pool = sheet.scores[attribute] if attribute else sheet.stamina
    maximum = pool.maximum
    if sum(faces) > maximum:
        maximum = min(SCORE_LIMIT, maximum + 1 if scar.by_one else sum(faces))
    if attribute and faces.count(1) > 1:
        maximum = max(1, maximum - 1)
    grown = pool.resized(maximum)
    sheet = sheet.with_score(attribute, grown) if attribute else replace(sheet, stamina=grown)
    rolled = Scarred(sort, severity, picked, attribute, faces, pool.maximum, maximum, mark)
    return happened(sheet, rolled)
