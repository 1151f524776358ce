"""Reads the condition entries of a stats line: statuses, the Impairment track and switches."""

import re
from dataclasses import replace

from rules.errors import Refusal, within
from rules.lanerunner.sheet import TRACK_LENGTH, Sheet
from rules.lanerunner.status import RULES, Name, Status
from rules.stats import Entry
from rules.text import N_, as_typed, fold, say

FLAGS = (
    *(N_("Track"), N_("Tokens"), N_("Unconscious"), N_("Treated"), N_("Breathing")),
    N_("Impairments to choose"),
)
_AIR = {"can breathe": True, "no air": False}


def set_status(sheet: Sheet, blank: Status, entry: Entry) -> Sheet:
    """Sets the status that `blank` identifies. Brackets hold a detail, such as `(2 tokens)`."""
    old = sheet.status(blank.identity)
    if RULES[blank.name].levels:
        level = max(0, entry.amount(old.level if old else 0))
    else:
        level = int(entry.switch())
    if not level and not (entry.bracket and blank.name is Name.SUFFOCATION):
        return sheet.without_status(blank.identity)
    status = replace(old or blank, level=level)
    if blank.name is Name.INSPIRED:
        status = replace(status, tokens=level)
    return sheet.with_status(status if entry.bracket is None else _apply_detail(status, entry))


def _apply_detail(status: Status, entry: Entry) -> Status:
    detail = fold(entry.bracket or "")
    counted = re.fullmatch(r"([0-9]{1,5}) (?:(tokens?)|rounds?( left)?)", detail)
    if status.name is Name.SUFFOCATION and detail in _AIR:
        return replace(status, breathing=_AIR[detail])
    if status.name is Name.INSPIRED and counted and counted[2]:
        return replace(status, tokens=int(counted[1]))
    if status.name is Name.STUNNED and counted and not counted[2]:
        n = int(counted[1])
        if counted[3] and (timed := _with_rounds_left(status, n)):
            return timed
        return replace(status, rounds=max(status.rounds, n), left=n, duration="")
    if status.name is Name.STUNNED and detail:
        return replace(status, duration=as_typed(entry.bracket or ""))
    raise entry.unreadable(say("Only an Aptitude takes a Specialization in brackets."))


def _with_rounds_left(status: Status, total: int) -> Status | None:
    """Returns Stunned with a duration that ends it in so many rounds: its own, if that can."""
    for rounds in (status.rounds, -(-total // status.level)):
        if 1 <= (left := total - (status.level - 1) * rounds) <= rounds:
            return replace(status, rounds=rounds, left=left, duration="")
    return None


def set_flag(sheet: Sheet, flag: str, entry: Entry) -> Sheet:
    suffocation = sheet.status(Name.SUFFOCATION)
    if flag == "Track":
        entry = replace(entry, value=entry.value.replace(" ", "").removesuffix(f"/{TRACK_LENGTH}"))
        return replace(sheet, track=entry.amount(sheet.track))
    if flag == "Treated":
        return replace(sheet, treated=entry.switch())
    if flag == "Tokens":
        tokens = within(say("Tokens"), entry.amount(sheet.tokens), 0, 99)
        inspired = sheet.status(Name.INSPIRED) or Status(Name.INSPIRED, max(tokens, 1))
        sheet = sheet.with_status(replace(inspired, tokens=tokens))
        return sheet if tokens else sheet.without_status(Name.INSPIRED)
    if flag == "Unconscious":
        if entry.switch() == sheet.unconscious:
            return sheet
        if suffocation:
            sheet = sheet.with_status(replace(suffocation, passed_out=False))
        return replace(sheet, knocked_out=entry.switch())
    if flag == "Breathing" and suffocation:
        return sheet.with_status(replace(suffocation, breathing=entry.switch()))
    if flag == "Breathing" and entry.switch():
        raise Refusal("Breathing is a switch on Suffocation, which this character does not have.")
    if flag != "Breathing" and entry.number() != len(sheet.crossings):
        raise entry.unreadable(
            say("Only harm brings those. Write the choice, such as Impaired BOD 1.")
        )
    return sheet
