"""Rundown's buttons, menus and forms, and who may use each."""

from dataclasses import replace
from typing import Any, Generic, Literal, TypeVarTuple

from bot.access import ANYONE, Who, gm, owner, roller
from bot.routes import PlainRoute, RecordRoute, load_pressed
from bot.table import Table
from bot.ui.card import Reply
from bot.ui.custom_ids import Press
from cogs.rundown.chase_access import IN_CHASE, IN_CHASE_OR_HOST, THEIR_PLAYER, host_or_gm
from cogs.rundown.chase_store import sync_with_sheets
from cogs.rundown.records import (
    CALL,
    CHASE,
    CONTEST,
    ENDING,
    ROLL,
    SHEET,
    Call,
    ChaseRecord,
    Contest,
    SkillRoll,
)
from cogs.rundown.roll_places import CALLED, OPPONENT, refresh_call, refresh_contest
from rules.rundown.chase import Chase
from rules.rundown.dice import Skill
from rules.rundown.ladder import Side, Terrain
from rules.rundown.participant import Role
from rules.rundown.sheet import Currency, Sheet
from rules.text import say

A = TypeVarTuple("A")

RoleOrGambit = Role | Literal["gambit"]
ChaseNumber = Literal["lead", "halves", "round"]
CorrectionField = Literal["fix", "bank", "role", "successes", "edge"]


class RoundRoute(RecordRoute[Chase, *A], Generic[*A]):
    """A route that is valid for one round of one chase. Simultaneous presses in it all count."""

    def __init__(self, name: str, who: Who, *, prompt: bool = False) -> None:
        settled = say("That button is from an earlier round. /chase show has the tracker.")
        super().__init__(name, CHASE, who, settled=settled, prepare=sync_with_sheets, prompt=prompt)

    def leading(self, record: ChaseRecord) -> tuple[str, ...]:
        return (f"{record.action}.{record.value.round}{record.value.phase[0]}",)


class ChaseRoute(RoundRoute[*A], Generic[*A]):
    """A route that is valid until its chase ends, whatever the round."""

    async def run(self, table: Table, press: Press) -> Reply:
        record = await load_pressed(table, self.ref(press))
        made_for = "".join(press.arguments[:1]).partition(".")[0]
        if made_for == str(record.action) and record.value.phase != "ended":
            press = replace(press, arguments=[*self.leading(record), *press.arguments[1:]])
        return await super().run(table, press)


MAY_ADVANCE = host_or_gm(say("Only a GM, or whoever started the chase, can move the chase on."))
MAY_END = host_or_gm(say("Only a GM, or whoever started the chase, can end the chase."))
MAY_CALL_OVERTIME = host_or_gm(say("Only a GM, or whoever started the chase, can call overtime."))
MAY_CORRECT = host_or_gm(say("Only a GM, or whoever started the chase, can correct it."))
MAY_EDIT_LADDER = host_or_gm(
    say("Only a GM, or whoever started the chase, can see or edit its ladder.")
)
MAY_SEE_ODDS = host_or_gm(say("Only a GM, or whoever started the chase, can see the odds."))
MAY_SAVE_LADDER = gm(say("Only a GM can save a ladder."))

ROLL_SKILL = RecordRoute[Sheet, Skill]("rd.sheet", SHEET, owner(), rolls=True)
POINTS = RecordRoute[Sheet, Currency, bool]("rd.points", SHEET, owner())
INJURIES = RecordRoute[Sheet]("rd.injuries", SHEET, owner())
HEAL_INJURY = RecordRoute[Sheet, str]("rd.healed", SHEET, owner(), prompt=True)
# On an attack or a sheet, with the key of whoever is injured.
NAME_INJURY = RecordRoute[Any, str](
    "rd.injury", None, gm(say("Only a GM can name a critical injury."))
)
START_CHASE = PlainRoute[Terrain, Side]("rd.start", ANYONE, prompt=True, once=True)
PUSH_SKILL_ROLL = RecordRoute[SkillRoll, str](
    "rd.br",
    ROLL,
    roller(SHEET),
    question=lambda record: record.value.roll.pushes,
    settled=say("That push has been made."),
    follows=True,
)
SHOW = PlainRoute[()]("rd.show", ANYONE)
LOG = PlainRoute[int]("rd.log", ANYONE, prompt=True)
SAVE_LADDER = PlainRoute[str]("rd.ladder.save", MAY_SAVE_LADDER)
LIST_LADDERS = PlainRoute[int]("rd.ladder.list", ANYONE, prompt=True)

