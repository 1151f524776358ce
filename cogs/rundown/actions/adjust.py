"""A GM's Adjust: changing the advantage of a roll that has been made, and redoing its result."""

from dataclasses import replace
from functools import partial
from typing import Any

from bot.scenes.record import ended_since
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Option, Reply
from bot.ui.markup import buttons_or_menu, private_card
from cogs.rundown import routes
from cogs.rundown.actions.attacks_and_opposed import advance_contest
from cogs.rundown.cards.attack_or_opposed import OPPOSITION
from cogs.rundown.records import CALL, CONTEST, SHEET, Call, Character, Contest, Opponent, SkillRoll
from cogs.rundown.wording import EDGE_NAMES
from rules.errors import Refusal, Settled
from rules.rundown.dice import Roll, set_edge
from rules.rundown.events import CriticalInjury
from rules.rundown.sheet import Reserve, pay_for_push, refund_push
from rules.text import Text, labelled, say, successes

# As a place: the roll of whoever began it.
_ACTIVE = -1


def _rolls_on(record: Record[Any]) -> dict[int, tuple[Text, Roll]]:
    """Returns the rolls on a card that can be adjusted, each with whose it is, by place."""
    value = record.value
    if record.kind is CALL:
        rolled = ((at, each.rolled) for at, each in enumerate(value.places))
        found = {at: (each.who, each.roll) for at, each in rolled if each}
    elif record.kind is CONTEST:
        found = {_ACTIVE: (value.active.who, value.active.roll)}
        found |= {at: (o.name or OPPOSITION, o.roll) for at, o in enumerate(value.places) if o.roll}
    else:
        found = {_ACTIVE: (value.who, value.roll)}
    return {at: (who, roll) for at, (who, roll) in found.items() if roll.pair}


@routes.ASK_ADJUST.handler
async def _ask_adjust(_table: Table, record: Record[Any]) -> Reply:
    if not (rolls := _rolls_on(record)):
        raise Settled("There is nothing left to adjust here.")
    link = partial(routes.ADJUST, record)
    options = [
        Option(labelled(who if len(rolls) > 1 else "", name), link(at, edge))
        for at, (who, roll) in rolls.items()
        for edge, name in EDGE_NAMES.items()
        if edge != roll.edge
    ]
    said = say("What should the roll have had? Its faces stay, and its result is redone.")
    return private_card(said, buttons_or_menu(say("Pick one"), options))


@routes.ADJUST.handler
async def _adjust(table: Table, record: Record[Any], at: int, edge: int) -> None:
    if at not in (rolls := _rolls_on(record)) or rolls[at][1].edge == edge:
        raise Settled("That roll has that already.")
    table.log(say("A GM sets {who}'s roll to: {edge}", who=rolls[at][0], edge=EDGE_NAMES[edge]))
    if record.kind is CONTEST:
        await _adjust_contest(table, record, at, edge)
    elif record.kind is CALL:
        call: Call = record.value
        rolled = call.places[at].rolled
        assert rolled
        place = replace(call.places[at], rolled=await _adjust_roll(table, rolled, edge))
        await table.put(record, call.with_place(at, place))
    else:
        await table.put(record, await _adjust_roll(table, record.value, edge))


async def _adjust_roll(table: Table, rolled: SkillRoll, edge: int) -> SkillRoll:
    """Changes a roll's dice. If it was pushed, a 1 that comes or goes is paid for or refunded."""
    character, after = await table.get(SHEET, rolled.character), set_edge(rolled.roll, edge, table)
    settle = pay_for_push if after.cost >= rolled.roll.cost else refund_push
    paid = settle(
        character.value if character else None, rolled.roll, after, replicant=rolled.replicant
    )
    if character and paid.sheet:
        await table.put(character, paid.sheet)
    table.log(labelled(after, successes(after.successes)), character)
    table.summary += paid.lines()
    return replace(rolled, roll=after, costs=rolled.costs + paid.lines())


async def _adjust_contest(table: Table, record: Record[Contest], at: int, edge: int) -> None:
    contest = record.value
    if contest.attack and await ended_since(table, record.channel, record.action):
        raise Refusal("That attack's scene has ended, so it stands. Use /character set instead.")
    # Taking a hit back can be refused, so it comes before any new die.
    for n, opponent in enumerate(contest.places):
        if at in (_ACTIVE, n) and opponent.state == "answered":
            contest = contest.with_place(n, await _reopen(table, opponent))
    if at == _ACTIVE:
        contest = replace(contest, active=await _adjust_roll(table, contest.active, edge))
    else:
        opponent = contest.places[at]
        assert opponent.roll
        contest = contest.with_place(
            at, replace(opponent, roll=set_edge(opponent.roll, edge, table))
        )
    await advance_contest(table, record, contest)


async def _reopen(table: Table, opponent: Opponent) -> Opponent:
    """Gives back what an attack took. Whoever never had to answer it is asked now."""
    target, landed = await table.get(SHEET, opponent.character), opponent.landed
    if target and landed and landed.injury:
        target = await _take_back_injury(table, target, landed.injury)
    if target and landed and landed.before != landed.after:
        if target.value.pool(Reserve.HEALTH).current != landed.after:
            raise Refusal(
                "This attack's result cannot be taken back, because {name}'s Health has changed "
                "since. Undo that first, or use /character set.",
                name=target.name,
            )
        await table.put(target, target.value.plus(Reserve.HEALTH, landed.before - landed.after))
        table.log(
            say("Taken back: {what}", what=say("the hit on {name}", name=target.name)), target
        )
    answered = landed or opponent.roll
    # Its faces are kept, but what it took is no longer owed.
    landed = landed and replace(landed, after=landed.before, injury=None)
    return replace(opponent, state="ready" if answered else "waiting", lines=(), landed=landed)


async def _take_back_injury(table: Table, target: Character, injury: CriticalInjury) -> Character:
    unnamed = list(target.value.unnamed)
    if injury not in unnamed:
        raise Refusal(
            "This attack's result cannot be taken back, because {name}'s critical injury has been "
            "named. Undo that first, or use /character set.",
            name=target.name,
        )
    unnamed.remove(injury)
    return await table.put(target, replace(target.value, unnamed=tuple(unnamed)))
