"""Hardware's buttons and menus, and who may use each."""

from typing import Any, Literal

from bot import access
from bot.access import ANYONE, PLAYER, Arguments, Who
from bot.routes import PlainRoute, RecordRoute
from bot.store.records import Record
from bot.table import Table
from cogs.hardware.records import ADMIN, CALL, REPORT, SHEET, TURN, Call, Report, Turn
from rules.hardware.attributes import Attribute
from rules.hardware.recovery import Rest
from rules.hardware.sheet import Sheet
from rules.text import say

_ADMINS_OFFERS = {
    "morale": say("Only the Admin can check morale."),
    "casualty": say("Only the Admin can count casualties."),
    "rally": say("Only the Admin can overrule a morale save."),
    "consequence": say("Only the Admin can pick the consequence."),
}


async def _may_take(table: Table, record: Record[Report], arguments: Arguments) -> None:
    for offer in record.value.offers[arguments["index"] :][:1]:
        if offer.sort in _ADMINS_OFFERS:
            table.require_gm(_ADMINS_OFFERS[offer.sort])
        elif character := await table.get(SHEET, offer.subject):
            table.require_control(character)


_OWNER, _PLAYER = access.owner(), access.player_of(SHEET, "key")

SWAP = RecordRoute[Sheet, Attribute, Attribute]("hw.swap", SHEET, _OWNER)
SAVE = RecordRoute[Sheet, str]("hw.save", SHEET, _OWNER, rolls=True)
MENU_PICK = RecordRoute[Sheet, str]("hw.use", SHEET, _OWNER, rolls=True)
REST = RecordRoute[Sheet, Rest]("hw.rest", SHEET, _OWNER)
DROP_FROM_SHEET = RecordRoute[Sheet, str]("hw.shed", SHEET, _OWNER)
TARGET_PICK = RecordRoute[Sheet, str, str](
    "hw.at", SHEET, _OWNER, prompt=True, once=True, lasts="round"
)

DROP_FROM_REPORT = RecordRoute[Report, str, str]("hw.drop", REPORT, _PLAYER)
OFFER = RecordRoute[Report, int]("hw.offer", REPORT, Who(PLAYER.words, _may_take), rolls=True)

# With no key, the save is made by the active character of whoever presses.
ANSWER = RecordRoute[Call, str]("hw.call", CALL, _PLAYER, follows=True, rolls=True)
TASK = PlainRoute[str, Attribute | None, str]("hw.task", ANYONE, prompt=True)
DECIDE = PlainRoute[str, Attribute | None, str]("hw.decide", ANYONE, prompt=True, once=True)

# On a save, a call, a report or a turn.
_ADJUSTER = access.gm(say("Only the Admin can adjust a roll."), ADMIN)
ASK_ADJUST = RecordRoute[Any]("hw.adjust", None, _ADJUSTER)
ADJUST = RecordRoute[Any, str, int](
    "hw.adjusted", None, _ADJUSTER, follows=True, prompt=True, once=True
)

START_FIGHT = PlainRoute[bool](
    "hw.fight", access.gm(say("Only the Admin can open a fight."), ADMIN)
)
RESOLVE = PlainRoute[int, bool](
    "hw.resolve", access.gm(say("Only the Admin can resolve a turn."), ADMIN)
)
CLEAR_SMOKE = PlainRoute[()](
    "hw.clear", access.gm(say("Only the Admin can clear the smoke."), ADMIN)
)
END_FIGHT = PlainRoute[()]("hw.over", access.gm(say("Only the Admin can end a fight."), ADMIN))
DEFEND = RecordRoute[Turn, str]("hw.defend", TURN, _PLAYER, follows=True)
DECLINE = RecordRoute[Turn, str]("hw.decline", TURN, _PLAYER, follows=True)
REACT = RecordRoute[Turn, str, str]("hw.react", TURN, _PLAYER, follows=True)
SPAWN = PlainRoute[str, int](
    "hw.spawn", access.gm(say("Only the Admin can spawn threats."), ADMIN), prompt=True, once=True
)

MARKET = PlainRoute[str]("hw.market", _PLAYER)
BASKET = PlainRoute[str, int | None, str, tuple[str, ...]]("hw.shelf", _PLAYER, prompt=True)
BUY = PlainRoute[str, bool, str]("hw.buy", _PLAYER, prompt=True, once=True)

# From /play. A payment names its payer's key, and then whom, who is nobody if it is spent.
PAY = PlainRoute[str, str | None, int | None]("hw.pay", _PLAYER, prompt=True, once=True)
_PAYMASTER = access.gm(say("Only the Admin can do that for the whole crew."), ADMIN)
PAY_CREW = PlainRoute[int | None]("hw.grant", _PAYMASTER, prompt=True, once=True)
REST_CREW = PlainRoute[Rest | Literal["day"] | None]("hw.rests", _PAYMASTER, prompt=True, once=True)
