"""Rest, and going without."""

from dataclasses import replace
from typing import Literal

from rules.errors import within
from rules.events import Outcome, told
from rules.hardware import inventory
from rules.hardware.sheet import BURDENS, Attribute, Sheet
from rules.text import listing

Rest = Literal["short", "night", "week", "hospital"]
DAYS_LIMIT = 30


def rest(sheet: Sheet, length: Rest) -> Outcome[Sheet]:
    """Each rest includes the shorter ones."""
    if sheet.dead or sheet.deprived:
        return told(sheet, f"{'Dead' if sheet.dead else 'Deprived'}, so nothing is recovered.")
    long = length in ("week", "hospital")
    cured = BURDENS if long else ("fatigue",) if length == "night" else ()
    after = replace(
        sheet,
        stamina=sheet.stamina.refilled(),
        items=tuple(item for item in sheet.items if item.kind not in cured),
    )
    if long:
        scores = {attribute: pool.refilled() for attribute, pool in sheet.scores.items()}
        after = replace(after, scores=scores, critical_damage=False, critical_stress=False)
    restored = [
        f"{a.name} {after.scores[a]}" for a in Attribute if after.scores[a] != sheet.scores[a]
    ]
    outcome = told(after, f"{', '.join([f'ST {after.stamina}', *restored])}.", "Rested.")
    if gone := dict.fromkeys(item.name for item in sheet.items if item.kind in cured):
        outcome = outcome.note(f"No more {listing(gone, 'or')}.")
    return outcome


def deprive(sheet: Sheet, deprived: bool) -> Outcome[Sheet]:
    said = "Deprived: no recovery, and a Fatigue for each day that passes."
    return told(replace(sheet, deprived=deprived), said if deprived else "No longer Deprived.")


def pass_days(sheet: Sheet, days: int) -> Outcome[Sheet]:
    within("Days", days, 1, DAYS_LIMIT)
    if not sheet.deprived or sheet.dead:
        return Outcome(sheet)
    return told(sheet, f"{days} Fatigue.").followed_by(
        inventory.burden(sheet, [inventory.FATIGUE] * days)
    )
