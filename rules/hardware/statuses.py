"""Turns statuses on and off by name, for /status and Cover."""

from dataclasses import replace

from rules.events import Outcome, happened
from rules.hardware import harm, recovery
from rules.hardware.events.combat import CoverSet
from rules.hardware.events.harm import StateGained
from rules.hardware.events.recovery import StatusEnded
from rules.hardware.sheet import Sheet
from rules.hardware.stance import COVER, COVER_NAMES, OUT, State
from rules.text import Text, say

_STATES = {state.lower(): state for state in State}
_TIERS = {"light cover": "light", "heavy cover": "heavy"}
# By the word that is typed.
STATUS_NAMES: dict[str, Text] = {
    **{word: COVER_NAMES[tier] for word, tier in _TIERS.items()},
    "deprived": say("Deprived"),
    **{word: state.text for word, state in _STATES.items()},
    "fled": OUT["fled"],
}
STATUS_WORDS = tuple(STATUS_NAMES)


def set_cover(sheet: Sheet, tier: str) -> Outcome[Sheet]:
    after = sheet.with_stance(replace(sheet.stance, cover=COVER.index(tier)))
    return happened(after, CoverSet(after.stance.cover))


def has_status(sheet: Sheet, word: str) -> bool:
    if word in _TIERS:
        return COVER[sheet.stance.cover] == _TIERS[word]
    if word in _STATES:
        return _STATES[word] in sheet.stance.states
    return sheet.deprived if word == "deprived" else bool(sheet.stance.out)


def set_status(sheet: Sheet, word: str, *, on: bool) -> Outcome[Sheet]:
    """Turns one of `STATUS_WORDS` on or off."""
    stance = sheet.stance
    if word in _TIERS:
        return set_cover(sheet, _TIERS[word] if on else COVER[0])
    if word == "deprived":
        return recovery.deprive(sheet, on)
    if word in _STATES and on:
        return happened(
            sheet.with_stance(stance.gaining(_STATES[word])), StateGained(_STATES[word])
        )
    if word in _STATES:
        return happened(sheet.with_stance(stance.losing(_STATES[word])), StatusEnded())
    if on:
        return harm.put_out(sheet, "fled")
    return happened(sheet.with_stance(replace(stance, out="")), StatusEnded())
