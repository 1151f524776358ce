"""A check's card: the result, then the dice, then the working."""

from dataclasses import replace
from functools import partial

from bot.scenes import gate
from bot.scenes.buttons import modifier_button
from bot.scenes.record import ended_since
from bot.store.records import Record, Ref
from bot.table import Table
from bot.ui.card import Button, Card, Tone
from bot.ui.markup import as_message, bold
from bot.ui.pictures import DiceLine
from bot.views import View, Wait
from cogs.lanerunner import bearing, routes
from cogs.lanerunner.cards import check_buttons
from cogs.lanerunner.cards.attribute_buttons import approaches_for_test, attribute_rows
from cogs.lanerunner.records import CONTEST, GAME, ROLL, SHEET, Roll, Stake
from cogs.lanerunner.stakes import TOO_LATE, is_moot
from rules.circumstances.modifiers import describe_modifiers, describe_waived
from rules.lanerunner.check import Check, Die, Setup, Verdict
from rules.lanerunner.effects import DIALS, REROLLS, TN
from rules.lanerunner.phrases import scored
from rules.names import shown
from rules.text import (
    Text,
    join,
    labelled,
    minus,
    plural,
    say,
    sentences,
    shorten,
    signed,
    successes,
)


def format_tally(check: Check) -> Text:
    total, effects = successes(check.total), check.side_effects
    parts = (
        say("{successes} (counts as 0)", successes=total) if check.total < 0 else total,
        plural(effects, "{n} side effect", "{n} side effects") if effects else "",
    )
    return join(" · ", parts)


def format_result(roll: Roll) -> Text:
    """Returns the verdict and the tally. A roll that is compared with others has only a tally."""
    assert roll.check
    if roll.part != "alone":
        return format_tally(roll.check)
    verdict = Verdict.SUCCESS if roll.check.passed else Verdict.FAILURE
    return join(" · ", [verdict, format_tally(roll.check)])


def against(active: int, opposition: int) -> Text:
    return say("{active} against {opposition}", active=active, opposition=opposition)


def so_far(score: Text) -> Text:
    return say("{score} so far", score=score)


def consequence(text: Text) -> Text:
    """Returns the line under a roll that says what came of it."""
    return join(" ", ["↳", bold(text)])


def _format_trail(die: Die) -> str:
    faces = [str(face) for face in die.trail]
    return " → ".join(faces if len(faces) <= 8 else [faces[0], "…", *faces[-5:]])


def _at_target(setup: Setup, details: Text) -> Text:
    return say("TN {n}: {details}", n=setup.target, details=details)


def format_dice(roll: Roll) -> Text:
    assert roll.check
    return _at_target(roll.check.setup, ", ".join(map(_format_trail, roll.check.dice)))


def _explain_pool(setup: Setup, *, veiled: bool) -> Text:
    attribute = setup.test.attribute
    steps = [] if veiled or not attribute else [scored(attribute.short, setup.natural)]
    steps += [say("{status} cuts it to 1", status=e.label) for e in setup.active if e.shrinks_pool]
    steps += [say("cyberware {n:+}", n=setup.cyberware)] if setup.cyberware and not veiled else []
    return labelled(plural(setup.pool, "{n} die", "{n} dice"), join(", ", steps))


def _sources(setup: Setup, sort: str) -> list[tuple[Text, int]]:
    """Returns each circumstance that moves the TN, or gives rerolls, with its number."""
    bearing = (m for m in setup.circumstances.modifiers if m.sort == sort and not m.waived)
    return [(each.source or say("modifier"), each.n) for each in bearing]


