"""/status: giving, removing, listing and recovering from statuses."""

import re
from dataclasses import replace

from bot import roster
from bot.consent import Consent
from bot.notices import announce
from bot.table import Table
from bot.ui.card import Reply, Show, Tone
from cogs.lanerunner.actions import cast, contests, rolling
from cogs.lanerunner.cards import status as cards
from cogs.lanerunner.records import SHEET, Character, Stake, StatusRequest
from rules.errors import Refusal
from rules.lanerunner import conditions
from rules.lanerunner.harm import find_location
from rules.lanerunner.notation import Test
from rules.lanerunner.status import DURATION_LIMIT, RULES, Name, Status
from rules.lanerunner.terms import Attribute, DamageType
from rules.text import clean_name, fold, listing, whole_number


async def _resist(table: Table, character: Character, test: Test, stake: Stake) -> Show:
    roll = replace(rolling.blank(table, character, test), stake=stake)
    return Show(await rolling.begin(table, roll))


async def _give(table: Table, character: Character, status: Status) -> list[Show]:
    if status.name is Name.STUNNED:
        stake = Stake("stun", character.key, character.name, status)
        table.log(f"{character.name}: {stake}", character)
        return [await _resist(table, character, conditions.stun_test(status), stake)]
    panic = conditions.panic_check(character.value, status)
    first, *lines = await cast.apply(table, character, conditions.gain(character.value, status))
    if status.name is Name.IMPAIRED:
        first, lines = status.label, [first, *lines]
    elif status.name is not Name.FEAR:
        lines.append(cards.effect(status))
    tone: Tone = "good" if status.name is Name.INSPIRED else "bad"
    title = first.rstrip(".")
    shows = [await announce(table, title, lines, character, heading=character.name, tone=tone)]
    if panic:
        stake = Stake("panic", character.key, character.name, status)
        shows.append(await _resist(table, character, panic, stake))
    return shows


STATUSES = Consent("lanerunner.status", SHEET, StatusRequest, _give)


async def add(
    table: Table,
    name: Name,
    level: int | None,
    who: str | None,
    attribute: Attribute | None,
    damage: DamageType | None,
    location: str | None,
    duration: str | None,
) -> Reply:
    character = await roster.find(table, SHEET, who, "any")
    rule = RULES[name]
    unwanted = {
        "level": level not in (None, 1) and not rule.levels,
        "type or location": (damage or location) and name is not Name.AFFLICTED,
        "duration": duration and name is not Name.STUNNED,
    }
    if extra := [option for option, given in unwanted.items() if given]:
        raise Refusal(f"{name.title()} has no {extra[0]}. Leave that option out.")
    # Until they are asked for, the level and the Attribute hold stand-ins.
    asked_level = level if level is not None else rule.usual_level
    status = Status(
        name,
        1 if asked_level is None else asked_level,
        attribute or (Attribute.BODY if rule.on_attribute else None),
        (damage or DamageType.PHYSICAL) if name is Name.AFFLICTED else None,
        find_location(character.value, location, veiled=not table.sees(character))
        if name is Name.AFFLICTED
        else "",
    )
    status = _lasting(status, duration) if duration else status
    if rule.on_attribute and attribute is None:
        return cards.ask_attribute(character, status)
    if rule.levels and asked_level is None:
        return cards.ask_level(character, status)
    return await _inflict(table, character, status)


def _lasting(status: Status, duration: str) -> Status:
    words = clean_name(duration, "A duration", DURATION_LIMIT)
    if counted := re.fullmatch(r"([+-]?[0-9]+) ?(?:r|rounds?)?", fold(words)):
        rounds = whole_number("A duration", counted[1])
        return replace(status, rounds=rounds, left=rounds)
    return replace(status, duration=words)


async def _inflict(table: Table, character: Character, status: Status) -> Reply:
    if status.name is Name.INSPIRED:
        return await _give(table, character, status)
    return await STATUSES.inflict(table, character, status, status.label)


async def _patient(table: Table, key: str) -> Character:
    character = await table.get(SHEET, key)
    if character is None:
        raise Refusal("That character has been deleted.")
    return character


