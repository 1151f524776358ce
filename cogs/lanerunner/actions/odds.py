"""/odds and Advice. The sums run in a thread, so that the bot never waits on them."""

import asyncio
from dataclasses import replace

from bot import roster
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Reply
from cogs.lanerunner.actions import cast, contests, rolling
from cogs.lanerunner.cards import contest as contest_cards
from cogs.lanerunner.cards import odds as cards
from cogs.lanerunner.cards.odds import Roller
from cogs.lanerunner.records import CONTEST, SHEET, Character, Roll
from rules.errors import Refusal, within
from rules.lanerunner.check import Circumstances, prepare
from rules.lanerunner.notation import Test, parse
from rules.lanerunner.odds import advise, odds_of
from rules.lanerunner.terms import Attribute

PARTY_LIMIT = 12


def _roller(character: Character | None, test: Test, rerolls: int, *, contested: bool) -> Roller:
    """With no Attribute named, the one with the most dice that suffers least."""
    sheet = character.value if character else None
    tests = [test] if test.has_approach else [replace(test, attribute=a) for a in Attribute]
    setups = [prepare(each, sheet, Circumstances(rerolls)) for each in tests]
    tokens = sheet.tokens if sheet else 0
    priced = [(setup, odds_of(setup, tokens, contested=contested)) for setup in setups]
    setup, odds = max(
        priced, key=lambda pair: cards.mean(pair[1]) if contested else pair[1].passing
    )
    others = () if test.has_approach else tuple(priced)
    return Roller(character.name if character else "", setup, tokens, odds, others)


async def odds(
    table: Table,
    text: str,
    rerolls: int,
    name: str | None,
    against: str | None,
    opponent: str | None,
    who: str | None,
) -> Reply:
    test = parse(text)
    if against or opponent:
        if who:
            raise Refusal("A check is opposed or collective. Give against and opponent, or who.")
        test, other = contests.opposing_tests(text, against)
        character = await cast.roller(table, test, name)
        rival = await roster.find(table, SHEET, opponent, "visible") if opponent else None
        return await asyncio.to_thread(
            lambda: cards.opposed(
                _roller(character, test, rerolls, contested=True),
                _roller(rival, other, 0, contested=True),
            )
        )
    if test.collective or who:
        party = await _party(table, test, name, who)
        within("The number of characters", len(party), 1, PARTY_LIMIT)
        return await asyncio.to_thread(
            lambda: cards.collective(
                test, [_roller(c, test, rerolls, contested=True) for c in party]
            )
        )
    if name:
        character = await roster.find(table, SHEET, name, "visible")
    else:
        character = await cast.roller(table, test, None)
    return await asyncio.to_thread(
        lambda: cards.single(_roller(character, test, rerolls, contested=False))
    )


async def _party(
    table: Table, test: Test, name: str | None, who: str | None
) -> list[Character | None]:
    """Those named; else the PCs in this scene; else whoever asks. `who` can also be a count."""
    if who and who.strip().isdecimal() and test.self_contained and len(who) < 9:
        return [None] * within("The number of characters", int(who), 1, PARTY_LIMIT)
    if who or name:
        return [*await cast.party(table, ", ".join(filter(None, (name, who))))]
    present = [c for c in await cast.cast_of(table, table.actor.channel) if c.owner]
    if present and not test.self_contained:
        return [*present]
    return [await cast.roller(table, test, None)]


async def advice(table: Table, record: Record[Roll]) -> Reply:
    await rolling.require_player(table, record)
    roll = record.value
    if roll.check is None or roll.final:
        raise Refusal("That roll is final, so there is nothing left to decide.")
    needed, goal = await _goal(table, record)
    rerolls = roll.check.chances_left(await rolling.tokens(table, roll))
    advised = await asyncio.to_thread(advise, roll.check, needed, rerolls)
    return cards.advice(roll.check, advised, needed, goal, rerolls)


async def _goal(table: Table, record: Record[Roll]) -> tuple[int, str]:
    """The successes that this roll needs as things stand, and what they achieve."""
    roll = record.value
    contest = await table.get(CONTEST, roll.contest)
    if contest is None or roll.part == "alone":
        return roll.test.needed or 1, "pass"
    rolls = await contest_cards.rolls_of(table, contest.value)
    others = contest_cards.total([other for other in rolls if other and other.key != record.key])
    if roll.part == "contributor":
        return max(0, (roll.test.needed or 1) - others), "complete the check"
    return (others + 1, "win") if roll.part == "active" else (others, "hold them off")
