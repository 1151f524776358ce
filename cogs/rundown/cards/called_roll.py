"""The card of a called roll."""

from bot.scenes.buttons import modifier_button
from bot.scenes.record import ended_since
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card
from bot.ui.markup import as_message, bold
from bot.ui.pictures import DiceLine
from bot.views import View, Wait
from cogs.rundown import rolling, routes
from cogs.rundown.cards.skill_roll import PUSH_RULE, adjust_buttons, face_images
from cogs.rundown.records import CALL, GAME, Call, Called, SkillRoll
from cogs.rundown.roll_places import refresh_call
from cogs.rundown.wording import describe_result, with_working
from rules.text import Text, listing, say, sentences, shorten


async def pushable_places(table: Table, record: Record[Call]) -> dict[int, Called]:
    """Returns those whose roll can still be pushed, by place. The scene's end makes it final."""
    if record.value.closed or await ended_since(table, record.channel, record.rev):
        return {}
    return {
        at: place
        for at, place in enumerate(record.value.places)
        if place.rolled
        and not (place.kept or place.gone)
        and await rolling.can_push(table, place.rolled)
    }


def _push_wait(record: Record[Call], at: int, place: Called) -> Wait:
    keep = Button(say("Keep"), routes.KEEP_CALL(record, at), "green")
    choices = (keep, Button(say("Push"), routes.PUSH_CALL(record, at, None, "")))
    what = say("may push their {skill} roll", skill=record.value.test.skill)
    return Wait(place.name, what, place.user, otherwise=keep.id, choices=choices, optional=True)


def _owed(record: Record[Call]) -> list[Wait]:
    call, owed = record.value, []
    for at, place in () if call.closed else call.awaited.items():
        link, what = routes.ANSWER_CALL(record, at, ""), say("roll {skill}", skill=call.test.skill)
        owed.append(Wait(place.name, what, place.user, Button(say("Roll"), link), link))
    return owed


async def waits(table: Table, record: Record[Call]) -> list[Wait]:
    record = await refresh_call(table, record)
    able = (await pushable_places(table, record)).items()
    return _owed(record) + [_push_wait(record, at, c) for at, c in able if c.kept is not None]


def _result_line(call: Call, name: str, rolled: SkillRoll) -> Text:
    result = describe_result(rolled.roll, call.needed)
    roll = with_working(rolled.roll, rolled.roll)
    said = say("**{who}** · {result} ({roll})", who=shorten(name, 30), result=result, roll=roll)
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
    can_push = bool(await pushable_places(table, record))
    buttons = [
        *([Button(say("Roll"), routes.ANSWER_CALL(record, None, ""), "green")] if taking else ()),
        *([Button(say("Push"), routes.PUSH_CALL(record, None, None, ""))] if can_push else ()),
        *([Button(say("Keep"), routes.KEEP_CALL(record, None))] if can_push else ()),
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
        rows=[buttons, [modifier_button(record, GAME)] * taking + adjust_buttons(record, *rolls)],
        heading=say("Called roll") if taking else say("Called roll: {test}", test=call.test),
        footer=PUSH_RULE if can_push else "",
        tone="waiting" if taking else "plain",
        ping=[wait.user for wait in owed],
    )


VIEW = View(CALL, draw, waits=waits)
