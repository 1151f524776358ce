"""The dice card: the result, then the dice, then the working."""

import asyncio
from collections.abc import Callable, Iterable
from dataclasses import replace

from bot.registry import View
from bot.store.records import Record, Ref
from bot.table import Table
from bot.ui.card import Button, Card, Menu, Option, Row, Style, Tone, press
from bot.ui.markup import aside, bold, choices, plain
from cogs.lanerunner.records import CONTEST, PANIC_SUCCESS, ROLL, SHEET, Roll
from rules.lanerunner.check import SIDES, Check, Circumstances, Die, Setup, prepare
from rules.lanerunner.notation import Test
from rules.lanerunner.odds import odds_of
from rules.lanerunner.sheet import Sheet
from rules.lanerunner.terms import Attribute
from rules.text import count, minus, percent, signed, successes

DICE_AS_BUTTONS = 15
_STYLES: dict[int, Style] = {2: "green", 1: "green", 0: "grey", -1: "red"}


def tally(check: Check) -> str:
    effects = f" · {count(check.side_effects, 'side effect')}" if check.side_effects else ""
    return f"{successes(check.total)}{' (counts as 0)' if check.total < 0 else ''}{effects}"


def result(roll: Roll) -> str:
    """A roll in a contest has no verdict of its own."""
    assert roll.check
    if roll.part != "alone":
        return tally(roll.check)
    return f"{'Success' if roll.check.passed else 'Failure'} · {tally(roll.check)}"


def _trail(die: Die) -> str:
    faces = [str(face) for face in die.trail]
    return " → ".join(faces if len(faces) <= 8 else [faces[0], "…", *faces[-5:]])


def dice_in_words(roll: Roll) -> str:
    assert roll.check
    return f"TN {roll.check.setup.target}: {', '.join(map(_trail, roll.check.dice))}"


def working(setup: Setup, *, veiled: bool) -> list[str]:
    """Where the pool and the TN come from. An NPC's card names the modifiers, not the scores."""
    test, given = setup.test, setup.circumstances
    pool = [] if veiled or not test.attribute else [f"{test.attribute.short} {setup.natural}"]
    pool += [f"{e.label} cuts it to 1" for e in setup.active if e.shrinks_pool]
    pool += [f"cyberware {signed(setup.cyberware)}"] if setup.cyberware and not veiled else []
    target = [f"modifier {signed(test.modifier)}"] if test.modifier else []
    target += [f"{e.label} {minus(-e.penalty)}" for e in setup.active if e.penalty]
    target += [f"GM {signed(given.adjustment)}"] if given.adjustment else []
    if not veiled and (target or test.aptitude or setup.unclamped != setup.target):
        target.insert(0, f"{test.aptitude or 'base'} {setup.aptitude}")
    if setup.unclamped != setup.target:
        target.append(f"held at {setup.target}")
    lines = [
        f"{count(setup.pool, 'die', 'dice')}{': ' if pool else ''}{', '.join(pool)}",
        f"TN {setup.target}{': ' if target else ''}{', '.join(target)}",
    ]
    for effect in setup.effects:
        if effect.status in given.waived:
            lines.append(f"{effect.label} is waived")
        elif not setup.applies(effect):
            lines.append(f"{effect.label}: no penalty on the {effect.spares}")
    if test.specialization and not setup.specialization and not veiled:
        lines.append(f"No {test.specialization} Specialization, so no reroll for it")
    return lines


def _rerolls(check: Check) -> list[str]:
    setup, lines = check.setup, []
    for effect in (effect for effect in setup.active if effect.forced):
        forced = [f"{die.trail[0]} → {die.trail[1]}" for die in check.dice if die.forced]
        lines.append(f"{effect.label} forced {', '.join(forced) or 'nothing: no die succeeded'}")
    sources = [setup.specialization] if setup.specialization else []
    sources += [f"{setup.circumstances.rerolls} granted"] if setup.circumstances.rerolls else []
    sources += [f"{count(check.tokens_used, 'token')} spent"] if check.tokens_used else []
    return lines + ([f"Rerolls: {', '.join(sources)}"] if sources else [])


def attribute_rows(
    label: Callable[[Attribute], str], link: Callable[[Attribute], str]
) -> list[Row]:
    buttons = [Button(label(attribute), link(attribute), "blue") for attribute in Attribute]
    # A phone fits three bare names on a row, but only two that carry their chance.
    across = 2 if "%" in buttons[0].label else 3
    return [buttons[at : at + across] for at in range(0, len(buttons), across)]


async def priced_attributes(
    test: Test, sheet: Sheet | None, given: Circumstances, *, veiled: bool = False
) -> Callable[[Attribute], str]:
    """Labels with each Attribute's dice and chance."""
    if sheet is None or veiled:
        return lambda attribute: attribute.short

    def label(attribute: Attribute) -> str:
        setup = prepare(replace(test, attribute=attribute), sheet, given)
        chance = percent(odds_of(setup, sheet.tokens).passing)
        return f"{attribute.short} {setup.pool}d{'' if test.collective else f' {chance}'}"

    return (await asyncio.to_thread(lambda: {a: label(a) for a in Attribute})).__getitem__


def _who(record: Record[Roll]) -> str:
    return plain(record.value.who) if record.owner and record.visibility != "blind" else "a GM"


