"""A check's card: the result, then the dice, then the working."""

from functools import partial

from bot.scenes.record import ended_since
from bot.store.records import Record, Ref
from bot.table import Table
from bot.ui.card import Button, Card, Tone
from bot.ui.markup import bold, plain
from bot.ui.pictures import DiceLine
from bot.views import View, Wait
from cogs.lanerunner import routes
from cogs.lanerunner.cards import check_buttons
from cogs.lanerunner.cards.attribute_buttons import approaches_for_test, attribute_rows
from cogs.lanerunner.records import CONTEST, ROLL, SHEET, Roll
from rules.lanerunner.check import Check, Die, Setup
from rules.text import count, minus, signed, successes


def format_tally(check: Check) -> str:
    effects = f" · {count(check.side_effects, 'side effect')}" if check.side_effects else ""
    return f"{successes(check.total)}{' (counts as 0)' if check.total < 0 else ''}{effects}"


def format_result(roll: Roll) -> str:
    """Returns the verdict and the tally. A roll that is compared with others has only a tally."""
    assert roll.check
    if roll.part != "alone":
        return format_tally(roll.check)
    return f"{'Success' if roll.check.passed else 'Failure'} · {format_tally(roll.check)}"


def _format_trail(die: Die) -> str:
    faces = [str(face) for face in die.trail]
    return " → ".join(faces if len(faces) <= 8 else [faces[0], "…", *faces[-5:]])


def format_dice(roll: Roll) -> str:
    assert roll.check
    return f"TN {roll.check.setup.target}: {', '.join(map(_format_trail, roll.check.dice))}"


def explain_setup(setup: Setup, *, veiled: bool) -> list[str]:
    """Returns where the pool and the TN come from. `veiled` shows modifiers, but not scores."""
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


def _explain_rerolls(check: Check) -> list[str]:
    setup, lines = check.setup, []
    for effect in (effect for effect in setup.active if effect.forced):
        forced = [f"{die.trail[0]} → {die.trail[1]}" for die in check.dice if die.forced]
        lines.append(f"{effect.label} forced {', '.join(forced) or 'nothing: no die succeeded'}")
    sources = [setup.specialization] if setup.specialization else []
    sources += [f"{setup.circumstances.rerolls} granted"] if setup.circumstances.rerolls else []
    sources += [f"{count(check.tokens_used, 'token')} spent"] if check.tokens_used else []
    return lines + ([f"Rerolls: {', '.join(sources)}"] if sources else [])


def footnotes(roll: Roll) -> list[str]:
    assert roll.check
    return explain_setup(roll.check.setup, veiled=roll.npc) + _explain_rerolls(roll.check)


def _format_faces(check: Check) -> str:
    dice = zip(map(_format_trail, check.dice), check.scores, strict=True)
    return " · ".join(f"**{shown}** ({signed(n)})" if n else shown for shown, n in dice)


def format_brief(roll: Roll) -> str:
    """Returns a roll in Markdown, for showing on another record's card."""
    assert roll.check
    who = f"{bold(roll.who)}'s {roll.purpose}" if roll.stake else bold(roll.who)
    lines = [
        f"{who}: {format_result(roll)}",
        f"TN {roll.check.setup.target}: {_format_faces(roll.check)}",
    ]
    came_of_it = " ".join(roll.settlement.lines if roll.settlement else ())
    lines += [f"↳ {bold(came_of_it)}"] if came_of_it else []
    return DiceLine("\n".join(lines), check_buttons.dice_faces(roll.check), after=1)


def unchosen_impairment_lines(roll: Roll) -> list[str]:
    return [f"Rolled with {count(roll.owing, 'Impairment')} still to choose."] * bool(roll.owing)


async def draw(table: Table, record: Record[Roll]) -> Card:
    roll = record.value
    character = await table.get(SHEET, roll.character)
    sheet = character.value if character else None
    heading = f"{roll.who} · {roll.test}"
    context = [plain(str(line)) for line in (roll.stake, roll.note) if line]
    if roll.check is None:
        labels = approaches_for_test(roll.test, sheet, roll.circumstances, veiled=roll.npc)
        picks = attribute_rows(labels, partial(routes.PICK_ATTRIBUTE, record))
        lines = [
            *context,
            f"Waiting for {check_buttons.awaited_name(record)} to pick an Attribute.",
        ]
        return Card("Choose an approach", lines, rows=picks, heading=heading, tone="waiting")
    check, tokens = roll.check, sheet.tokens if sheet else 0
    lines = [bold(line) for line in (roll.settlement.lines if roll.settlement else ())]
    lines += [
        DiceLine(_format_faces(check), check_buttons.dice_faces(check)),
        *context,
        *unchosen_impairment_lines(roll),
    ]
    lines += [check_buttons.prompt_line(record, check, tokens)] if roll.open else []
    last = [
        *check_buttons.action_buttons(record, check),
        Button("Adjust", routes.ASK_ADJUST(record)),
    ]
    if roll.owing and character and character.value.crossings:
        last.append(Button("Choose Impairments", routes.GATHER_FROM_SHEET(character), "red"))
    rows = [
        check_buttons.dice_row(record, check, tokens),
        check_buttons.choice_row(table, record, check),
        last,
    ]
    tone: Tone = "plain" if roll.part != "alone" else "good" if check.passed else "bad"
    footer, ping = " · ".join(footnotes(roll)), [record.owner] if roll.open else []
    return Card(
        format_result(roll), lines, (), rows, heading, footer, tone, ping=ping, about=roll.character
    )


async def roll_waits(table: Table, record: Record[Roll]) -> list[Wait]:
    roll = record.value
    if not roll.open:
        return []
    character = await table.get(SHEET, roll.character)
    if (roll.character and not character) or await ended_since(table, record.channel, record.rev):
        return []
    user = character.owner if character and not record.hidden else record.owner
    user = 0 if record.visibility == "blind" else user
    if roll.check is None:
        return [Wait(roll.who, f"pick an Attribute for {roll.test}", user)]
    if roll.choosing:
        return [Wait(roll.who, "choose how the fear comes out", user)]
    return [
        Wait(roll.who, f"reroll or keep the {roll.purpose}", user, otherwise=routes.KEEP(record))
    ]


async def _waits(table: Table, record: Record[Roll]) -> list[Wait]:
    return [] if record.value.home else await roll_waits(table, record)


def _feeds(record: Record[Roll]) -> list[Ref]:
    return [(CONTEST.name, record.value.contest)] if record.value.contest else []


VIEW = View(ROLL, draw, feeds=_feeds, within=lambda record: record.value.home, waits=_waits)