def _explain_target(setup: Setup, *, veiled: bool) -> Text:
    test, adjustment = setup.test, setup.circumstances.adjustment
    steps: list[Text] = [say("modifier {n:+}", n=test.modifier)] if test.modifier else []
    steps += [scored(e.label, minus(-e.penalty)) for e in setup.active if e.penalty]
    steps += [scored(source, signed(n)) for source, n in _sources(setup, TN)]
    steps += [say("GM {n:+}", n=adjustment)] if adjustment else []
    steps += [say("held at {n}", n=setup.target)] if setup.unclamped != setup.target else []
    if not veiled and test.aptitude:
        steps.insert(0, scored(test.aptitude, setup.aptitude))
    elif not veiled and steps:
        steps.insert(0, say("base {n}", n=setup.aptitude))
    return _at_target(setup, join(", ", steps)) if steps else say("TN {n}", n=setup.target)


def explain_setup(setup: Setup, *, veiled: bool) -> list[Text]:
    """Returns where the pool and the TN come from. `veiled` shows modifiers, but not scores."""
    lines = [_explain_pool(setup, veiled=veiled), _explain_target(setup, veiled=veiled)]
    for effect in setup.effects:
        if effect.status in setup.circumstances.waived:
            lines.append(say("{status} is waived", status=effect.label))
        elif effect.spares and not setup.applies(effect):
            lines.append(
                say("{status}: no penalty on the escape", status=effect.label)
                if effect.spares == "escape"
                else say("{status}: no penalty on the attack", status=effect.label)
            )
    lines += describe_waived(setup.circumstances.modifiers)
    if setup.test.specialization and not setup.specialization and not veiled:
        name = shown(setup.test.specialization)
        lines.append(say("No {name} Specialization, so no reroll for it", name=name))
    return lines


def _explain_rerolls(check: Check) -> list[Text]:
    setup, granted, tokens = check.setup, check.setup.circumstances.rerolls, check.tokens_used
    forced = ", ".join(f"{die.trail[0]} → {die.trail[1]}" for die in check.dice if die.forced)
    lines: list[Text] = [
        say("{status} forced {rerolls}", status=effect.label, rerolls=forced)
        if forced
        else say("{status} forced nothing: no die succeeded", status=effect.label)
        for effect in setup.active
        if effect.forced
    ]
    sources = (
        shown(setup.specialization),
        plural(granted, "{n} granted", "{n} granted") if granted else "",
        *(say("{n} from {source}", n=n, source=source) for source, n in _sources(setup, REROLLS)),
        plural(tokens, "{n} token spent", "{n} tokens spent") if tokens else "",
    )
    if any(sources):
        lines.append(say("Rerolls: {sources}", sources=join(", ", sources)))
    return lines


def footnotes(roll: Roll) -> list[Text]:
    assert roll.check
    return explain_setup(roll.check.setup, veiled=roll.npc) + _explain_rerolls(roll.check)


def _format_faces(check: Check) -> Text:
    dice = zip(map(_format_trail, check.dice), check.scores, strict=True)
    return join(" · ", (say("**{die}** ({n:+})", die=die, n=n) if n else die for die, n in dice))


def _dice_line(check: Check) -> Text:
    return DiceLine(_format_faces(check), check_buttons.dice_faces(check))


def format_brief(roll: Roll) -> Text:
    """Returns a roll, for showing on another record's card."""
    assert roll.check
    who = (
        say("**{name}**'s {roll}", name=roll.who, roll=roll.purpose.noun)
        if roll.stake
        else bold(roll.who)
    )
    came_of_it = sentences(*roll.settlement.lines) if roll.settlement else ""
    lines = (
        labelled(who, format_result(roll)),
        _at_target(roll.check.setup, _format_faces(roll.check)),
        consequence(came_of_it) if came_of_it else "",
    )
    return DiceLine(join("\n", lines), check_buttons.dice_faces(roll.check), after=1)


def shorten_line(line: Text, limit: int) -> Text:
    """Like `shorten`, but a roll keeps its dice."""
    if isinstance(line, DiceLine):
        return DiceLine(shorten(line.line, limit), line.faces, line.after)
    return shorten(line, limit)


