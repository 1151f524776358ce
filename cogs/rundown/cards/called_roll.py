"""The card of a called roll."""

from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card
from bot.ui.markup import as_message, bold
from bot.ui.pictures import DiceLine
from bot.views import View, Wait
from cogs.rundown import rolling, routes
from cogs.rundown.cards.skill_roll import PUSH_RULE, face_images
from cogs.rundown.records import CALL, Call, Called, SkillRoll
from cogs.rundown.roll_places import refresh_call
from cogs.rundown.wording import describe_result
from rules.text import Text, listing, say, sentences, shorten


async def pushable_places(table: Table, call: Call) -> dict[int, Called]:
    """Returns those whose roll can still be pushed, by place."""
    places = () if call.closed else enumerate(call.places)
    return {at: c for at, c in places if c.rolled and await rolling.can_push(table, c.rolled)}


def _owed(record: Record[Call]) -> list[Wait]:
    call, owed = record.value, []
    for at, place in () if call.closed else call.awaited.items():
        link, what = routes.ANSWER_CALL(record, at, ""), say("roll {skill}", skill=call.test.skill)
        owed.append(Wait(place.name, what, place.user, Button(say("Roll"), link), link))
    return owed


async def waits(table: Table, record: Record[Call]) -> list[Wait]:
    return _owed(await refresh_call(table, record))


def _result_line(call: Call, name: str, rolled: SkillRoll) -> Text:
    result = describe_result(rolled.roll, call.needed)
    said = say(
        "**{who}** · {result} ({roll})", who=shorten(name, 30), result=result, roll=rolled.roll
    )
    return DiceLine(sentences(said, *rolled.costs), face_images(rolled.roll))


async def draw(table: Table, record: Record[Call]) -> Card:
    record = await refresh_call(table, record)
    call, owed = record.value, _owed(record)
    lines = [
        as_message(call.note),
        *(_result_line(call, c.name, c.rolled) for c in call.places if c.rolled),
    ]
    taking = bool(owed) or (call.open_to_all and not call.closed)
    if owed:
        names = listing(bold(shorten(wait.who, 30)) for wait in owed)
        lines.append(say("Waiting for {names}.", names=names))
    elif taking:
        lines.append(say("Anyone can answer."))
    can_push = bool(await pushable_places(table, call))
    buttons = [
        *([Button(say("Roll"), routes.ANSWER_CALL(record, None, ""), "green")] if taking else ()),
        *([Button(say("Push"), routes.PUSH_CALL(record, None, None, ""))] if can_push else ()),
        *([Button(say("Close"), routes.CLOSE_CALL(record))] if taking or can_push else ()),
    ]
    rolls = [place.rolled.roll for place in call.places if place.rolled]
    passed = sum(roll.successes >= call.needed for roll in rolls)
    result = say(
        "{skill} · Success for {n} of {all}", skill=call.test.skill, n=passed, all=len(rolls)
    )
    return Card(
        call.test.text if taking else result,
        list(filter(None, lines)),
        rows=[buttons],
        heading=say("Called roll") if taking else say("Called roll: {test}", test=call.test),
        footer=PUSH_RULE if can_push else "",
        tone="waiting" if taking else "plain",
        ping=[wait.user for wait in owed],
    )


VIEW = View(CALL, draw, waits=waits)
