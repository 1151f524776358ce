"""Starts a check from /check, a sheet or a macro, and handles the buttons on its card."""

from dataclasses import replace

from bot import roster
from bot.macros import MacroSort
from bot.scenes import gate
from bot.scenes.combatants import mark_acted
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Reply, Show
from cogs.lanerunner import routes
from cogs.lanerunner.actions import contests
from cogs.lanerunner.actions.attack_resolution import advance_attack
from cogs.lanerunner.actions.check_lifecycle import (
    count_tokens,
    find_card_record,
    find_roller,
    new_roll,
    save_roll,
    start_roll,
    throw_dice,
)
from cogs.lanerunner.actions.check_outcomes import save_outcome, settle_if_void
from cogs.lanerunner.attack_state import find_attack, read_attack_of
from cogs.lanerunner.cards.check import format_result
from cogs.lanerunner.cards.check_buttons import ask_specialization
from cogs.lanerunner.inputs import parse_test
from cogs.lanerunner.records import (
    CONTEST,
    PANIC_SUCCESS,
    ROLL,
    SHEET,
    Character,
    Roll,
)
from cogs.lanerunner.stakes import refresh_contest
from rules.errors import Refusal, Settled
from rules.lanerunner import status_changes
from rules.lanerunner.check import Check, Circumstances, claim_specialization, reroll_die
from rules.lanerunner.notation import Test, amend_test
from rules.lanerunner.status import Intent, Name
from rules.lanerunner.terms import Aptitude, Attribute
from rules.names import shown
from rules.text import say, sentences


async def start_check(
    table: Table,
    text: str,
    *,
    attribute: Attribute | None = None,
    modifier: int = 0,
    needed: int | None = None,
    rerolls: int = 0,
    name: str | None = None,
    note: str | None = None,
    intent: Intent | None = None,
    waive: Name | None = None,
) -> Reply:
    test = amend_test(parse_test(text), attribute, modifier, needed)
    circumstances = Circumstances(rerolls, intent, (waive,) if waive else ())
    if waive:
        table.require_gm(say("Only a GM can waive a status."))
    if test.collective:
        if table.visibility != "public" or name or circumstances != Circumstances():
            raise Refusal("A collective check is open to all, so it takes only a test and a note.")
        return await contests.open_collective(table, contests.validate_shared_test(test), note=note)
    character = await find_roller(table, test, name)
    if table.visibility == "blind" and not test.has_approach and not table.gm:
        raise Refusal("You cannot open a blind roll to pick its Attribute, so name one first.")
    if character:
        mark_acted(table, character)
    roll = new_roll(table, character, test)
    roll = replace(
        roll, circumstances=circumstances, note=table.note(note), picks=table.take_picks()
    )
    return Show(await start_roll(table, roll))


@routes.ROLL_FROM_SHEET.handler
async def start_from_sheet(table: Table, character: Character, aptitude: Aptitude) -> Reply:
    mark_acted(table, character)
    roll = new_roll(table, character, Test(aptitude=aptitude))
    return Show(await start_roll(table, replace(roll, picks=table.take_picks())))


@routes.PICK_ATTRIBUTE.handler
async def pick_attribute(table: Table, record: Record[Roll], attribute: Attribute) -> None:
    roll = record.value
    if roll.check:
        raise Settled("That has been rolled already.")
    table.follow(record)
    test = replace(roll.test, attribute=attribute)
    await throw_dice(
        table, record, replace(roll, test=test, picks=table.take_picks() or roll.picks)
    )


async def _check_open_and_follow(table: Table, record: Record[Roll]) -> Check:
    """Returns a roll's check and joins its action, or refuses if it cannot be changed now."""
    roll = record.value
    if roll.final or roll.check is None:
        raise Settled("That roll is final. A GM can reopen it with Adjust.")
    if roll.part == "opposition" and (contest := await table.get(CONTEST, roll.contest)):
        seat = (await refresh_contest(table, contest)).value.places[0]
        active = await table.get(ROLL, seat.roll)
        if not seat.skipped and not (active and active.value.final):
            raise Refusal("The active side finishes first. Wait for {name}.", name=seat.name)
    state = await read_attack_of(table, roll)
    if state and record.key not in (each.key for each in state.open_rolls):
        raise Settled("That attack has moved on, or its scene has ended. Look at its card again.")
    table.follow(await find_card_record(table, record))
    return roll.check


