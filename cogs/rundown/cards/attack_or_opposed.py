"""The card of an attack or an opposed roll."""

from functools import partial

from bot.scenes.buttons import next_buttons
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card, Tone
from bot.ui.markup import bold, plain
from bot.ui.pictures import DiceLine
from bot.views import View, Wait
from cogs.rundown import rolling, routes
from cogs.rundown.cards.skill_roll import (
    PUSH_RULE,
    describe_dice,
    dice_line,
    face_images,
    push_buttons,
)
from cogs.rundown.records import CONTEST, SHEET, Contest, Opponent
from cogs.rundown.roll_places import refresh_contest
from rules.text import clip, listing, successes


def describe_verdict(contest: Contest, opponent: Opponent) -> str:
    won, lost = ("Hit", "Miss") if contest.attack else ("Success", "Failure")
    word = won if contest.margin(opponent) else lost
    if opponent.roll:
        return f"{word} · {contest.active.roll.successes} to {opponent.roll.successes}"
    return f"{word} · {successes(contest.active.roll.successes)}"


def _title(contest: Contest) -> tuple[str, Tone]:
    answered = [each for each in contest.places if each.state == "answered"]
    if not contest.kept:
        return f"{successes(contest.active.roll.successes)} so far", "waiting"
    if any(each.pending for each in contest.places):
        return successes(contest.active.roll.successes), "waiting"
    if not answered:
        return "Too late" if contest.attack else "Nobody opposes", "muted"
    hits = sum(bool(contest.margin(each)) for each in answered)
    tone: Tone = "good" if hits else "bad"
    if len(contest.places) == 1:
        return describe_verdict(contest, answered[0]), tone
    return f"Hit {hits} of {len(contest.places)}" if hits else "Miss", tone


def _opponent_field(contest: Contest, opponent: Opponent) -> tuple[str, str]:
    """Returns an opponent's field. The card leaves it out while its text is empty."""
    name, lines = plain(opponent.name or "The opposition"), list(map(plain, opponent.lines))
    if roll := opponent.roll:
        lines.insert(0, f"{roll.skill.label} {roll.sizes}: {dice_line(roll)}")
    elif opponent.test and opponent.pending:
        lines.append(f"To roll {opponent.test}.")
    if opponent.state == "ready":
        lines.append(f"Ready, once {plain(contest.active.who)}'s roll is final.")
    if opponent.state == "answered" and contest.places[1:]:
        name += f" · {describe_verdict(contest, opponent)}"
    return name, DiceLine("\n".join(lines), face_images(roll) if roll else ())


def _heading(contest: Contest) -> str:
    active = contest.active
    if contest.attack is None:
        return f"{active.who} · {active.roll.skill.label}, opposed"
    targets = listing(opponent.name for opponent in contest.places)
    return clip(f"{active.who} · {contest.attack.name} at {targets}", 200)


async def waits(table: Table, record: Record[Contest]) -> list[Wait]:
    return await _owed(table, await refresh_contest(table, record))


async def _owed(table: Table, record: Record[Contest]) -> list[Wait]:
    contest, active = record.value, record.value.active
    if not contest.kept:
        character = await table.get(SHEET, active.character)
        who, user = (character.name, character.owner) if character else (active.who, record.owner)
        what = f"push or keep {contest.attack.name if contest.attack else active.roll.skill.label}"
        user = 0 if record.visibility == "blind" else user
        return [Wait(who, what, user, otherwise=routes.KEEP_CONTEST(record))]
    waiting = [(at, each) for at, each in enumerate(contest.places) if each.pending]
    return [_opponent_wait(record, at, each) for at, each in waiting]


def _opponent_wait(record: Record[Contest], at: int, opponent: Opponent) -> Wait:
    against, link = record.value.active.who, routes.DEFEND(record, at)
    user = 0 if record.hidden else opponent.user
    if record.value.attack:
        # With nothing to roll, to defend is only to accept the harm.
        otherwise = link if opponent.test else ""
        return Wait(
            opponent.name, f"defend against {against}", user, Button("Defend", link), otherwise
        )
    if not opponent.name:
        return Wait("Anyone", f"oppose {against}", 0, Button("Oppose", routes.OPPOSE(record, "")))
    return Wait(opponent.name, f"oppose {against}", user, Button("Oppose", link), link)


async def _buttons(table: Table, record: Record[Contest]) -> list[Button]:
    contest, label = record.value, "Defend" if record.value.attack else "Oppose"
    if not contest.kept:
        pushes = push_buttons(contest.active.roll, partial(routes.PUSH_CONTEST, record))
        keep = Button("Keep", routes.KEEP_CONTEST(record), "green")
        own = [keep, *(pushes if await rolling.can_push(table, contest.active) else ())]
        early = any(each.user and each.awaited for each in contest.places)
        return own + [Button(label, routes.DEFEND(record, None))] * early
    waiting = [each for each in contest.places if each.pending]
    if not waiting:
        return await next_buttons(table, record.channel) if contest.attack else []
    link = routes.DEFEND(record, None) if waiting[0].name else routes.OPPOSE(record, "")
    return [Button(label, link, "blue")]


async def draw(table: Table, record: Record[Contest]) -> Card:
    record = await refresh_contest(table, record)
    contest, active, owed = record.value, record.value.active, await _owed(table, record)
    lines = [dice_line(active.roll), *map(bold, active.costs), plain(active.note)]
    fields = [_opponent_field(contest, opponent) for opponent in contest.places]
    if owed:
        names = listing(bold(wait.who) for wait in owed)
        to = "push or keep" if not contest.kept else "defend" if contest.attack else "oppose"
        fields.append(("Next", f"Waiting for {names} to {to}."))
    footer = f"{active.roll.skill.label} {describe_dice(active)}"
    if contest.attack and not active.npc:
        footer += f" · damage {contest.attack.damage}, +1 for each success past the first"
    title, tone = _title(contest)
    return Card(
        title,
        list(filter(None, lines)),
        fields,
        rows=[await _buttons(table, record)],
        heading=_heading(contest),
        footer=footer if contest.kept else f"{footer}. {PUSH_RULE}",
        tone=tone,
        about=active.character,
        ping=[wait.user for wait in owed],
    )


VIEW = View(CONTEST, draw, waits=waits)
