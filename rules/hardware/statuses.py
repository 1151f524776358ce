"""Setting by hand what a fight usually sets by itself."""

from dataclasses import replace

from rules.events import Outcome, happened
from rules.hardware import harm, recovery
from rules.hardware.events.combat import Covered
from rules.hardware.events.harm import Gained
from rules.hardware.events.recovery import Recovered
from rules.hardware.sheet import Sheet
from rules.hardware.stance import COVER, State

_STATES = {state.lower(): state for state in State}
_TIERS = {f"{tier} cover": tier for tier in COVER[1:]}
WORDS = (*_TIERS, "deprived", *_STATES, "fled")


def cover(sheet: Sheet, tier: str) -> Outcome[Sheet]:
    after = sheet.with_stance(replace(sheet.stance, cover=COVER.index(tier)))
    return happened(after, Covered(after.stance.cover))


def holds(sheet: Sheet, word: str) -> bool:
    if word in _TIERS:
        return COVER[sheet.stance.cover] == _TIERS[word]
    if word in _STATES:
        return _STATES[word] in sheet.stance.states
    return sheet.deprived if word == "deprived" else bool(sheet.stance.out)


def switch(sheet: Sheet, word: str, *, on: bool) -> Outcome[Sheet]:
    """Turn one of `WORDS` on or off."""
    stance = sheet.stance
    if word in _TIERS:
        return cover(sheet, _TIERS[word] if on else COVER[0])
    if word == "deprived":
        return recovery.deprive(sheet, on)
    if word in _STATES and on:
        return happened(sheet.with_stance(stance.gaining(_STATES[word])), Gained(_STATES[word]))
    if word in _STATES:
        return happened(sheet.with_stance(stance.losing(_STATES[word])), Recovered())
    if on:
        return harm.put_out(sheet, "fled")
    return happened(sheet.with_stance(replace(stance, out="")), Recovered())