def unchosen_impairment_lines(roll: Roll) -> list[Text]:
    line = plural(
        roll.owing,
        "Rolled with {n} Impairment still to choose.",
        "Rolled with {n} Impairments still to choose.",
    )
    return [line] if roll.owing else []


def context_lines(stake: Stake | None, note: str) -> list[Text]:
    """Returns what hangs on a roll, and its note."""
    return [
        line for line in (stake.text if stake else "", as_message(note) if note else "") if line
    ]


async def draw(table: Table, record: Record[Roll]) -> Card:
    roll = record.value
    character = await table.get(SHEET, roll.character)
    sheet = character.value if character else None
    heading = join(" · ", [roll.who, roll.test])
    context = context_lines(roll.stake, roll.note)
    if await is_moot(table, record):
        title = format_result(roll) if roll.check else say("Not rolled")
        dice = [_dice_line(roll.check)] if roll.check else []
        return Card(title, [bold(TOO_LATE), *dice, *context], heading=heading, tone="muted")
    if roll.check is None:
        coming = replace(roll, picks=table.picks or roll.picks)
        modifiers = (await bearing.on_roll(table, coming, character)).modifiers
        given = replace(roll.circumstances, modifiers=modifiers)
        labels = approaches_for_test(roll.test, sheet, given, veiled=roll.npc)
        picks = attribute_rows(labels, partial(routes.PICK_ATTRIBUTE, record))
        who = check_buttons.awaited_name(record)
        lines = [*context, say("Waiting for {who} to pick an Attribute.", who=who)]
        picks += [[modifier_button(record, GAME)]] if roll.occasion else []
        footer = join(" · ", describe_modifiers(modifiers, DIALS))
        return Card(say("Choose an approach"), lines, (), picks, heading, footer, "waiting")
    check, tokens = roll.check, sheet.tokens if sheet else 0
    lines = [bold(line) for line in (roll.settlement.lines if roll.settlement else ())]
    lines += [_dice_line(check), *context, *unchosen_impairment_lines(roll)]
    lines += [check_buttons.prompt_line(record, check, tokens)] if roll.open else []
    last = [
        *check_buttons.action_buttons(record, check),
        Button(say("Adjust"), routes.ASK_ADJUST(record)),
    ]
    if roll.owing and character and character.value.crossings:
        last.append(Button(say("Choose Impairments"), routes.GATHER_FROM_SHEET(character), "red"))
    rows = [
        check_buttons.dice_row(record, check, tokens),
        check_buttons.choice_row(table, record, check),
        last,
    ]
    tone: Tone = "plain" if roll.part != "alone" else "good" if check.passed else "bad"
    footer, ping = join(" · ", footnotes(roll)), [record.owner] if roll.open else []
    return Card(
        format_result(roll), lines, (), rows, heading, footer, tone, ping=ping, about=roll.character
    )


async def roll_waits(table: Table, record: Record[Roll]) -> list[Wait]:
    roll = record.value
    if not roll.open or await is_moot(table, record):
        return []
    character = await table.get(SHEET, roll.character)
    if (roll.character and not character) or await ended_since(table, record.channel, record.rev):
        return []
    user = character.owner if character and not record.hidden else record.owner
    if roll.check is None:
        if character and await gate.why_not(table.in_public(), "roll", character):
            user = 0
        return [Wait(roll.who, say("pick an Attribute for {test}", test=roll.test), user)]
    if roll.choosing:
        return [Wait(roll.who, say("choose how the fear comes out"), user)]
    return [
        Wait(
            roll.who,
            roll.purpose.decide,
            user,
            otherwise=routes.KEEP(record),
        )
    ]


async def _waits(table: Table, record: Record[Roll]) -> list[Wait]:
    return [] if record.value.home else await roll_waits(table, record)


def _feeds(record: Record[Roll]) -> list[Ref]:
    return [(CONTEST.name, record.value.contest)] if record.value.contest else []


VIEW = View(ROLL, draw, feeds=_feeds, within=lambda record: record.value.home, waits=_waits)
