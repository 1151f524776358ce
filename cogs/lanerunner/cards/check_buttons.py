"""The buttons and prompt of a check, on its own card or on an attack's or a harm report's."""

from collections.abc import Sequence

from bot.render.reports import Owed
from bot.sheets import A_GM
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Card, Option, Row, Style
from bot.ui.markup import buttons_or_menu, menu, private_card
from bot.ui.pictures import Face
from cogs.lanerunner import routes
from cogs.lanerunner.records import PANIC_SUCCESS, SHEET, Roll
from rules.lanerunner.check import SIDES, Check
from rules.lanerunner.status import Name
from rules.names import shown
from rules.text import Text, listing, plural, say, sentences, signed

DICE_AS_BUTTONS = 15
# On another record's card, the dice share five rows with more.
DICE_AS_BUTTONS_SHARED = 5
_STYLES: dict[int, Style] = {2: "green", 1: "green", 0: "grey", -1: "red"}


def awaited_name(record: Record[Roll]) -> Text:
    return record.value.who if record.owner and record.visibility != "blind" else A_GM


def prompt_line(record: Record[Roll], check: Check, tokens: int) -> Text:
    """Returns the line that tells an open roll's player what to do."""
    roll, who = record.value, awaited_name(record)
    if roll.final:
        return say("Waiting for {who} to choose how the fear comes out.", who=who)
    return sentences(
        _describe_rerolls_left(check, tokens),
        say("**Nothing applies until it is final.**") if roll.stake else "",
        say("Waiting for {who}.", who=who),
    )


def _describe_rerolls_left(check: Check, tokens: int) -> Text:
    free, claimable = check.rerolls_left, check.setup.claimable
    left = [plural(free, "{n} reroll", "{n} rerolls")] if free else []
    left += [plural(tokens, "{n} Inspiration token", "{n} Inspiration tokens")] if tokens else []
    if not left:
        return say("Claim a Specialization if it fits, or Keep.") if claimable else say("Tap Keep.")
    if claimable:
        return say(
            "{rerolls} left: claim a Specialization if it fits, tap a die, or Keep.",
            rerolls=listing(left),
        )
    return say("{rerolls} left: tap a die, or Keep.", rerolls=listing(left))


def dice_faces(check: Check) -> list[Face]:
    scored = zip(check.dice, check.scores, strict=True)
    return [Face.scoring(SIDES, die.face, score) for die, score in scored]


def dice_row(record: Record[Roll], check: Check, tokens: int) -> Row:
    roll = record.value
    if roll.final or not (check.rerolls_left or tokens):
        return []
    labels = [f"{die.face} ({signed(n)})" for die, n in zip(check.dice, check.scores, strict=True)]
    if len(labels) > (DICE_AS_BUTTONS_SHARED if roll.home else DICE_AS_BUTTONS):
        options = (
            Option(say("Die {n}: {face}", n=at + 1, face=label), routes.REROLL_DIE(record, at))
            for at, label in enumerate(labels)
        )
        return menu(say("Reroll a die"), list(options))
    return [
        Button(label, routes.REROLL_DIE(record, at), _STYLES[check.scores[at]], face=face)
        for at, (label, face) in enumerate(zip(labels, dice_faces(check), strict=True))
    ]


def choice_row(table: Table, record: Record[Roll], check: Check) -> Row:
    """Returns the Specializations to claim or, after a passed Panic Check, its choices."""
    roll, claimable = record.value, list(enumerate(map(shown, check.setup.claimable)))
    if roll.choosing:
        ways: dict[routes.PanicChoice, Text] = {
            "enraged": Name.ENRAGED.text,
            "panicked": Name.PANICKED.text,
        }
        if table.house(PANIC_SUCCESS) == "may-stay-calm":
            ways["calm"] = say("Stay calm")
        return [
            Button(label, routes.CHOOSE_PANIC(record, way), "blue") for way, label in ways.items()
        ]
    if roll.final or not claimable:
        return []
    if roll.npc and not record.hidden:
        return [Button(say("Claim a Specialization…"), routes.ASK_CLAIM(record), "blue")]
    if len(claimable) > 3:
        options = [Option(name, routes.CLAIM(record, at)) for at, name in claimable]
        return menu(say("Claim a Specialization"), options)
    return [
        Button(say("Claim {name}", name=name), routes.CLAIM(record, at), "blue")
        for at, name in claimable
    ]


def action_buttons(record: Record[Roll], check: Check) -> list[Button]:
    roll, found = record.value, []
    if not roll.final:
        found += [
            Button(say("Keep"), routes.KEEP(record), "blue"),
            Button(say("Advice"), routes.ADVICE(record)),
        ]
    elif not (roll.contest or roll.stake or roll.home):
        found.append(Button(say("Again"), routes.ROLL_AGAIN(record)))
    if roll.markable:
        for intent in sorted({effect.spares for effect in check.setup.active if effect.spares}):
            label = say("It's the escape") if intent == "escape" else say("It's the attack")
            found.append(Button(label, routes.MARK_INTENT(record, intent)))
    return found


def ask_specialization(record: Record[Roll], check: Check) -> Card:
    """Offers an NPC's Specializations in private, since its sheet is secret."""
    claimable = enumerate(map(shown, check.setup.claimable))
    options = [Option(name, routes.CLAIM_FROM_PROMPT(record, at)) for at, name in claimable]
    question = say("Which Specialization fits?")
    return private_card(question, buttons_or_menu(question, options))


async def open_roll_prompts(table: Table, rolls: Sequence[Record[Roll]]) -> list[Owed]:
    """Returns prompts for open rolls on another record's card. Only the first gets buttons."""
    if not rolls:
        return []
    first, check = rolls[0], rolls[0].value.check
    assert check
    character = await table.get(SHEET, first.value.character)
    tokens = character.value.tokens if character else 0
    rows = [
        dice_row(first, check, tokens),
        choice_row(table, first, check),
        action_buttons(first, check),
    ]
    line = prompt_line(first, check, tokens)
    if first.value.part != "active":
        whose = say("**{name}**'s {roll}.", name=first.value.who, roll=first.value.purpose.noun)
        line = sentences(whose, line)
    later = [
        Owed(say("Then **{name}**'s {roll}.", name=r.value.who, roll=r.value.purpose.noun))
        for r in rolls[1:]
    ]
    return [Owed(line, rows, first.owner), *later]
