"""Giving, ending and listing circumstances, for /status and for the board's panels."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot import roster
from bot.consent import Blows, Consent, Request
from bot.render.notices import Notice
from bot.roster import Character
from bot.scenes import circumstances, combatants, lifecycle, modifiers, story
from bot.scenes.circumstances import named, values
from bot.scenes.record import scene_in
from bot.scenes.rules import rules_of
from bot.table import Table
from bot.ui.card import Posts, Reply, Show
from cogs.scenes import ready_circumstances
from cogs.scenes.actions import targets, verbs
from cogs.scenes.actions.targets import Rules
from cogs.scenes.cards import notice
from rules.circumstances.notation import describe, read_circumstance
from rules.circumstances.values import Circumstance, Lasts
from rules.errors import Refusal
from rules.text import Text, Typed, fold, in_english, join, listing, quote, say

_THE_SCENE = say("The whole scene")


def read(rules: Rules, name: str, effect: str, lasts: Lasts) -> Circumstance:
    """Reads a typed circumstance as one of that game's."""
    stock = {str(each.name): each.name for each in ready_circumstances.stock(rules)}
    english = in_english(name, {**verbs.status_labels([rules]), **stock})
    made = read_circumstance(english, effect, lasts, rules.effects.dials)
    if english != name and english in stock:  # So that it follows the language.
        made = replace(made, name=stock[english])
    if made.id in rules.verbs.words.get("status", ()):
        raise Refusal(
            "{name} is a status in {game}. Give it with /status add, or use another name.",
            name=quote(name),
            game=rules.sheets.title,
        )
    return made


async def circumstance_command(
    table: Table, name: str, effect: str | None, names: str | None, lasts: Lasts
) -> Reply:
    if table.gm and not names:
        rules = await lifecycle.game_here(table)
        return await put_on_scene(table, rules, read(rules, name, effect or "", lasts))
    rules, who = await targets.find_targets(table, await targets.rank_games(table), names, "known")
    return await put_on_characters(table, who, read(rules, name, effect or "", lasts))


async def put_on_scene(table: Table, rules: Rules, new: Circumstance) -> Posts:
    """Puts a GM's circumstance on the scene, and starts one if none is running."""
    if new.mark:
        raise Refusal("That effect is for characters, and not for a whole scene. Name them.")
    started = not await lifecycle.live_game(table)
    scene = await lifecycle.ensure_board(table, rules)
    if new.lasts == "roll":  # Each has a next roll of their own.
        if not (present := await combatants.present(table, rules.sheets.kind)):
            raise Refusal("Nobody is in this scene to have that on their next roll.")
        posts = await put_on_characters(table, present, new)
    else:
        await circumstances.give(table, None, replace(new, by_gm=True))
        await ready_circumstances.remember(table, rules, new)
        said = Notice(describe(new, rules.effects.dials), heading=_THE_SCENE)
        posts = [await notice.post(table, said)]
    return [*posts, Show(scene)] if started else posts


async def put_on_characters(
    table: Table, characters: Sequence[Character], new: Circumstance, *, as_theirs: bool = False
) -> Posts:
    """Gives a circumstance, or asks a GM to. `as_theirs` leaves a GM's gift its holder's to end."""
    rules = rules_of(table, characters[0])
    new = replace(new, by_gm=table.gm and not as_theirs)
    if new.out:  # “All NPCs flee” is not about those who have fallen or given up.
        out = await circumstances.keys_of_out(table)
        standing = [c for c in characters if not (c.key in out or rules.down(c.value))]
        characters = standing or characters
    for character in characters:
        await circumstances.check_room(table, character, new)
    if table.gm:
        await ready_circumstances.remember(table, rules, new)
    gifts = [(character, _named_for(table, character, new)) for character in characters]
    if new.is_harmless and all(map(table.controls, characters)):
        return await _give_to_all(table, gifts)
    return await REQUESTS.inflict_all(table, gifts, describe(gifts[0][1], rules.effects.dials))


