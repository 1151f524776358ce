"""The card of an attack or an opposed roll."""

from functools import partial

from bot.scenes.buttons import modifier_button, next_buttons
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card, Tone
from bot.ui.markup import as_message, bold
from bot.ui.pictures import DiceLine
from bot.views import View, Wait
from cogs.rundown import rolling, routes
from cogs.rundown.cards.skill_roll import (
    PUSH_RULE,
    adjust_buttons,
    describe_dice,
    dice_line,
    face_images,
    push_buttons,
)
from cogs.rundown.records import CONTEST, GAME, SHEET, Contest, Opponent
from cogs.rundown.roll_places import refresh_contest
from cogs.rundown.wording import with_working
from rules.messages.references import NOBODY
from rules.names import shown
from rules.text import N_, Name, Text, join, listing, plural, say, shorten, successes

OPPOSITION = Name(N_("The opposition"), NOBODY)


def describe_verdict(contest: Contest, opponent: Opponent) -> Text:
    won, lost = (say("Hit"), say("Miss")) if contest.attack else (say("Success"), say("Failure"))
    n = contest.active.roll.successes
    score = say("{n} to {other}", n=n, other=opponent.roll.successes) if opponent.roll else None
    return join(" · ", [won if contest.margin(opponent) else lost, score or successes(n)])


def _title(contest: Contest) -> tuple[Text, Tone]:
    answered = [each for each in contest.places if each.state == "answered"]
    rolled = contest.active.roll.successes
    if not contest.kept:
        return plural(rolled, "{n} success so far", "{n} successes so far"), "waiting"
    if any(each.pending for each in contest.places):
        return successes(rolled), "waiting"
    if not answered:
        return say("Too late") if contest.attack else say("No result"), "muted"
    hits = sum(bool(contest.margin(each)) for each in answered)
    tone: Tone = "good" if hits else "bad"
    if len(contest.places) == 1:
        return describe_verdict(contest, answered[0]), tone
    return say("Hit {n} of {all}", n=hits, all=len(contest.places)) if hits else say("Miss"), tone


def _opponent_field(contest: Contest, opponent: Opponent) -> tuple[Text, Text]:
    """Returns an opponent's field. The card leaves it out while its text is empty."""
    name, lines = as_message(opponent.name or OPPOSITION), list(opponent.lines)
    if roll := opponent.roll:
        rolled = say(
            "{skill} {dice}: {faces}", skill=roll.skill, dice=roll.sizes, faces=dice_line(roll)
        )
        lines.insert(0, with_working(rolled, roll))
    elif opponent.test and opponent.pending:
        lines.append(say("To roll {test}.", test=opponent.test))
    if opponent.state == "ready":
        lines.append(say("Ready, once {who}'s roll is final.", who=contest.active.who))
    if opponent.state == "answered" and contest.places[1:]:
        name = join(" · ", [name, describe_verdict(contest, opponent)])
    return name, DiceLine(join("\n", lines), face_images(roll) if roll else ())


def _heading(contest: Contest) -> Text:
    who, attack = contest.active.who, contest.attack
    if attack is None:
        return say("{who} · {skill}, opposed", who=who, skill=contest.active.roll.skill)
    names = listing(opponent.name for opponent in contest.places)
    return shorten(
        say("{who} · {weapon} at {names}", who=who, weapon=shown(attack.name), names=names), 200
    )


def _describe_waiting(contest: Contest, owed: list[Wait]) -> Text:
    names = listing(bold(wait.who) for wait in owed)
    if not contest.kept:
        return say("Waiting for {names} to push or keep.", names=names)
    if contest.attack:
        return say("Waiting for {names} to defend.", names=names)
    return say("Waiting for {names} to oppose.", names=names)


def _footer(contest: Contest) -> Text:
    active = contest.active
    footer = join(" ", [active.roll.skill, describe_dice(active.roll)])
    if contest.attack and not active.npc:
        damage = say("Damage {n}, +1 for each success past the first", n=contest.attack.damage)
        footer = join("\n", [footer, damage])
    return footer if contest.kept else join(". ", [footer, PUSH_RULE])


