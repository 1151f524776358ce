"""Gives, removes and lists statuses, for /status and for attacks."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot import roster
from bot.consent import Blows, Consent
from bot.render import reports
from bot.render.notices import Notice, announce
from bot.scenes import short_ids
from bot.scenes.verbs import Condition
from bot.store.records import Record, Ref
from bot.table import Table
from bot.ui.card import Reply, Show, Tone
from cogs.lanerunner import routes
from cogs.lanerunner.actions import harm
from cogs.lanerunner.actions.check_lifecycle import finish_unattended, new_roll, start_roll
from cogs.lanerunner.cards.harm_report import CharacterResult, build_notice
from cogs.lanerunner.cards.status import (
    ask_level,
    ask_status_attribute,
    ask_which_ends,
    describe_effect,
    draw_status_list,
    status_tag,
)
from cogs.lanerunner.records import REPORT, SHEET, Character, Roll, Stake, StatusRequest
from rules.errors import Refusal, Settled
from rules.lanerunner import status_changes
from rules.lanerunner.events import StatusesEnded, StatusKept, StatusSet
from rules.lanerunner.notation import Test
from rules.lanerunner.sheet import Sheet
from rules.lanerunner.status import DURATION_LIMIT, RULES, Name, Status, list_labels
from rules.lanerunner.terms import Attribute, DamageType
from rules.lanerunner.vocabulary import VOCABULARY
from rules.text import clean_name, fold, labelled, listing, say, whole_number


async def give_status(
    table: Table, character: Character, status: Status, home: Ref | None = None
) -> tuple[CharacterResult | None, Record[Roll] | None]:
    """Gives a status, and returns what changed and any Stun test or Panic Check that it rolled.

    With a `home`, that roll is shown on that record's card.
    """
    if status.name is Name.STUNNED:
        stake = Stake("stun", character.key, character.name, status, since=table.seq)
        table.log(labelled(character.name, stake), character)
        return None, await _roll_to_resist(
            table, character, status_changes.stun_test(status), stake, home
        )
    panic = status_changes.panic_check(character.value, status)
    outcome = status_changes.gain_status(character.value, status)
    lines = await harm.apply_outcome(table, character, outcome)
    if status.name is Name.IMPAIRED:
        result = CharacterResult(
            character.name, (outcome.sheet.status(status.identity) or status).label, lines
        )
    else:
        gained = outcome.events[0]
        assert isinstance(gained, StatusSet | StatusKept)
        result = CharacterResult(character.name, gained.title, lines[1:])
    if panic is None:
        return result, None
    stake = Stake("panic", character.key, character.name, status, since=table.seq)
    return result, await _roll_to_resist(table, character, panic, stake, home)


async def _roll_to_resist(
    table: Table, character: Character, test: Test, stake: Stake, home: Ref | None
) -> Record[Roll]:
    roll = new_roll(table, character, test)
    roll = replace(roll, stake=stake, home=home, unattended=roll.npc and home is not None)
    record = await start_roll(table, roll)
    return await finish_unattended(table, record, 1) if roll.unattended else record


def _tone(status: Status) -> Tone:
    return "good" if status.name is Name.INSPIRED else "bad"


async def _give_to_one(table: Table, character: Character, status: Status) -> list[Show]:
    """Gives one character a status, explains it, and posts any test on a card of its own."""
    result, test = await give_status(table, character, status)
    shows = []
    if result:
        now = (await roster.require(table, SHEET, character.key)).value.status(
            status.identity
        ) or status
        plain_enough = status.name in (Name.IMPAIRED, Name.FEAR)
        lines = result.lines if plain_enough else (*result.lines, describe_effect(now))
        shows.append(
            await announce(
                table, result.title, lines, character, heading=result.name, tone=_tone(status)
            )
        )
    return [*shows, Show(test)] if test else shows


async def _give_to_all(table: Table, blows: Blows[Sheet, Status]) -> list[Show]:
    """Gives characters a status. Several share one card, with their tests on it."""
    if not blows[1:]:
        return await _give_to_one(table, *blows[0])
    characters, status = [character for character, _ in blows], blows[0][1]
    key, lines, tests = table.new_key(), [], []
    table.log(labelled(status.label, listing(character.name for character in characters)))
    for character in characters:
        result, test = await give_status(table, character, status, home=(REPORT.name, key))
        lines += [result.text] if result else []
        tests += [test.key] if test else []
    notice = Notice(status.label, tuple(lines), tone=_tone(status))
    return [await reports.post(table, REPORT, notice, *characters, offers=tests, key=key)]


STATUSES = Consent("lanerunner.status", SHEET, StatusRequest, together=_give_to_all)


async def add_status(table: Table, characters: Sequence[Character], given: Condition) -> Reply:
    name = Name(given.status)
    rule, afflicted = RULES[name], name is Name.AFFLICTED
    if given.level not in (None, 1) and not rule.levels:
        raise Refusal("{status} has no level. Leave that option out.", status=name)
    if (given.type or given.location) and not afflicted:
        raise Refusal("{status} has no type or location. Leave that option out.", status=name)
    if given.duration and name is not Name.STUNNED:
        raise Refusal("{status} has no duration. Leave that option out.", status=name)
    places = [harm.find_hit_location(table, character, given.location) for character in characters]
    # Until they are asked for, the level and the Attribute hold placeholders.
    level = rule.usual_level if given.level is None else given.level
    stand_in = Attribute.BODY if rule.on_attribute else None
    status = Status(
        name,
        1 if level is None else level,
        Attribute(given.attribute) if given.attribute else stand_in,
        DamageType(given.type or DamageType.PHYSICAL) if afflicted else None,
        places[0] if afflicted else "",
    )
    status = _with_duration(status, given.duration) if given.duration else status
    if rule.on_attribute and not given.attribute:
        return ask_status_attribute(characters, status)
    if rule.levels and level is None:
        return ask_level(characters, status)
    return await _inflict_status(table, characters, status)


def _with_duration(status: Status, duration: str) -> Status:
    words = clean_name(duration, say("A duration"), DURATION_LIMIT)
    if counted := re.fullmatch(r"([+-]?[0-9]+) ?(?:r|rounds?)?", fold(VOCABULARY.english(words))):
        rounds = whole_number(say("A duration"), counted[1])
        return replace(status, rounds=rounds, left=rounds)
    return replace(status, duration=words)


async def _inflict_status(table: Table, characters: Sequence[Character], status: Status) -> Reply:
    blows = [(character, status) for character in characters]
    if status.name is Name.INSPIRED:
        return await _give_to_all(table, blows)
    return await STATUSES.inflict_all(table, blows, status.label)


@routes.COMPLETE_STATUS.handler
async def complete_status(
    table: Table, who: tuple[str, ...], name: Name, answer: str, detail: str = ""
) -> Reply:
    """Gives a status once its level or Attribute is picked. `ask_level` explains `detail`."""
    characters = (
        await short_ids.resolve(table, who)
        if who[1:]
        else [await roster.require(table, SHEET, *who)]
    )
    if RULES[name].on_attribute:
        status = Status(name, int(detail), Attribute(answer))
    elif name is Name.AFFLICTED:
        damage_type, _, location = detail.partition(":")
        status = Status(name, int(answer), None, DamageType(damage_type), location)
    else:
        status = Status(name, int(answer))
        status = _with_duration(status, detail) if detail else status
    return await _inflict_status(table, characters, status)


def _matching_statuses(
    character: Character, name: Name | None, attribute: Attribute | None
) -> list[Status]:
    statuses = character.value.statuses
    return [s for s in statuses if name in (None, s.name) and attribute in (None, s.attribute)]


def find_statuses(
    character: Character, name: Name | None, attribute: Attribute | None
) -> list[Status]:
    if not (found := _matching_statuses(character, name, attribute)):
        raise _lack_of(character, name)
    return found


def _lack_of(character: Character, wanted: Name | None) -> Refusal:
    name, statuses = character.name, list_labels(character.value.statuses)
    if not statuses:
        return Refusal("{name} has no status.", name=name)
    if wanted is None:
        return Refusal("{name} has {statuses}.", name=name, statuses=statuses)
    return Refusal(
        "{name} has {statuses}, and not that {wanted}.", name=name, statuses=statuses, wanted=wanted
    )


def find_by_tag(character: Character, tag: str) -> Status:
    for status in character.value.statuses:
        if status_tag(status) == tag:
            return status
    raise Settled(
        "That status of {name}'s has changed. Run the command again.", name=character.name
    )


async def remove_status(table: Table, characters: Sequence[Character], given: Condition) -> Reply:
    """Removes a status. One character with several matches is asked which; a group loses all."""
    name, attribute = Name(given.status), Attribute(given.attribute) if given.attribute else None
    if len(characters) == 1 and (found := find_statuses(characters[0], name, attribute))[1:]:
        return ask_which_ends(characters[0], found)
    losing = [(c, found) for c in characters if (found := _matching_statuses(c, name, attribute))]
    if not losing:
        raise Refusal("None of them has {status}.", status=name)
    return await _end_statuses(table, losing)


async def _end_statuses(
    table: Table, losing: Sequence[tuple[Character, Sequence[Status]]]
) -> Reply:
    parts = []
    for character, statuses in losing:
        left = tuple(status for status in character.value.statuses if status not in statuses)
        await table.put(character, replace(character.value, statuses=left))
        parts.append(CharacterResult(character.name, StatusesEnded(tuple(statuses)).title))
    result = build_notice(parts, say("Statuses end"), "good", named=False)
    return await reports.post(table, REPORT, result, *(character for character, _ in losing))


@routes.REMOVE_STATUS.handler
async def remove_by_tag(table: Table, character: Character, tag: str) -> Reply:
    return await _end_statuses(table, [(character, [find_by_tag(character, tag)])])


async def list_statuses(_table: Table, character: Character) -> Reply:
    return draw_status_list(character)