async def complete(table: Table, key: str, name: str, answer: str, *detail: str) -> Reply:
    """The answer to a question about a level or an Attribute. See `cards.ask_level`."""
    character, which, text = await _patient(table, key), Name(name), ":".join(detail)
    if RULES[which].on_attribute:
        status = Status(which, int(text), Attribute(answer))
    elif which is Name.AFFLICTED:
        status = Status(which, int(answer), None, DamageType(detail[0]), ":".join(detail[1:]))
    else:
        status = Status(which, int(answer))
        status = _lasting(status, text) if text else status
    return await _inflict(table, character, status)


def _having(character: Character, name: Name | None, attribute: Attribute | None) -> list[Status]:
    statuses = character.value.statuses
    found = [s for s in statuses if name in (None, s.name) and attribute in (None, s.attribute)]
    if not found:
        has = f"has {listing(s.label for s in statuses)}" if statuses else "has no status"
        wanted = f", and not that {name.title()}" if name and statuses else ""
        raise Refusal(f"{character.name} {has}{wanted}.")
    return found


def _tagged(character: Character, tag: str) -> Status:
    for status in character.value.statuses:
        if cards.tag(status) == tag:
            return status
    raise Refusal(f"That status of {character.name}'s has changed. Run the command again.")


async def remove(table: Table, name: Name, who: str | None, attribute: Attribute | None) -> Reply:
    character = await roster.find(table, SHEET, who)
    found = _having(character, name, attribute)
    if len(found) > 1:
        return cards.ask_which(character, found)
    return await remove_tagged(table, character, cards.tag(found[0]))


async def remove_tagged(table: Table, character: Character, tag: str) -> Reply:
    table.require_control(character)
    status = _tagged(character, tag)
    await table.put(character, character.value.without(status.identity))
    title = f"{status.label} ends"
    return await announce(table, title, (), character, heading=character.name, tone="good")


async def show(table: Table, who: str | None) -> Reply:
    return cards.listed(await roster.find(table, SHEET, who, "any"))


async def recover(table: Table, name: Name | None, who: str | None, helper: str | None) -> Reply:
    patient = await roster.find(table, SHEET, who, "any")
    helping = await roster.find(table, SHEET, helper) if helper else None
    return cards.recoveries(patient, _having(patient, name, None), helping)


async def recover_from_sheet(table: Table, patient: Character) -> Reply:
    return cards.recoveries(patient, _having(patient, None, None), None)


def _require_say(table: Table, patient: Character, status: Status) -> None:
    """Of the ways out that need no check, anyone may free a PC or give them air."""
    helps = status.name is Name.RESTRAINED or (
        status.name is Name.SUFFOCATION and not status.breathing
    )
    if not helps or roster.is_npc(patient):
        table.require_control(patient)


async def attempt(table: Table, key: str, helper_key: str, choice: str) -> Reply:
    patient = await _patient(table, key)
    tag, *way = choice.split("/")
    status = _tagged(patient, tag)
    if not way:
        _require_say(table, patient, status)
        outcome = conditions.relieve(patient.value, status)
        await table.put(patient, outcome.sheet)
        title = cards.way_out(status)
        return await announce(table, title, outcome.lines(), patient, heading=patient.name)
    recovery = status.recoveries[int(way[0])]
    test = conditions.recovery_test(status, recovery)
    stake = Stake("recovery", patient.key, patient.name, status, recovery)
    if test.collective or "together" in way:
        table.log(str(stake), patient)
        return await contests.open_collective(table, test, stake=stake)
    helper = await table.get(SHEET, helper_key)
    if helper is None or not table.controls(helper):
        helper = await roster.active(table, SHEET)
    if helper is None:
        raise Refusal(
            "A recovery is rolled from a sheet. Make one with /character create or, as a GM, "
            "name who helps in the helper option of /status recover."
        )
    cast.require_awake(table, helper)
    table.log(f"{helper.name}: {stake}", patient, helper)
    return await _resist(table, helper, test, stake)
