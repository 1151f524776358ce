"""/status remove and list, for both statuses and circumstances, and the autocomplete of /status."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from bot import roster
from bot.roster import Character
from bot.scenes import circumstances, combatants, lifecycle, modifiers
from bot.scenes.circumstances import values
from bot.scenes.rules import all_rules, offered_rules
from bot.scenes.verbs import Condition
from bot.table import Table
from bot.ui.card import Card, Reply
from cogs.scenes import ready_circumstances
from cogs.scenes.actions import targets, verbs
from cogs.scenes.actions.circumstances import describe_in_effect, end_on_characters, end_on_scene
from cogs.scenes.actions.targets import Rules
from rules.circumstances.notation import list_effects
from rules.circumstances.values import Circumstance
from rules.errors import Refusal
from rules.text import (
    Text,
    fold,
    in_english,
    listing,
    say,
    tidy,
    to_type,
    unaccented,
    unfilled,
    unknown,
)


async def _held_by(table: Table, characters: list[Character]) -> list[Circumstance]:
    found = [await modifiers.in_effect(table, character) for character in characters]
    return [each for own, scene in found for each in values((*own, *scene))]


async def _end_for_gm(table: Table, name: str) -> Reply:
    """Ends the scene's circumstance or, if just one character here has it, theirs."""
    if ended := await end_on_scene(table, name):
        return ended
    present: list[Character] = await combatants.present(table, None)
    held = await circumstances.by_character(table)
    holders = [c for c in present if any(each.id == fold(name) for each in held[c.key])]
    if holders[1:]:
        names = listing(holder.name for holder in holders)
        raise Refusal("{names} have that. Name them in character.", names=names)
    return await end_on_characters(table, holders, name)


async def remove_status(table: Table, names: str | None, given: Condition) -> Reply:
    every = [
        *values(await circumstances.on_scene(table)),
        *(each for own in (await circumstances.by_character(table)).values() for each in own),
    ]
    labels = verbs.status_labels(all_rules(table))
    name = in_english(given.status[:200], labels | {each.id: each.name for each in every})
    status = replace(given, status=fold(name))
    if table.gm and not names and (ended := await _end_for_gm(table, status.status)):
        return ended
    who: list[Character] = []
    if names or status.status in labels or await roster.active(table, None):
        rules, who = await verbs.find_subjects(table, names, status, "own")
        if ended := await end_on_characters(table, who, status.status):
            return ended
    if status.status not in labels:
        held = [*await _held_by(table, who), *values(await circumstances.on_scene(table))]
        raise unknown(
            unfilled("There is no status or circumstance called {name} there."),
            given.status,
            [*(to_type(each.name) for each in held), *_list_statuses(labels)],
            say("See /status list."),
        )
    verb = verbs.supported_verb(rules, rules.verbs.remove_status, "status remove", status)
    return await verb(table, who, status)


async def list_statuses(table: Table, name: str | None) -> Reply:
    """Lists a character's or, for a member who has none, the scene's circumstances."""
    if not name and not await roster.active(table, None):
        lines = [await describe_in_effect(table, None) or say("None.")]
        return Card(say("Circumstances"), lines, heading=say("Scene"), private=True)
    rules, (character, *others) = await verbs.find_subjects(table, name, None)
    if others:
        raise Refusal("Name one character. The board's Details has everyone's statuses.")
    known = roster.within_reach(table, character, "known")
    held = await describe_in_effect(table, character) if known else ""
    if rules.verbs.list_statuses is None:
        return Card(
            say("Circumstances"), [held or say("None.")], heading=character.name, private=True
        )
    card = await rules.verbs.list_statuses(table, character)
    return (
        replace(card, fields=[*card.fields, (say("Circumstances"), held)])
        if isinstance(card, Card)
        else card
    )


async def _find_named(table: Table, options: Mapping[str, Any]) -> tuple[Rules, list[Character]]:
    """Returns the game and the characters that the `character` option names so far, if any."""
    try:
        likely = await targets.rank_games(table)
        return await targets.find_targets(table, likely, options.get("character"), "known")
    except Refusal:
        return await lifecycle.game_here(table), []


async def suggest_removable(table: Table, _typed: str, options: Mapping[str, Any]) -> list[Text]:
    likeliest, who = await _find_named(table, options)
    if table.gm and not options.get("character"):
        who = await combatants.present(table, None)
    held = [*values(await circumstances.on_scene(table)), *await _held_by(table, who)]
    return [*(each.name for each in held), *_offered_statuses(table, likeliest)]


async def suggest_statuses(table: Table, _typed: str, options: Mapping[str, Any]) -> list[str]:
    likeliest, _ = await _find_named(table, options)
    return _offered_statuses(table, likeliest)


def _offered_statuses(table: Table, likeliest: Rules) -> list[str]:
    return _list_statuses(verbs.status_labels((likeliest, *offered_rules(table))))


def _list_statuses(labels: Mapping[str, Text]) -> list[str]:
    return [to_type(label, word) for word, label in labels.items()]


async def suggest_ready(table: Table, _typed: str, options: Mapping[str, Any]) -> list[Text]:
    rules, _ = await _find_named(table, options)
    return [each.name for each in await ready_circumstances.offered(table, rules)]


async def suggest_effects(table: Table, typed: str, options: Mapping[str, Any]) -> list[str]:
    """Completes the last of a list of effects, with those of the character's or scene's game."""
    rules, _ = await _find_named(table, options)
    done, _, last = (part.strip() for part in tidy(typed).rpartition(","))
    effects = list_effects(rules.effects.dials)
    fitting = (word for word in effects if unaccented(word).startswith(unaccented(last)))
    return [f"{done}, {word}" if done else word for word in fitting]
