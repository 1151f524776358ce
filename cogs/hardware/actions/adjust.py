"""The Admin's Adjust: changing a save's difficulty, or an attack's Edge, after it is rolled."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from bot import roster
from bot.store import undo
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Option, Posts, Reply
from bot.ui.layout import MAX_OPTIONS
from bot.ui.markup import buttons_or_menu, private_card
from cogs.hardware import fight_state, routes
from cogs.hardware.actions import reports, turns
from cogs.hardware.cards.save import answer_line, make_notice
from cogs.hardware.records import CALL, FIGHT, REPORT, SAVE, SHEET, TURN, RolledSave, Turn
from rules.errors import Refusal, Settled
from rules.hardware import save
from rules.text import Text, full_stop, labelled, say

_DIFFICULTIES = {1: say("Easy"), 0: say("Neither"), -1: say("Hard")}
_EDGES = {1: say("One more Edge, and not Impaired"), 0: say("Neither"), -1: say("Impaired")}
_TOO_LATE = say("Play has moved on since that was rolled, so it stands. /undo can take it back.")


def _saves_on(record: Record[Any]) -> dict[str, RolledSave]:
    """Returns the saves on a card, by their makers' keys."""
    if record.kind is SAVE:
        found = [record.value]
    elif record.kind is CALL:
        found = list(record.value.saves.values())
    else:
        found = [offer.made for offer in record.value.offers if offer.made]
    return {each.character: each for each in found if each.save.faces}


async def _list_choices(
    table: Table, record: Record[Any]
) -> dict[str, tuple[Text, Mapping[int, Text]]]:
    """Returns whose each roll on a card is, and what it could be changed to."""
    if record.kind is not TURN:
        return {
            key: (made.who, {n: text for n, text in _DIFFICULTIES.items() if n != made.save.ease})
            for key, made in _saves_on(record).items()
        }
    attacks = ((at, deed) for at, deed in enumerate(record.value.declared) if deed.attack)
    return {
        str(at): (by.name, _EDGES)
        for at, deed in attacks
        for by in await roster.get_many(table, SHEET, [deed.by])
    }


@routes.ASK_ADJUST.handler
async def _ask_adjust(table: Table, record: Record[Any]) -> Reply:
    choices, link = await _list_choices(table, record), partial(routes.ADJUST, record)
    options = [
        Option(labelled(who if len(choices) > 1 else "", text), link(which, n))
        for which, (who, settings) in choices.items()
        for n, text in settings.items()
    ]
    if not options:
        raise Settled("There is nothing left to adjust here.")
    said = (
        say("What should the attack have had? Only a die that changes is rolled again.")
        if record.kind is TURN
        else say("What should the save have been? Its faces stay.")
    )
    return private_card(said, buttons_or_menu(say("Pick one"), options[: 4 * MAX_OPTIONS]))


@routes.ADJUST.handler
async def _adjust(table: Table, record: Record[Any], which: str, n: int) -> Reply:
    who, settings = (await _list_choices(table, record)).get(which, ("", {}))
    if n not in settings:
        raise Settled("That roll has that already.")
    table.log(say("The Admin sets {who}'s roll to: {setting}", who=who, setting=settings[n]))
    if record.kind is TURN:
        return await _adjust_attack(table, record, int(which), n)
    was = _saves_on(record)[which]
    made = replace(was, save=save.adjust(was.save, n, table))
    notice, character = make_notice(made), await table.get(SHEET, made.character)
    if record.kind is REPORT:
        offers = tuple(replace(o, made=made) if o.made == was else o for o in record.value.offers)
        record = await table.put(record, replace(record.value, offers=offers))
        lines = (full_stop(notice.heading), *notice.lines)
        await reports.extend(table, record, lines, character, title=notice.title, tone=notice.tone)
        return None
    notice.log(table, character)
    if record.kind is CALL:
        answers, saves = record.value.answers | {which: answer_line(made)}, record.value.saves
        await table.put(record, replace(record.value, answers=answers, saves=saves | {which: made}))
    else:
        await table.put(record, made)
    return None


async def _adjust_attack(table: Table, record: Record[Turn], at: int, n: int) -> Posts:
    """Takes a rolled turn back, changes one attack in it, and rolls it with the same faces."""
    turn = record.value
    if not turn.rolled_at or await fight_state.has_moved_on(table, record):
        raise Refusal(_TOO_LATE)
    try:
        rewound = await undo.rewind(table, turn.rolled_at, table.registry.kinds, SAVE.name)
    except undo.Changed:
        raise Refusal(_TOO_LATE) from None
    if any(kind == TURN.name and key != record.key for kind, key in rewound):
        raise Refusal("That was rolled along with another attack. /undo can take both back.")
    deed = turn.declared[at]
    assert deed.attack
    declared = list(turn.declared)
    declared[at] = replace(deed, attack=deed.attack.adjusted(n))
    record = await table.save(replace(record, value=replace(turn, declared=tuple(declared))))
    # The step that rolled it may also have opened it.
    if turn.round and (fight := await table.get(FIGHT, str(record.channel))):
        await table.put(fight, replace(fight.value, turn=record.key, last=""))
    return await turns.resolve_turn(table, record)