def _named_for(table: Table, character: Character, new: Circumstance) -> Circumstance:
    """Makes what a member calls their own character's circumstance theirs to have forgotten."""
    if isinstance(new.name, str) and character.owner == table.actor.user:
        return replace(new, name=Typed(new.name, character.key))
    return new


def _hide_with_unmet(table: Table, characters: Sequence[Character]) -> None:
    """Makes the step secret if it is about an NPC who is not on this board."""
    if any(roster.is_npc(c) and c.channel != table.actor.channel for c in characters):
        table.keep_secret()


async def _give_to_all(table: Table, gifts: Blows[Any, Circumstance]) -> Posts:
    characters, new = [character for character, _ in gifts], gifts[0][1]
    rules = rules_of(table, characters[0])
    _hide_with_unmet(table, characters)
    for character, theirs in gifts:
        had = await circumstances.on_character(table, character) if new.out else ()
        await circumstances.end(table, (each for each in had if each.value.circumstance.out))
        await circumstances.give(table, await combatants.save_in_scene(table, character), theirs)
    posts = [await _announce(table, describe(new, rules.effects.dials), characters)]
    scene = await scene_in(table)
    if not (new.out and scene and table.visibility == "public"):
        return posts
    story.narrate_fate(table, scene.value, new.mark, characters)
    return [*posts, *(await rules.taken_out(table, scene, characters) if rules.taken_out else ())]


REQUESTS = Consent(
    "circumstance.request", None, Request[Circumstance], together=_give_to_all, gm_only=True
)


async def _announce(table: Table, title: Text, characters: Sequence[Character]) -> Show:
    heading = listing(character.name for character in characters) or _THE_SCENE
    about = characters[0].key if len(characters) == 1 else ""
    return await notice.post(table, Notice(title, heading=heading, about=about), *characters)


async def end_on_scene(table: Table, name: str) -> Posts:
    """Ends the scene's circumstance of that name. Returns nothing if it has none."""
    wanted = fold(name)
    found = named(await circumstances.on_scene(table), wanted)
    if not found:
        return []
    await circumstances.end(table, found)
    present: list[Character] = await combatants.present(table, None)
    for character in present:
        for record in named(await circumstances.on_character(table, character), wanted):
            own = record.value.circumstance
            if own.mark == "exempt" and own.lasts == "scene":
                await table.delete(record)
    return [await _announce(table, say("{status} ends", status=values(found)[0].name), ())]


async def end_on_characters(table: Table, characters: Sequence[Character], name: str) -> Posts:
    """Ends their own of that name or, failing any, exempts them from the scene's.

    Returns nothing if neither has one.
    """
    wanted, ending, exempting = fold(name), [], []
    for character in characters:
        own = await circumstances.on_character(table, character)
        _, scene = await modifiers.in_effect(table, character)
        ending += [(character, each) for each in named(own, wanted)]
        exempting += [(character, each) for each in named(scene, wanted)]
    if not (found := ending or exempting):
        return []
    who, records = [character for character, _ in found], [record for _, record in found]
    circumstances.require_removable(table, records)
    first = records[0].value.circumstance
    if not ending:
        exemption = replace(first.exemption(first.lasts), by_gm=True)
        return await _give_to_all(table, [(character, exemption) for character in who])
    _hide_with_unmet(table, who)
    await circumstances.end(table, records)
    if first.out and (record := await scene_in(table)):
        story.narrate_fate(table, record.value, "back", who)
    if first.mark == "exempt":
        return [await _announce(table, say("No longer exempt from {name}", name=first.name), who)]
    return [await _announce(table, say("{status} ends", status=first.name), who)]


async def describe_in_effect(table: Table, character: Character | None) -> Text:
    """Returns a line for each circumstance that bears on someone: the scene's, and their own."""
    rules = rules_of(table, character) if character else await lifecycle.game_here(table)
    own, scene = await modifiers.in_effect(table, character)
    around = (
        say("{circumstance}, on the scene", circumstance=describe(each, rules.effects.dials))
        for each in values(scene)
        if rules.effects.knows(each)
    )
    return join("\n", [*around, *(describe(each, rules.effects.dials) for each in values(own))])
