"""Cards about statuses: the questions, the list, and the ways to recover."""

from collections.abc import Sequence
from functools import partial

from bot.scenes import prompts, short_ids
from bot.ui import custom_ids
from bot.ui.card import Button, Card, Option
from bot.ui.markup import bold, buttons_or_menu, menu, private_card
from cogs.lanerunner import routes
from cogs.lanerunner.cards.attribute_buttons import BARE_APPROACHES, attribute_rows
from cogs.lanerunner.records import Character
from rules.errors import Refusal
from rules.lanerunner.notation import Test
from rules.lanerunner.status import Name, Recovery, Status
from rules.lanerunner.status_changes import recovery_test
from rules.text import Text, labelled, listing, say, sentences


def status_tag(status: Status) -> str:
    """Returns a short id that changes with the status, so that a button made for it expires."""
    return custom_ids.checksum(f"{status.label!s}{status.breathing}")


def describe_effect(status: Status) -> Text:
    return status.rule.describe(status.level)


def relief_label(status: Status) -> Text:
    return say("Cannot breathe") if status.breathing else status.rule.otherwise


def _character_ids(characters: Sequence[Character]) -> tuple[str, ...]:
    return short_ids.of_characters(characters) if characters[1:] else (characters[0].key,)


def _question_card(
    question: Text, instead: Text, rows: Sequence[Sequence[Button]], more: Text = ""
) -> Card:
    """Asks on buttons or, if their links would be too long, says what to do `instead`."""
    if not prompts.has_room(rows[0][0].id):
        raise Refusal(sentences(question, instead))
    return private_card(sentences(question, more), rows)


def ask_status_attribute(characters: Sequence[Character], status: Status) -> Card:
    link = partial(routes.COMPLETE_STATUS, _character_ids(characters), status.name)
    rows = attribute_rows(BARE_APPROACHES, lambda attribute: link(attribute, str(status.level)))
    names = listing(character.name for character in characters)
    question = say("Which Attribute is {status}, for {names}?", status=status.name, names=names)
    return _question_card(question, say("Give it in the attribute option of /status add."), rows)


def ask_level(characters: Sequence[Character], status: Status) -> Card:
    """Asks for a status's level. Each button carries its duration, or its type and location."""
    link = partial(routes.COMPLETE_STATUS, _character_ids(characters), status.name)
    detail = f"{status.damage}:{status.location}" if status.damage else ""
    if status.name is Name.STUNNED:
        detail = status.duration or str(status.rounds)
    levels = map(str, range(1, 4 if status.name is Name.FEAR else 6))
    buttons = [Button(level, link(level, detail), "blue") for level in levels]
    names = listing(character.name for character in characters)
    question = say("What level of {status}, for {names}?", status=status.name, names=names)
    more = "" if status.name is Name.FEAR else say("For more than 5, use the level option.")
    instead = say("Give it in the level option of /status add.")
    return _question_card(question, instead, [buttons], more)


def ask_which_ends(character: Character, statuses: list[Status]) -> Card:
    options = [Option(s.label, routes.REMOVE_STATUS(character, status_tag(s))) for s in statuses]
    question = say("Which one ends?")
    return private_card(question, buttons_or_menu(question, options))


def draw_status_list(character: Character) -> Card:
    sheet = character.value
    lines: list[Text] = [bold(say("Unconscious"))] if sheet.unconscious else []
    lines += [labelled(bold(status), describe_effect(status)) for status in sheet.statuses]
    return Card(say("Statuses"), lines or [say("None.")], heading=character.name, private=True)


def _describe_relief(test: Test, recovery: Recovery) -> Text:
    if recovery.relief == "ends":
        return say("{test} ends it", test=test)
    if recovery.relief == "lowers":
        return say("{test} lowers it by 1", test=test)
    return say("{test} lowers it to level 1", test=test)


def draw_recoveries(patient: Character, statuses: list[Status], helper: Character | None) -> Card:
    lines, options, together = [], [], []
    link = partial(routes.RECOVER, patient.key, helper.key if helper else "")
    for status in statuses:
        ways, tag, which = [], status_tag(status), status.label if statuses[1:] else ""
        for at, recovery in enumerate(status.recoveries):
            test = recovery_test(status, recovery)
            ways.append(_describe_relief(test, recovery))
            label = labelled(which, test)
            options.append(Option(label, link(f"{tag}/{at}")))
            if not recovery.collective:
                label = say("Together: {test}", test=label)
                together.append(Option(label, link(f"{tag}/{at}/together")))
        if way := relief_label(status):
            ways.append(say("“{way}” needs no check", way=way))
            options.append(Option(labelled(which, way), link(tag)))
        ways += [say("it ends with the scene")] if status.ends_with_scene else []
        lines.append(say("**{status}**: {ways}.", status=status, ways=listing(ways, "or")))
    footer = (
        say("Anyone can attempt a check, as their active character.")
        if any(s.recoveries for s in statuses)
        else ""
    )
    rows = buttons_or_menu(say("Pick a recovery"), options)
    rows.append(menu(say("Or as a collective check"), together))
    return Card(say("Ways to recover"), lines, rows=rows, heading=patient.name, footer=footer)
