"""Rundown's buttons, menus and forms, and who may use each."""

from dataclasses import replace
from typing import Generic, Literal, TypeVarTuple

from bot.access import ANYONE, Who, gm, owner, roller
from bot.routes import PlainRoute, RecordRoute, load_pressed
from bot.table import Table
from bot.ui.card import Reply
from bot.ui.custom_ids import Press
from cogs.rundown.access import IN_IT, PLAYING, THEIR_PLAYER, runner
from cogs.rundown.chase_store import as_it_stands
from cogs.rundown.records import (
    CALL,
    CHASE,
    CONTEST,
    ENDING,
    ROLL,
    SHEET,
    Call,
    Contest,
    Running,
    SkillRoll,
)
from cogs.rundown.roll_places import CALLED, OPPONENT, call_now, contest_now
from rules.rundown.chase import Chase
from rules.rundown.dice import Skill
from rules.rundown.ladder import Side
from rules.rundown.participant import Role
from rules.rundown.sheet import Sheet

A = TypeVarTuple("A")

RoleOrGambit = Role | Literal["gambit"]
Number = Literal["lead", "halves", "round"]
Detail = Literal["fix", "bank", "role", "successes", "edge"]


class RoundRoute(RecordRoute[Chase, *A], Generic[*A]):
    """Good for one round of one chase. Within a round, simultaneous presses all count."""

    def __init__(self, name: str, who: Who, *, prompt: bool = False) -> None:
        settled = "That button is from an earlier round. /chase show has the tracker."
        super().__init__(name, CHASE, who, settled=settled, prepare=as_it_stands, prompt=prompt)

    def leading(self, record: Running) -> tuple[str, ...]:
        return (f"{record.action}.{record.value.round}{record.value.phase[0]}",)


class ChaseRoute(RoundRoute[*A], Generic[*A]):
    """Good until its chase ends, for a question that a new round does not change."""

    async def run(self, table: Table, press: Press) -> Reply:
        record = await load_pressed(table, self.ref(press))
        made_for = "".join(press.arguments[:1]).partition(".")[0]
        if made_for == str(record.action) and record.value.phase != "ended":
            press = replace(press, arguments=[*self.leading(record), *press.arguments[1:]])
        return await super().run(table, press)


MOVER = runner("move the chase on")
ENDER = runner("end the chase")
TIMEKEEPER = runner("call overtime")
CORRECTOR = runner("correct it")
EDITOR = runner("see or edit its ladder")
ODDS_READER = runner("see the odds")
LADDER_WRITER = gm("save a ladder")

SKILL = RecordRoute[Sheet, Skill]("rd.sheet", SHEET, owner())
PUSH_ROLL = RecordRoute[SkillRoll, str](
    "rd.br",
    ROLL,
    roller(SHEET),
    question=lambda record: record.value.roll.pushes,
    settled="That push has been made.",
    follows=True,
)
SHOW = PlainRoute[()]("rd.show", ANYONE)
LOG = PlainRoute[int]("rd.log", ANYONE, prompt=True)
SAVE_LADDER = PlainRoute[str]("rd.ladder.save", LADDER_WRITER)
LADDERS = PlainRoute[int]("rd.ladder.list", ANYONE, prompt=True)

# On the tracker.
JOIN = RoundRoute[Side]("rd.join", ANYONE)
LEAVE = RoundRoute[()]("rd.leave", IN_IT)
SEAT = RoundRoute[()]("rd.seat", IN_IT)
ROLE = RoundRoute[RoleOrGambit]("rd.role", PLAYING)
PUSH = RoundRoute[()]("rd.push", PLAYING)
KEEP_ROLL = RoundRoute[()]("rd.keep", PLAYING)
SPEND = RoundRoute[()]("rd.spend", PLAYING)
BANK = RoundRoute[()]("rd.bank", PLAYING)
NEXT = RoundRoute[()]("rd.next", MOVER)
OVERTIME = RoundRoute[()]("rd.overtime", TIMEKEEPER)
END = RoundRoute[()]("rd.end", ENDER)
PANEL = RoundRoute[()]("rd.panel", CORRECTOR)

# On players' prompts. A number first is the participant's id.
JOINED = ChaseRoute[Side, str]("rd.joined", ANYONE, prompt=True)
SEATED = RoundRoute[int, str]("rd.seated", THEIR_PLAYER, prompt=True)
ROLE_FOR = RoundRoute[RoleOrGambit, int]("rd.role.for", THEIR_PLAYER, prompt=True)
PUSH_FOR = RoundRoute[int]("rd.push.for", THEIR_PLAYER, prompt=True)
KEEP_FOR = RoundRoute[int]("rd.keep.for", THEIR_PLAYER, prompt=True)
WITHDRAW = RoundRoute[int]("rd.withdraw", THEIR_PLAYER, prompt=True)
SPEND_FOR = RoundRoute[int]("rd.spend.for", THEIR_PLAYER, prompt=True)
BANK_FOR = RoundRoute[int]("rd.bank.for", THEIR_PLAYER, prompt=True)
DECLARE = RoundRoute[int, Role, Skill, bool]("rd.declare", THEIR_PLAYER, prompt=True)
PUSHED = RoundRoute[int, int, str, tuple[int, ...]]("rd.pushed", THEIR_PLAYER, prompt=True)
SPENT = RoundRoute[int, int, str]("rd.spent", THEIR_PLAYER, prompt=True)

# On the panels of whoever runs it.
BACK = ChaseRoute[()]("rd.back", CORRECTOR, prompt=True)
NUMBER = RoundRoute[Number, int]("rd.number", CORRECTOR, prompt=True)
SOMEONE = RoundRoute[int, Detail | None, str]("rd.someone", CORRECTOR, prompt=True)
RUNGS = ChaseRoute[()]("rd.rungs", EDITOR, prompt=True)
ODDS = ChaseRoute[()]("rd.odds", ODDS_READER, prompt=True)
ENDED = RoundRoute[str]("rd.ended", ENDER, prompt=True)

# These cards' prompts use the same routes, from afar.
# On an attack or an opposed roll. A number is an opponent's place, and None the member's own.
_ACTIVE = roller(SHEET)
PUSH_CONTEST = RecordRoute[Contest, str](
    "rd.contest.push",
    CONTEST,
    _ACTIVE,
    question=lambda record: (record.value.active.roll.pushes, record.value.kept),
    settled="That roll has been pushed or kept already.",
    follows=True,
)
KEEP = RecordRoute[Contest]("rd.contest.keep", CONTEST, _ACTIVE, follows=True)
DEFEND = RecordRoute[Contest, int | None](
    "rd.contest.defend", CONTEST, OPPONENT, follows=True, prepare=contest_now
)
OPPOSE = RecordRoute[Contest, str]("rd.contest.oppose", CONTEST, ANYONE, follows=True)

# On a call. A number is a place on it, and None the member's own.
ANSWER = RecordRoute[Call, int | None, str](
    "rd.call.roll", CALL, CALLED, follows=True, prepare=call_now
)
PUSH_ANSWER = RecordRoute[Call, int | None, int | None, str](
    "rd.call.push", CALL, CALLED, follows=True, prepare=call_now
)
CLOSE = RecordRoute[Call]("rd.call.close", CALL, gm("close a call"), follows=True)

# On an ending.
SCENE = RecordRoute[Chase]("rd.scene", ENDING, gm("start a scene"), prepare=as_it_stands)
