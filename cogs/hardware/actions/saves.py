"""Saves: a character's own, one of two characters', and those that the Admin calls for."""

from collections.abc import Sequence
from dataclasses import replace

from bot import limits, roster
from bot.render import notices
from bot.render.notices import Notice
from bot.scenes import gate, verbs
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Reply, Show, Tone
from bot.ui.markup import private_card
from bot.ui.pictures import Face
from cogs.hardware import fight_state, routes
from cogs.hardware.actions import reports
from cogs.hardware.cards.call import HEADING
from cogs.hardware.records import (
    CALL,
    CALL_LIMIT,
    SHEET,
    Call,
    Character,
    Offer,
    Report,
)
from rules.errors import Refusal, Settled, within
from rules.hardware import harm, save
from rules.hardware.attributes import SCORE_LIMIT, Attribute, score_text
from rules.hardware.events.harm import Saved, Snapped
from rules.hardware.save import Difficulty, Save
from rules.text import Argument, Text, full_stop, join, labelled, listing, percent, say

# A character who might make a save, with its Attribute and difficulty.
Risk = tuple[Character, Attribute, Difficulty | None]


def _save_faces(rolled: Save) -> tuple[Face, ...]:
    """Returns a save's dice for its card. A natural 1 always passes, and a 20 always fails."""
    faces = [Face(save.SIDES, number, "dropped") for number in rolled.faces]
    if faces:
        score = {1: 2, save.SIDES: -1}.get(rolled.kept, int(rolled.passed))
        faces[rolled.faces.index(rolled.kept)] = Face.scoring(save.SIDES, rolled.kept, score)
    return tuple(faces)


def _tell_dice(rolled: Save) -> list[Text]:
    """Returns a line on a save's dice, if they were two or a natural 1 or 20."""
    if rolled.faces[1:]:
        faces = listing(rolled.faces)
        return [say("The d20 rolls {faces}, and keeps {face}.", faces=faces, face=rolled.kept_text)]
    if rolled.faces and rolled.kept in (1, save.SIDES):
        return [say("The d20 rolls {face}.", face=rolled.kept_text)]
    return []


async def roll_save(
    table: Table,
    attribute: Attribute,
    difficulty: Difficulty | None,
    character: Character | None,
    score: int | None = None,
) -> tuple[Save, Notice]:
    """Rolls a save, and returns it with its notice.

    An NPC's notice omits the score and the chance even when hidden, since it may be revealed.
    """
    await gate.require(table, "roll", character)
    veiled = score is None and roster.is_npc(character)
    snapped: tuple[Text, ...] = ()
    if score is not None:
        rolled = save.roll(within(say("A score"), score, 0, SCORE_LIMIT), table, difficulty)
    elif character:
        outcome = harm.make_save(character.value, attribute, table, difficulty)
        rolled = outcome.of(Saved)[0].save
        snapped = tuple(event.text for event in outcome.of(Snapped))
    else:
        raise Refusal("With no sheet, give a score. Or roll one up with /character create.")
    result: Argument = rolled.kept if rolled.faces else say("no roll")
    lines = _tell_dice(rolled)
    if not veiled:
        result = say(
            "{face} against {score}", face=result, score=score_text(attribute, rolled.score)
        )
        chance = percent(save.chance(rolled.score, difficulty))
        lines.append(say("The chance was {chance}.", chance=chance))
    who = character.name if character else table.actor.name
    heading = join(" · ", [who, save.format_name(attribute, difficulty)])
    title = join(" · ", [rolled.verdict, result])
    tone: Tone = "good" if rolled.passed else "bad"
    about = character.key if character else ""
    return rolled, Notice(title, (*lines, *snapped), heading, tone, _save_faces(rolled), about)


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
        character = await (roster.find(table, SHEET, name) if name else roster.active(table, SHEET))
    return await post_save(table, character, attribute, difficulty, score, note)


async def post_save(
    table: Table,
    character: Character | None,
    attribute: Attribute,
    difficulty: Difficulty | None,
    score: int | None = None,
    note: str | None = None,
) -> Show:
    notes = tuple(filter(None, [table.note(note)]))
    _, notice = await roll_save(table, attribute, difficulty, character, score)
    await fight_state.join_board(table, character)
    return await notices.post(table, replace(notice, lines=notice.lines + notes), character)


@routes.SAVE.handler
async def _save_from_sheet(table: Table, character: Character, choice: str) -> Reply:
    return await post_save(table, character, *save.read(choice.replace("-", " ")))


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
    _, notice = await roll_save(table, offer.attribute, offer.difficulty, character)
    lines = (full_stop(notice.heading), *notice.lines)
    await reports.extend(
        table, record, lines, character, taken=offer, title=notice.title, tone=notice.tone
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
    _, notice = await roll_save(table, called.attribute, called.difficulty, character)
    await fight_state.join_board(table, character)
    rolls = notice.lines[:1] if called.difficulty else ()
    said = labelled(character.name, full_stop(notice.title), *rolls)
    table.log(said, character)
    await table.put(record, replace(called, answers=called.answers | {character.key: said}))
