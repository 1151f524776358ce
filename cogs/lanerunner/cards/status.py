"""Cards about statuses: the questions, the list, and the ways to recover."""

import re
from collections.abc import Sequence
from functools import partial

from bot.scenes import short_ids
from bot.ui import custom_ids
from bot.ui.card import Button, Card, Option
from bot.ui.markup import bold, buttons_or_menu, menu, plain, private_card
from cogs.lanerunner import routes
from cogs.lanerunner.cards.attribute_buttons import BARE_APPROACHES, attribute_rows
from cogs.lanerunner.records import Character
from rules.errors import Refusal
from rules.lanerunner.status import Name, Status
from rules.lanerunner.status_changes import recovery_test
from rules.text import listing, width

_RELIEF = {"ends": "ends it", "lowers": "lowers it by 1", "to level 1": "lowers it to level 1"}


def status_tag(status: Status) -> str:
    """Returns a short id that changes with the status, so that a button made for it expires."""
    return custom_ids.checksum(f"{status.label}{status.breathing}")


def describe_effect(status: Status) -> str:
    return re.sub(r"\bX\b", str(status.level), status.rule.effect)


def relief_label(status: Status) -> str:
    return "Cannot breathe" if status.breathing else status.rule.otherwise


def _character_ids(characters: Sequence[Character]) -> tuple[str, ...]:
    return short_ids.of_characters(characters) if characters[1:] else (characters[0].key,)


def _question_card(
    question: str, option: str, rows: Sequence[Sequence[Button]], more: str = ""
) -> Card:
    if width(rows[0][0].id) > 100:
        raise Refusal(f"{question} Give it in the {option} option of /status add.")
    return private_card(question + more, rows)


def ask_status_attribute(characters: Sequence[Character], status: Status) -> Card:
    link = partial(routes.COMPLETE_STATUS, _character_ids(characters), status.name)
    rows = attribute_rows(BARE_APPROACHES, lambda attribute: link(attribute, str(status.level)))
    names = listing(character.name for character in characters)
    return _question_card(
        f"Which Attribute is {status.name.title()}, for {names}?", "attribute", rows
    )


def ask_level(characters: Sequence[Character], status: Status) -> Card:
    """Asks for a status's level. Each button carries its duration, or its type and location."""
    link = partial(routes.COMPLETE_STATUS, _character_ids(characters), status.name)
    detail = f"{status.damage}:{status.location}" if status.damage else ""
    if status.name is Name.STUNNED:
        detail = status.duration or str(status.rounds)
    levels = map(str, range(1, 4 if status.name is Name.FEAR else 6))
    buttons = [Button(level, link(level, detail), "blue") for level in levels]
    question = f"What level of {status.name.title()}, for {listing(c.name for c in characters)}?"
    more = "" if status.name is Name.FEAR else " For more than 5, use the level option."
    return _question_card(question, "level", [buttons], more)


def ask_which_ends(character: Character, statuses: list[Status]) -> Card:
    options = [Option(s.label, routes.REMOVE_STATUS(character, status_tag(s))) for s in statuses]
    return private_card("Which one ends?", buttons_or_menu("Which one ends?", options))


def draw_status_list(character: Character) -> Card:
    sheet = character.value
    lines = ["**Unconscious**"] if sheet.unconscious else []
    lines += [f"{bold(str(status))}: {describe_effect(status)}" for status in sheet.statuses]
    return Card("Statuses", lines or ["None."], heading=character.name, private=True)


def draw_recoveries(patient: Character, statuses: list[Status], helper: Character | None) -> Card:
    lines, options, together = [], [], []
    link = partial(routes.RECOVER, patient.key, helper.key if helper else "")
    for status in statuses:
        ways = []
        for at, recovery in enumerate(status.recoveries):
            test = str(recovery_test(status, recovery))
            ways.append(f"{test} {_RELIEF[recovery.relief]}")
            label = test if len(statuses) == 1 else f"{status.label}: {test}"
            options.append(Option(label, link(f"{status_tag(status)}/{at}")))
            if not recovery.collective:
                together.append(
                    Option(f"Together: {label}", link(f"{status_tag(status)}/{at}/together"))
                )
        if way := relief_label(status):
            ways.append(f"“{way}” needs no check")
            options.append(
                Option(
                    way if len(statuses) == 1 else f"{status.label}: {way}",
                    link(status_tag(status)),
                )
            )
        ways += ["it ends with the scene"] if status.ends_with_scene else []
        lines.append(f"{bold(str(status))}: {plain(listing(ways, 'or'))}.")
    footer = (
        "Anyone can attempt a check, as their active character."
        if any(s.recoveries for s in statuses)
        else ""
    )
    rows = buttons_or_menu("Pick a recovery", options)
    rows.append(menu("Or as a collective check", together))
    return Card("Ways to recover", lines, rows=rows, heading=patient.name, footer=footer)