async def draw(table: Table, record: Record[Roll]) -> Card:
    roll = record.value
    character = await table.get(SHEET, roll.character)
    sheet = character.value if character else None
    heading = f"{roll.who} · {roll.test}"
    context = [plain(str(line)) for line in (roll.stake, roll.note) if line]
    if roll.check is None:
        label = await priced_attributes(roll.test, sheet, roll.circumstances, veiled=roll.npc)
        rows = attribute_rows(label, lambda attribute: press("lr.approach", record, attribute))
        lines = [*context, f"Waiting for {_who(record)} to pick an Attribute."]
        return Card("Choose an approach", lines, rows=rows, heading=heading, tone="waiting")
    check, tokens = roll.check, sheet.tokens if sheet else 0
    lines = [bold(line) for line in (roll.settlement.lines if roll.settlement else ())]
    lines += [" · ".join(map(_die_text, check.dice, check.scores)), *context]
    footer = " · ".join(working(check.setup, veiled=roll.npc) + _rerolls(check))
    if not roll.final:
        pending = " **Nothing applies until it is final.**" if roll.stake else ""
        lines.append(f"{_left(check, tokens)}{pending} Waiting for {_who(record)}.")
    rows = [*_dice_rows(record, check, tokens), *_controls(table, record, check)]
    if roll.settlement and roll.settlement.choosing:
        lines.append(f"Waiting for {_who(record)} to choose how the fear comes out.")
    tone: Tone = "plain" if roll.part != "alone" else "good" if check.passed else "bad"
    waits = not roll.final or bool(roll.settlement and roll.settlement.choosing)
    # Someone else's action made this roll, so its player may not be looking.
    ping = [record.owner] if waits and record.owner not in (0, table.actor.user) else []
    return Card(result(roll), lines, (), rows, heading, footer, tone, ping=ping)


def _die_text(die: Die, scored: int) -> str:
    shown = _trail(die)
    return f"**{shown}** ({signed(scored)})" if scored else shown


def _left(check: Check, tokens: int) -> str:
    left = [count(check.rerolls_left, "reroll")] if check.rerolls_left else []
    left += [count(tokens, "Inspiration token")] if tokens else []
    if left:
        first = "claim a Specialization if it fits, " if check.setup.claimable else ""
        return f"{' and '.join(left)} left: {first}tap a die, or Keep."
    return "Claim a Specialization if it fits, or Keep." if check.setup.claimable else "Tap Keep."


def _dice_rows(record: Record[Roll], check: Check, tokens: int) -> Iterable[Row]:
    live = not record.value.final and bool(check.rerolls_left or tokens)
    labels = [f"{die.face} ({signed(n)})" for die, n in zip(check.dice, check.scores, strict=True)]
    if len(labels) <= DICE_AS_BUTTONS:
        yield [
            Button(label, press("lr.die", record, at), _STYLES[scored], not live)
            for at, (label, scored) in enumerate(zip(labels, check.scores, strict=True))
        ]
    elif live:
        options = [Option(f"Die {at + 1}: {label}", str(at)) for at, label in enumerate(labels)]
        yield Menu("Reroll a die", press("lr.die", record), options)


def _controls(table: Table, record: Record[Roll], check: Check) -> Iterable[Row]:
    roll, claimable = record.value, list(enumerate(check.setup.claimable))
    if roll.settlement and roll.settlement.choosing:
        calm = ["calm"] if table.house(PANIC_SUCCESS) == "may-stay-calm" else []
        yield [
            Button(
                choice.title().replace("Calm", "Stay calm"),
                press("lr.fear", record, choice),
                "blue",
            )
            for choice in ("enraged", "panicked", *calm)
        ]
    elif not roll.final and claimable and roll.npc and not record.hidden:
        yield [Button("Claim a Specialization…", press("lr.claims", record), "blue")]
    elif not roll.final and len(claimable) > 3:
        options = [Option(name, str(at)) for at, name in claimable]
        yield Menu("Claim a Specialization", press("lr.claim", record), options)
    elif not roll.final:
        yield [
            Button(f"Claim {name}", press("lr.claim", record, at), "blue") for at, name in claimable
        ]
    buttons = []
    if not roll.final:
        buttons += [Button("Keep", press("lr.keep", record), "blue")]
        buttons += [Button("Advice", press("lr.advice", record))]
    elif not roll.contest and not roll.stake:
        buttons += [Button("Again", press("lr.again", record))]
    if not roll.stake or roll.stake.sort == "recovery":
        for intent in {effect.spares for effect in check.setup.active if effect.spares}:
            buttons.append(Button(f"It's the {intent}", press("lr.mark", record, intent)))
    yield [*buttons, Button("Adjust", press("lr.adjust", record))]


def claims(record: Record[Roll], check: Check) -> Card:
    """An NPC's Specializations are on its sheet, so they are offered in private."""
    options = [Option(name, str(at)) for at, name in enumerate(check.setup.claimable)]
    question = "Which Specialization fits?"
    return aside(question, choices(question, press("lr.claimed", record), options))


def adjust_panel(record: Record[Roll]) -> Card:
    assert record.value.check
    setup = record.value.check.setup
    targets = [Option(f"TN {n}", str(n)) for n in range(1, SIDES) if n != setup.target]
    statuses = {effect.status: Option(effect.label, effect.status) for effect in setup.active}
    rows: list[Row] = [
        [Button("Grant a reroll", press("lr.adjusted", record, "reroll"), "blue")],
        Menu(f"Change TN {setup.target}", press("lr.adjusted", record, "target"), targets),
        Menu("Waive a status", press("lr.adjusted", record, "waive"), list(statuses.values())),
    ]
    return aside(f"Adjust {record.value.who}'s roll. The faces stay as they are.", rows)


def _feeds(record: Record[Roll]) -> list[Ref]:
    return [(CONTEST.name, record.value.contest)] if record.value.contest else []


VIEW = View(ROLL, draw, feeds=_feeds)
