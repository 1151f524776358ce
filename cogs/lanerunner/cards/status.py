"""Cards about statuses: the questions, the list, and the ways to recover."""

import re
import zlib

from bot.ui.card import Button, Card, Menu, Option, press
from bot.ui.markup import aside, bold, choices, plain
from cogs.lanerunner.cards.roll import attribute_rows
from cogs.lanerunner.records import Character
from rules.errors import Refusal
from rules.lanerunner.conditions import recovery_test
from rules.lanerunner.status import Name, Status
from rules.text import listing, width

_RELIEF = {"ends": "ends it", "lowers": "lowers it by 1", "to level 1": "lowers it to level 1"}


def tag(status: Status) -> str:
    """A short id for a status as it stands, so that a button made for it expires if it changes."""
    return f"{zlib.crc32(f'{status.label}{status.breathing}'.encode()):x}"


def effect(status: Status) -> str:
    return re.sub(r"\bX\b", str(status.level), status.rule.effect)


def way_out(status: Status) -> str:
    return "Cannot breathe" if status.breathing else status.rule.otherwise


def ask_attribute(character: Character, status: Status) -> Card:
    rows = attribute_rows(
        lambda attribute: attribute.short,
        lambda attribute: press(
            "lr.status", None, character.key, status.name, attribute, status.level
        ),
    )
    return aside(f"Which Attribute of {character.name}'s is {status.name.title()}?", rows)


def ask_level(character: Character, status: Status) -> Card:
    """The rest of the status rides in the buttons' ids, after the level."""
    detail = [status.damage, status.location] if status.damage else []
    detail += [status.duration or str(status.rounds)] if status.name is Name.STUNNED else []
    buttons = [
        Button(
            str(level), press("lr.status", None, character.key, status.name, level, *detail), "blue"
        )
        for level in range(1, 4 if status.name is Name.FEAR else 6)
    ]
    question = f"What level of {status.name.title()} does {character.name} get?"
    if width(buttons[0].id) > 100:
        raise Refusal(f"{question} Give it in the level option.")
    more = "" if status.name is Name.FEAR else " For more than 5, use the level option."
    return aside(question + more, [buttons])


def ask_which(character: Character, statuses: list[Status]) -> Card:
    options = [Option(status.label, tag(status)) for status in statuses]
    return aside(
        "Which one ends?", choices("Which one ends?", press("lr.remove", character), options)
    )


def listed(character: Character) -> Card:
    sheet = character.value
    lines = ["**Unconscious**"] if sheet.unconscious else []
    lines += [f"{bold(str(status))}: {effect(status)}" for status in sheet.statuses]
    return Card("Statuses", lines or ["None."], heading=character.name, private=True)


def recoveries(patient: Character, statuses: list[Status], helper: Character | None) -> Card:
    lines, options, together = [], [], []
    for status in statuses:
        ways = []
        for at, recovery in enumerate(status.recoveries):
            test = str(recovery_test(status, recovery))
            ways.append(f"{test} {_RELIEF[recovery.relief]}")
            label = test if len(statuses) == 1 else f"{status.label}: {test}"
            options.append(Option(label, f"{tag(status)}/{at}"))
            if not recovery.collective:
                together.append(Option(f"Together: {label}", f"{tag(status)}/{at}/together"))
        if way := way_out(status):
            ways.append(f"“{way}” needs no check")
            options.append(
                Option(way if len(statuses) == 1 else f"{status.label}: {way}", tag(status))
            )
        ways += ["it ends with the scene"] if status.ends_with_scene else []
        lines.append(f"{bold(str(status))}: {plain(listing(ways, 'or'))}.")
    who = (patient.key, helper.key if helper else "")
    footer = (
        "Anyone can attempt a check, as their active character."
        if any(s.recoveries for s in statuses)
        else ""
    )
    rows = choices("Pick a recovery", press("lr.recover", None, *who), options)
    rows.append(Menu("Or as a collective check", press("lr.recover#all", None, *who), together))
    return Card("Ways to recover", lines, rows=rows, heading=patient.name, footer=footer)
