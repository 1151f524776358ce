"""Saves: a character's own, one of two characters', and those that the Admin calls for."""

from collections.abc import Sequence
from dataclasses import replace

from bot import limits, roster
from bot.render.notices import Notice
from bot.scenes import gate, modifiers, verbs
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Reply, Show
from bot.ui.markup import private_card
from cogs.hardware import fight_state, routes
from cogs.hardware.actions import reports
from cogs.hardware.cards.call import HEADING
from cogs.hardware.cards.save import answer_line, make_notice
from cogs.hardware.records import (
    CALL,
    CALL_LIMIT,
    SAVE,
    SHEET,
    Call,
    Character,
    Offer,
    Report,
    RolledSave,
)
from rules.errors import Refusal, Settled, within
from rules.hardware import harm, save
from rules.hardware.attributes import SCORE_LIMIT, Attribute
from rules.hardware.effects import DIALS
from rules.hardware.events.harm import Saved
from rules.hardware.save import Difficulty
from rules.text import full_stop, labelled, say

# A character who might make a save, with its Attribute and difficulty.
Risk = tuple[Character, Attribute, Difficulty | None]


async def roll_save(
    table: Table,
    attribute: Attribute,
    difficulty: Difficulty | None,
    character: Character | None,
    score: int | None = None,
) -> RolledSave:
    """Rolls a save that someone chooses or is called to make, in their circumstances."""
    await gate.require(table, "roll", character)
    bearing = await modifiers.bearing_on(table, DIALS, character, "roll", table.take_picks())
    given = await bearing.spend(table)
    await fight_state.join_board(table, character)
    who, key = (character.name, character.key) if character else (table.actor.name, "")
    if score is not None:
        rolled = save.roll(within(say("A score"), score, 0, SCORE_LIMIT), table, difficulty, given)
        return RolledSave(who, attribute, rolled, key)
    if character is None:
        raise Refusal("With no sheet, give a score. Or roll one up with /character create.")
    (saved,) = harm.make_save(character.value, attribute, table, difficulty, given).of(Saved)
    snaps = harm.would_snap(character.value, attribute)
    return RolledSave(who, attribute, saved.save, key, roster.is_npc(character), snaps)


async def make_save(
    table: Table,
    attribute: Attribute,
    difficulty: Difficulty | None,
    score: int | None,
    name: str | None,
    other: str | None,
    note: str | None,
) -> Reply:
    """Answers /save: a single save or, with `other`, the choice of who saves."""
    if other:
        if score is not None:
            raise Refusal("Two characters are compared by their sheets, so leave out the score.")
        pair = [await roster.find(table, SHEET, each, "known") for each in (name, other)]
        return await offer_most_at_risk(
            table, [(each, attribute, difficulty) for each in pair], note
        )
    character = None
    if name or score is None:
        character = await roster.find_or_active(table, SHEET, name)
    return await post_save(table, character, attribute, difficulty, score, note)


async def post_save(
    table: Table,
    character: Character | None,
    attribute: Attribute,
    difficulty: Difficulty | None,
    score: int | None = None,
    note: str | None = None,
) -> Show:
    said = table.note(note)
    made = replace(await roll_save(table, attribute, difficulty, character, score), note=said)
    make_notice(made).log(table, character)
    return Show(await table.add(SAVE, made))


@routes.SAVE.handler
async def _save_from_sheet(table: Table, character: Character, choice: str) -> Reply:
    return await post_save(table, character, *save.read(choice))


def _score(risk: Risk) -> int:
    return risk[0].value.scores[risk[1]].current


async def offer_most_at_risk(table: Table, risks: list[Risk], note: str | None) -> Reply:
    """Compares two characters, and offers the save to each, the one most at risk first."""
    pair, notes = [character for character, *_ in risks], tuple(filter(None, [table.note(note)]))
    await gate.require(table, "roll", *pair)
    if pair[0].key == pair[1].key:
        raise Refusal("Name two different characters.")
    lower, higher = sorted(risks, key=_score)
    equal = _score(lower) == _score(higher)
    title = (
        say("Both are equally at risk")
        if equal
        else say("{who} is most at risk", who=lower[0].name)
    )
    rule = (
        say("Only one saves, usually the one with less {attribute}", attribute=lower[1])
        if lower[1] is higher[1]
        else say("Only one saves, usually the one with the lower score")
    )
    compared = say(
        "{rule} ({low} against {high}).", rule=rule, low=_score(lower), high=_score(higher)
    )
    notice = Notice(title, (compared, *notes), tone="waiting")
    # Even the order of the two would hint at an NPC's score.
    if secret := any(map(roster.is_npc, pair)):
        notice = replace(
            notice, title=say("The Admin picks who saves"), lines=(full_stop(rule), *notes)
        )
    offers = [
        Offer("save", c.key, on, how) for c, on, how in (risks if secret else (lower, higher))
    ]
    posted = await reports.post(table, notice, *pair, offers=offers)
    return [posted, private_card([full_stop(title), compared])] if secret and table.gm else posted


async def _find_saver(table: Table, key: str) -> Character:
    """Returns the character with that key or, with no key, that of whoever pressed."""
    return await (roster.require(table, SHEET, key) if key else roster.find(table, SHEET, None))


async def take_offered_save(table: Table, record: Record[Report], offer: Offer) -> None:
    assert offer.attribute
    character = await _find_saver(table, offer.subject)
    score = _score((character, offer.attribute, None))
    for rival in record.value.offers:
        other = await table.get(SHEET, rival.subject) if rival.subject != offer.subject else None
        if roster.is_npc(other):
            table.require_gm(say("Only the Admin can pick who saves against an NPC."))
        elif other and rival.attribute and _score((other, rival.attribute, None)) < score:
            table.require_gm(say("Only the Admin can have the one less at risk save."))
    table.follow(record)
    made = await roll_save(table, offer.attribute, offer.difficulty, character)
    notice = make_notice(made)
    lines, kept = (full_stop(notice.heading), *notice.lines), replace(offer, closed=True, made=made)
    await reports.extend(
        table,
        record,
        lines,
        character,
        taken=offer,
        offers=[kept],
        title=notice.title,
        tone=notice.tone,
    )


async def call_for_save(table: Table, who: Sequence[Character], asked: verbs.Call) -> Reply:
    verbs.refuse_unused("Hardware", successes=asked.successes)
    test, note = save.read(asked.test), table.note(asked.note)
    within(say("The number called"), len(who), 0, CALL_LIMIT)
    who = await gate.keep_able(table, "roll", who)
    table.log(labelled(HEADING, save.format_name(*test)), *who)
    table.summary += filter(None, [note])
    return Show(await table.add(CALL, Call(*test, tuple(c.key for c in who), note)))


@routes.ANSWER.handler
async def _answer_call(table: Table, record: Record[Call], key: str) -> None:
    called, character = record.value, await _find_saver(table, key)
    if character.key in called.answers:
        raise Settled("{who} has made that save already.", who=character.name)
    within(say("The number who answer one call"), len(called.answers) + 1, 1, CALL_LIMIT)
    if not called.called:
        theirs = [
            c for c in await roster.get_many(table, SHEET, called.answers) if table.controls(c)
        ]
        limits.require_share(table, len(theirs) + 1, CALL_LIMIT, say("saves in a call"))
    made = await roll_save(table, called.attribute, called.difficulty, character)
    table.log(said := answer_line(made), character)
    answers, saves = called.answers | {character.key: said}, called.saves | {character.key: made}
    await table.put(record, replace(called, answers=answers, saves=saves))
