"""/check, and the buttons on a dice card."""

from dataclasses import replace

from bot.store.records import Record, Visibility
from bot.table import Table
from bot.ui import hidden
from bot.ui.card import Reply, Show
from cogs.lanerunner.actions import cast, contests, rolling, stakes
from cogs.lanerunner.cards.roll import adjust_panel, claims, result
from cogs.lanerunner.records import CONTEST, PANIC_SUCCESS, ROLL, SCENE, SHEET, Character, Roll
from rules.errors import Refusal
from rules.events import Outcome
from rules.lanerunner import check as checks
from rules.lanerunner import conditions
from rules.lanerunner.check import Check, Circumstances
from rules.lanerunner.notation import Test, amend, parse
from rules.lanerunner.status import Intent, Name, Status
from rules.lanerunner.terms import Aptitude, Attribute
from rules.text import clean_note


async def check(
    table: Table,
    text: str,
    *,
    attribute: Attribute | None,
    modifier: int,
    needed: int | None,
    rerolls: int,
    name: str | None,
    visibility: Visibility,
    note: str | None,
    intent: Intent | None,
    waive: Name | None,
) -> Reply:
    test = amend(parse(text), attribute, modifier, needed)
    circumstances = Circumstances(rerolls, intent, (waive,) if waive else ())
    if waive:
        table.require_gm("waive a status")
    if test.collective:
        if visibility != "public" or name or circumstances != Circumstances():
            raise Refusal("A collective check is open to all, so it takes only a test and a note.")
        return await contests.open_collective(table, test, note=note)
    character = await cast.roller(table, test, name)
    cast.require_awake(table, character)
    if visibility == "blind" and not test.has_approach and not table.gm:
        raise Refusal("You cannot open a blind roll to pick its Attribute, so name one first.")
    table.visibility = visibility
    roll = rolling.blank(table, character, test)
    roll = replace(roll, circumstances=circumstances, note=clean_note(note))
    return Show(await rolling.begin(table, roll))


async def from_sheet(table: Table, character: Character, aptitude: str) -> Reply:
    table.require_control(character)
    cast.require_awake(table, character)
    roll = rolling.blank(table, character, Test(aptitude=Aptitude(aptitude)))
    return Show(await rolling.begin(table, roll))


async def approach(table: Table, record: Record[Roll], attribute: str) -> None:
    await rolling.require_player(table, record)
    roll = record.value
    cast.require_awake(table, await table.get(SHEET, roll.character))
    table.follow(record)
    test = replace(roll.test, attribute=Attribute(attribute))
    await rolling.throw(table, record, replace(roll, test=test))


async def _open(table: Table, record: Record[Roll]) -> Check:
    """Start a follow-up press on a roll that its player can still change."""
    await rolling.require_player(table, record)
    roll = record.value
    if roll.final or roll.check is None:
        raise Refusal("That roll is final. A GM can reopen it with Adjust.")
    if roll.part == "opposition" and (contest := await table.get(CONTEST, roll.contest)):
        seat = contest.value.seats[0]
        active = await table.get(ROLL, seat.roll)
        if not seat.skipped and not (active and active.value.final):
            raise Refusal(f"The active side finishes first. Wait for {seat.name}.")
    table.follow(record)
    return roll.check


async def reroll(table: Table, record: Record[Roll], index: str) -> None:
    before, roll = await _open(table, record), record.value
    after = checks.reroll(before, int(index), await rolling.tokens(table, roll), table)
    character = await table.get(SHEET, roll.character)
    spent = ""
    if character and after.tokens_used > before.tokens_used:
        await table.put(character, conditions.spend_token(character.value))
        spent = " with a token"
    roll = replace(roll, check=after)
    old, new = after.dice[int(index)].trail[-2:]
    table.log(f"Rerolled {old} → {new}{spent}: {result(roll)}", character)
    await rolling.advance(table, record, roll)


async def ask_claim(table: Table, record: Record[Roll]) -> Reply:
    return claims(record, await _open(table, record))


async def claim(table: Table, record: Record[Roll], index: str) -> None:
    claimed = checks.claim(await _open(table, record), int(index))
    table.log(f"Claimed {claimed.setup.specialization} for a reroll.")
    await rolling.advance(table, record, replace(record.value, check=claimed))


async def keep(table: Table, record: Record[Roll]) -> None:
    await _open(table, record)
    table.log("Kept.")
    await rolling.advance(table, record, record.value, keep=True)


async def again(table: Table, record: Record[Roll]) -> Reply:
    await rolling.require_player(table, record)
    old = record.value
    character = await table.get(SHEET, old.character)
    cast.require_awake(table, character)
    table.visibility = record.visibility
    # A waiver was for one roll only.
    circumstances = replace(old.circumstances, waived=())
    who = character.name if character else old.who
    roll = Roll(who, old.test, old.character, old.npc, circumstances, old.note)
    if old.character and character is None:
        raise Refusal(f"{old.who} has been deleted. Use /check for a new roll.")
    return Show(await rolling.begin(table, roll, None if record.hidden else record.owner))


async def _amend(
    table: Table, record: Record[Roll], amended: Check, what: str, *, keep: bool = False
) -> None:
    table.follow(record)
    roll = replace(await rolling.reopen(table, record.value), check=amended)
    table.log(f"{what}: {result(roll)}", await table.get(SHEET, roll.character))
    await rolling.advance(table, record, roll, keep=keep)


async def mark(table: Table, record: Record[Roll], intent: Intent) -> None:
    await rolling.require_player(table, record)
    assert record.value.check
    contest = await table.get(CONTEST, record.value.contest)
    if contest and contest.value.closed:
        table.require_gm("change a roll in a closed check")
    marked = checks.mark(record.value.check, intent, table)
    await _amend(table, record, marked, f"Marked as the {intent}", keep=record.value.final)


async def ask_adjust(table: Table, record: Record[Roll]) -> Reply:
    table.require_gm("adjust a roll")
    return adjust_panel(record)


async def adjust(table: Table, record: Record[Roll], how: str, value: str = "") -> Reply:
    table.require_gm("adjust a roll")
    before = record.value.check
    assert before
    if how == "reroll":
        after, what = checks.grant_reroll(before), "A GM grants a reroll"
    elif how == "target":
        after, what = checks.retarget(before, int(value), table), f"A GM sets TN {value}"
    else:
        after, what = checks.waive(before, Name(value), table), f"A GM waives {value.title()}"
    await _amend(table, record, after, what)
    adjusted = await table.get(ROLL, record.key)
    return await hidden.open_card(table, adjusted) if adjusted and record.hidden else None


async def face_fear(table: Table, record: Record[Roll], choice: str) -> None:
    """The choice that a passed Panic Check gives."""
    await rolling.require_player(table, record)
    roll = record.value
    patient = await table.get(SHEET, roll.character)
    if patient is None:
        raise Refusal(f"{roll.who} has been deleted, so there is nothing to choose.")
    scene = await table.get(SCENE, str(patient.channel))
    if scene and scene.value.last_ended > record.rev:
        outcome = Outcome(patient.value).note("The scene has ended since, and the panic with it.")
    elif choice != "calm":
        outcome = conditions.gain(patient.value, Status(Name(choice)))
    elif table.house(PANIC_SUCCESS) == "may-stay-calm":
        outcome = Outcome(patient.value).note("Stays calm.")
    else:
        raise Refusal("On this server the choice is Enraged or Panicked.")
    table.follow(record)
    await table.put(
        record, replace(roll, settlement=await stakes.conclude(table, patient, outcome))
    )
