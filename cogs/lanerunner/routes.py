"""Every LaneRunner button, menu and form, and who may use it."""

from typing import Any, Literal

from bot.access import ANYONE, Arguments, Who, gm, owner, roller
from bot.routes import PlainRoute, RecordRoute
from bot.scenes.record import SCENE, Scene
from bot.store.records import Record
from bot.table import Table
from bot.turns import places
from cogs.lanerunner.records import (
    ATTACK,
    CONTEST,
    IMPAIRED_ATTRIBUTE,
    REPORT,
    ROLL,
    SHEET,
    Character,
    Contest,
    HarmReport,
    Roll,
    RolledAttack,
    refresh_places,
)
from cogs.lanerunner.stakes import refresh_contest
from rules.lanerunner.sheet import Sheet
from rules.lanerunner.status import Intent, Name
from rules.lanerunner.terms import Aptitude, Attribute
from rules.text import say

Adjustment = Literal["reroll", "target", "waive", "lift"]
PanicChoice = Literal["enraged", "panicked", "calm"]
Ruling = Literal["unaware", "spared"]
HowMany = Literal["one", "all"]


def require_chooser(table: Table, character: Character) -> None:
    if table.house(IMPAIRED_ATTRIBUTE) == "player":
        table.require_control(character)
    else:
        table.require_gm(say("Only a GM can pick the Attribute that is Impaired."))


async def _authorize_chooser(table: Table, _record: object, arguments: Arguments) -> None:
    if character := await table.get(SHEET, arguments["key"]):
        require_chooser(table, character)


async def _authorize_closer(table: Table, record: Record[Contest], _arguments: Arguments) -> None:
    stake = record.value.stake
    patient = await table.get(SHEET, stake.patient) if stake else None
    if record.value.mode != "collective":
        table.require_gm(say("Only a GM can close this check."))
    elif not (patient and table.controls(patient)):
        table.require_control(record, say("That check"))


def _dice_trails(record: Record[Roll]) -> object:
    check = record.value.check
    return [die.trail for die in check.dice] if check else None


_OWNER, _ROLLER = owner(), roller(SHEET)
_CHOOSER = Who(say("a GM, or by house rule the character's player"), _authorize_chooser)
_DEFENDER = places.answerer(
    say("a target's player, or a GM"),
    "index",
    say("That defence is not yours. Only the owner or a GM can do that."),
)
_CLOSER = Who(say("a GM, or in a collective check its caller or its patient"), _authorize_closer)
_ADJUSTER = gm(say("Only a GM can adjust a roll."))
_SKIPPER = gm(say("Only a GM can skip someone."))
_STAND_IN = gm(say("Only a GM can roll for someone else."))
_REROLLED = say("The dice have changed since. Look at them again.")

ROLL_FROM_SHEET = RecordRoute[Sheet, Aptitude]("lr.sheet", SHEET, _OWNER, rolls=True)
SPEND_TOKEN = RecordRoute[Sheet](
    "lr.token",
    SHEET,
    _OWNER,
    question=lambda character: character.value.tokens,
    settled=say("That token has been spent."),
)
GATHER_FROM_SHEET = RecordRoute[Sheet]("lr.owed", SHEET, _OWNER)
RECOVERIES = RecordRoute[Sheet]("lr.recovery", SHEET, ANYONE)
REMOVE_STATUS = RecordRoute[Sheet, str]("lr.remove", SHEET, _OWNER, prompt=True, once=True)
COMPLETE_STATUS = PlainRoute[tuple[str, ...], Name, str, str](
    "lr.status", ANYONE, prompt=True, once=True, lasts="scene"
)
HELP_RECOVER = PlainRoute[str, str]("lr.help", ANYONE, rolls=True)
RECOVER = PlainRoute[str, str, str]("lr.recover", ANYONE, once=True, rolls=True)
REST = RecordRoute[Sheet]("lr.rest", SHEET, _OWNER)