async def waits(table: Table, record: Record[Contest]) -> list[Wait]:
    return await _owed(table, await refresh_contest(table, record))


async def _owed(table: Table, record: Record[Contest]) -> list[Wait]:
    contest, active = record.value, record.value.active
    if not contest.kept:
        character = await table.get(SHEET, active.character)
        who, user = (character.name, character.owner) if character else (active.who, record.owner)
        what = say(
            "push or keep {roll}",
            roll=shown(contest.attack.name) if contest.attack else active.roll.skill,
        )
        return [Wait(who, what, user, otherwise=routes.KEEP_CONTEST(record))]
    waiting = [(at, each) for at, each in enumerate(contest.places) if each.pending]
    return [_opponent_wait(record, at, each) for at, each in waiting]


def _opponent_wait(record: Record[Contest], at: int, opponent: Opponent) -> Wait:
    against, link = record.value.active.who, routes.DEFEND(record, at)
    if record.value.attack:
        # With nothing to roll, to defend is only to accept the harm.
        otherwise = link if opponent.test else ""
        what = say("defend against {who}", who=against)
        return Wait(opponent.name, what, opponent.user, Button(say("Defend"), link), otherwise)
    what = say("oppose {who}", who=against)
    if not opponent.name:
        return Wait(say("Anyone"), what, 0, Button(say("Oppose"), routes.OPPOSE(record, "")))
    return Wait(opponent.name, what, opponent.user, Button(say("Oppose"), link), link)


async def _buttons(table: Table, record: Record[Contest]) -> list[Button]:
    contest, label = record.value, say("Defend") if record.value.attack else say("Oppose")
    if not contest.kept:
        pushes = push_buttons(contest.active.roll, partial(routes.PUSH_CONTEST, record))
        keep = Button(say("Keep"), routes.KEEP_CONTEST(record), "green")
        own = [keep, *(pushes if await rolling.can_push(table, contest.active) else ())]
        early = any(each.user and each.awaited for each in contest.places)
        return own + [Button(label, routes.DEFEND(record, None))] * early
    waiting = [each for each in contest.places if each.pending]
    if not waiting:
        return await next_buttons(table, record.channel) if contest.attack else []
    link = routes.DEFEND(record, None) if waiting[0].name else routes.OPPOSE(record, "")
    rolls = any(each.test for each in waiting)
    return [Button(label, link, "blue"), *[modifier_button(record, GAME)] * rolls]


async def _injury_buttons(table: Table, record: Record[Contest]) -> list[Button]:
    """Returns one for each PC whose critical injury from this attack the GM has yet to name."""
    buttons = []
    for hurt in (each for each in record.value.places if each.landed and each.landed.injury):
        pc = await table.get(SHEET, hurt.character)
        if pc and pc.owner and hurt.landed and hurt.landed.injury in pc.value.unnamed:
            label = say("Name {who}'s injury", who=pc.name)
            buttons.append(Button(label, routes.NAME_INJURY(record, pc.key)))
    return buttons


async def draw(table: Table, record: Record[Contest]) -> Card:
    record = await refresh_contest(table, record)
    contest, active, owed = record.value, record.value.active, await _owed(table, record)
    lines = [dice_line(active.roll), *map(bold, active.costs), as_message(active.note)]
    fields = [_opponent_field(contest, opponent) for opponent in contest.places]
    if owed:
        fields.append((say("heading\x04Next"), _describe_waiting(contest, owed)))
    title, tone = _title(contest)
    adjust = [] if tone == "muted" else adjust_buttons(record, active.roll)
    return Card(
        title,
        list(filter(None, lines)),
        fields,
        rows=[[*await _buttons(table, record), *adjust], await _injury_buttons(table, record)],
        heading=_heading(contest),
        footer=_footer(contest),
        tone=tone,
        about=active.character,
        ping=[wait.user for wait in owed],
    )


VIEW = View(CONTEST, draw, waits=waits)