# On the tracker.
JOIN = RoundRoute[Side]("rd.join", ANYONE)
LEAVE = RoundRoute[()]("rd.leave", IN_CHASE)
ASK_SEAT = RoundRoute[()]("rd.seat", IN_CHASE)
ROLE = RoundRoute[RoleOrGambit]("rd.role", IN_CHASE_OR_HOST)
PUSH = RoundRoute[()]("rd.push", IN_CHASE_OR_HOST)
KEEP = RoundRoute[()]("rd.keep", IN_CHASE_OR_HOST)
SPEND = RoundRoute[()]("rd.spend", IN_CHASE_OR_HOST)
BANK = RoundRoute[()]("rd.bank", IN_CHASE_OR_HOST)
NEXT = RoundRoute[()]("rd.next", MAY_ADVANCE)
OVERTIME = RoundRoute[()]("rd.overtime", MAY_CALL_OVERTIME)
END = RoundRoute[()]("rd.end", MAY_END)
PANEL = RoundRoute[()]("rd.panel", MAY_CORRECT)

# On players' prompts. A number first is the participant's id.
JOIN_WITH_RATINGS = ChaseRoute[Side, str]("rd.joined", ANYONE, prompt=True)
CHANGE_SEAT = RoundRoute[int, str]("rd.seated", THEIR_PLAYER, prompt=True)
ROLE_FOR = RoundRoute[RoleOrGambit, int]("rd.role.for", THEIR_PLAYER, prompt=True)
PUSH_FOR = RoundRoute[int]("rd.push.for", THEIR_PLAYER, prompt=True)
KEEP_FOR = RoundRoute[int]("rd.keep.for", THEIR_PLAYER, prompt=True)
WITHDRAW = RoundRoute[int]("rd.withdraw", THEIR_PLAYER, prompt=True)
SPEND_FOR = RoundRoute[int]("rd.spend.for", THEIR_PLAYER, prompt=True)
BANK_FOR = RoundRoute[int]("rd.bank.for", THEIR_PLAYER, prompt=True)
DECLARE = RoundRoute[int, Role, Skill, bool]("rd.declare", THEIR_PLAYER, prompt=True)
CONFIRM_PUSH = RoundRoute[int, int, str, tuple[int, ...]]("rd.pushed", THEIR_PLAYER, prompt=True)
SPEND_SUCCESS = RoundRoute[int, int, str]("rd.spent", THEIR_PLAYER, prompt=True)

# On the panels of whoever runs the chase.
BACK_TO_PANEL = ChaseRoute[()]("rd.back", MAY_CORRECT, prompt=True)
SET_NUMBER = RoundRoute[ChaseNumber, int]("rd.number", MAY_CORRECT, prompt=True)
CORRECT_PARTICIPANT = RoundRoute[int, CorrectionField | None, str](
    "rd.someone", MAY_CORRECT, prompt=True
)
EDIT_LADDER = ChaseRoute[()]("rd.rungs", MAY_EDIT_LADDER, prompt=True)
ODDS = ChaseRoute[()]("rd.odds", MAY_SEE_ODDS, prompt=True)
END_AS = RoundRoute[str]("rd.ended", MAY_END, prompt=True)

# The prompts of the cards below use the same routes, through `detached` links.
# On an attack or an opposed roll. A number is an opponent's place, and None the member's own.
_ACTIVE_SIDE = roller(SHEET)
PUSH_CONTEST = RecordRoute[Contest, str](
    "rd.contest.push",
    CONTEST,
    _ACTIVE_SIDE,
    question=lambda record: (record.value.active.roll.pushes, record.value.kept),
    settled=say("That roll has been pushed or kept already, or its scene has ended."),
    prepare=refresh_contest,
    follows=True,
)
KEEP_CONTEST = RecordRoute[Contest](
    "rd.contest.keep", CONTEST, _ACTIVE_SIDE, follows=True, prepare=refresh_contest
)
DEFEND = RecordRoute[Contest, int | None](
    "rd.contest.defend", CONTEST, OPPONENT, follows=True, prepare=refresh_contest, rolls=True
)
OPPOSE = RecordRoute[Contest, str](
    "rd.contest.oppose", CONTEST, ANYONE, follows=True, prepare=refresh_contest, rolls=True
)

# On a call. A number is a place on it, and None the member's own.
ANSWER_CALL = RecordRoute[Call, int | None, str](
    "rd.call.roll", CALL, CALLED, follows=True, prepare=refresh_call, rolls=True
)
PUSH_CALL = RecordRoute[Call, int | None, int | None, str](
    "rd.call.push", CALL, CALLED, follows=True, prepare=refresh_call
)
KEEP_CALL = RecordRoute[Call, int | None](
    "rd.call.keep", CALL, CALLED, follows=True, prepare=refresh_call
)
CLOSE_CALL = RecordRoute[Call](
    "rd.call.close", CALL, gm(say("Only a GM can close a call.")), follows=True
)

# On a roll, an attack or a call. The numbers are a place on it, and the edge that it is to have.
_ADJUSTER = gm(say("Only a GM can adjust a roll."))
ASK_ADJUST = RecordRoute[Any]("rd.adjust", None, _ADJUSTER)
ADJUST = RecordRoute[Any, int, int](
    "rd.adjusted", None, _ADJUSTER, follows=True, prompt=True, once=True
)

# On an ending.
START_SCENE = RecordRoute[Chase](
    "rd.scene", ENDING, gm(say("Only a GM can start a scene.")), prepare=sync_with_sheets
)