async def _save_and_advance(
    table: Table, record: Record[Roll], roll: Roll, *, keep: bool = False
) -> None:
    await save_roll(table, record, roll, keep=keep)
    await _advance_its_attack(table, roll)


async def _advance_its_attack(table: Table, roll: Roll) -> None:
    if record := await find_attack(table, roll):
        await advance_attack(table, record)


@routes.REROLL_DIE.handler
async def reroll(table: Table, record: Record[Roll], index: int) -> None:
    before, roll = await _check_open_and_follow(table, record), record.value
    character = await table.get(SHEET, roll.character)
    if not before.rerolls_left:  # It would take a token.
        await gate.require(table, "act", character)
    after = reroll_die(before, index, await count_tokens(table, roll), table)
    roll = replace(roll, check=after)
    (old, new), result = after.dice[index].trail[-2:], format_result(roll)
    if character and after.tokens_used > before.tokens_used:
        await table.put(character, status_changes.spend_token(character.value))
        said = say("Rerolled {old} → {new} with a token: {result}", old=old, new=new, result=result)
    else:
        said = say("Rerolled {old} → {new}: {result}", old=old, new=new, result=result)
    table.log(said, character)
    await _save_and_advance(table, record, roll)


@routes.ASK_CLAIM.handler
async def ask_claim(table: Table, record: Record[Roll]) -> Reply:
    return ask_specialization(record, await _check_open_and_follow(table, record))


@routes.CLAIM.handler
@routes.CLAIM_FROM_PROMPT.handler
async def claim(table: Table, record: Record[Roll], index: int) -> None:
    claimed = claim_specialization(await _check_open_and_follow(table, record), index)
    name = shown(claimed.setup.specialization)
    table.log(say("Claimed {name} for a reroll.", name=name))
    await _save_and_advance(table, record, replace(record.value, check=claimed))


@routes.KEEP.handler
async def keep(table: Table, record: Record[Roll]) -> None:
    await _check_open_and_follow(table, record)
    table.log(say("Kept."))
    await _save_and_advance(table, record, replace(record.value, kept=True), keep=True)


@routes.ROLL_AGAIN.handler
async def roll_again(table: Table, record: Record[Roll]) -> Reply:
    old = record.value
    character = await table.get(SHEET, old.character)
    # A waiver was for one roll only.
    circumstances = replace(old.circumstances, waived=())
    who, picks = character.name if character else old.who, replace(old.picks, waived=())
    roll = Roll(who, old.test, old.character, old.npc, circumstances, old.note, picks=picks)
    if old.character and character is None:
        gone = await roster.describe_absence(table, SHEET, old.character, old.who)
        raise Refusal(sentences(gone, say("Use /check for a new roll.")))
    if character:
        mark_acted(table, character)
    table.touch(record.ref)  # So that forget-me can follow its note.
    return Show(await start_roll(table, roll, None if record.hidden else record.owner))


@routes.CHOOSE_PANIC.handler
async def choose_panic(table: Table, record: Record[Roll], choice: routes.PanicChoice) -> None:
    """Applies the player's choice after a passed Panic Check."""
    roll = record.value
    if not (roll.stake and roll.choosing):
        raise Settled("That choice has been made.")
    if choice == "calm" and table.house(PANIC_SUCCESS) != "may-stay-calm":
        raise Refusal("On this server the choice is Enraged or Panicked.")
    table.follow(await find_card_record(table, record))
    if not (settlement := await settle_if_void(table, record, roll.stake)):
        patient = await roster.require(table, SHEET, roll.character)
        outcome = status_changes.resolve_panic(
            patient.value, None if choice == "calm" else Name(choice)
        )
        settlement = await save_outcome(table, patient, outcome)
    await table.put(record, replace(roll, settlement=settlement))
    await _advance_its_attack(table, roll)


def _validate_macro(text: str) -> str:
    test = parse_test(text)
    if test.collective:
        raise Refusal("A macro is one character's roll. For a collective check, use /collective.")
    return str(test)


async def _roll_macro(table: Table, text: str, character: Character | None, note: str) -> Reply:
    return await start_check(table, text, name=character.name if character else None, note=note)


MACROS = MacroSort(
    SHEET,
    say("a LaneRunner test"),
    say("REF + Ballistics −2"),
    _validate_macro,
    _roll_macro,
    lambda text: parse_test(text).text,
)