PICK_ATTRIBUTE = RecordRoute[Roll, Attribute]("lr.approach", ROLL, _ROLLER, rolls=True)
REROLL_DIE = RecordRoute[Roll, int](
    "lr.die", ROLL, _ROLLER, question=_dice_trails, settled=_REROLLED
)
KEEP = RecordRoute[Roll]("lr.keep", ROLL, _ROLLER, question=_dice_trails, settled=_REROLLED)
CLAIM = RecordRoute[Roll, int]("lr.claim", ROLL, _ROLLER)
ASK_CLAIM = RecordRoute[Roll]("lr.claims", ROLL, _ROLLER)
CLAIM_FROM_PROMPT = RecordRoute[Roll, int]("lr.claimed", ROLL, _ROLLER, prompt=True)
MARK_INTENT = RecordRoute[Roll, Intent]("lr.mark", ROLL, _ROLLER)
CHOOSE_PANIC = RecordRoute[Roll, PanicChoice]("lr.fear", ROLL, _ROLLER)
ROLL_AGAIN = RecordRoute[Roll]("lr.again", ROLL, _ROLLER)
ADVICE = RecordRoute[Roll]("lr.advice", ROLL, _ROLLER)
ASK_ADJUST = RecordRoute[Roll]("lr.adjust", ROLL, _ADJUSTER)
ADJUST = RecordRoute[Roll, Adjustment, str]("lr.adjusted", ROLL, _ADJUSTER, prompt=True, once=True)

# Anyone may tap, since `contest_seats.answer_contest` finds or refuses their own seat.
ANSWER = RecordRoute[Contest, Attribute | None](
    "lr.answer", CONTEST, ANYONE, prepare=refresh_contest, rolls=True
)
ASK_ROLL_FOR = RecordRoute[Contest](
    "lr.rollfor", CONTEST, _STAND_IN, prepare=refresh_contest, rolls=True
)
ROLL_FOR = RecordRoute[Contest, str, Attribute | None](
    "lr.for", CONTEST, _STAND_IN, prepare=refresh_contest, prompt=True
)
ASK_SKIP = RecordRoute[Contest]("lr.skip", CONTEST, _SKIPPER, prepare=refresh_contest)
SKIP = RecordRoute[Contest, int](
    "lr.skipped", CONTEST, _SKIPPER, prepare=refresh_contest, prompt=True
)
ANOTHER_PASS = RecordRoute[Contest, int]("lr.pass", CONTEST, _CLOSER, prepare=refresh_contest)
CLOSE = RecordRoute[Contest]("lr.close", CONTEST, _CLOSER, prepare=refresh_contest)

IMPAIR_ON_REPORT = RecordRoute[HarmReport, str, int, HowMany, Attribute](
    "lr.impair", REPORT, _CHOOSER
)
GATHER_FROM_BOARD = RecordRoute[Scene]("lr.gather", SCENE, ANYONE)

DEFEND = RecordRoute[RolledAttack, int | None, Attribute | None](
    "lr.defend", ATTACK, _DEFENDER, follows=True, prepare=refresh_places, rolls=True
)
DEFEND_FROM_PROMPT = RecordRoute[RolledAttack, int | None, Attribute | None](
    "lr.defended", ATTACK, _DEFENDER, follows=True, prepare=refresh_places, prompt=True
)
ASK_DEFENCE = RecordRoute[RolledAttack](
    "lr.defence", ATTACK, _DEFENDER, prepare=refresh_places, rolls=True
)
IMPAIR_ON_ATTACK = RecordRoute[RolledAttack, str, int, HowMany, Attribute](
    "lr.struck", ATTACK, _CHOOSER, follows=True
)
RULE_ON_TARGET = RecordRoute[RolledAttack, int, Ruling](
    "lr.ruling", ATTACK, _ADJUSTER, follows=True, prompt=True, once=True
)

# On an attack or a report.
ASK_ADJUST_CARD = RecordRoute[Any]("lr.panel", None, _ADJUSTER)
MOVE_IMPAIRMENT = RecordRoute[Any, str, Attribute, Attribute](
    "lr.move", None, _ADJUSTER, follows=True, prompt=True, once=True
)
