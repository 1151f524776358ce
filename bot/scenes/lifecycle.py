"""Starting a scene, finding its game, moving to the next round, and spawning NPCs into it."""

import re
from dataclasses import replace
from itertools import count, islice
from typing import Any, TypeVar

from bot import biographies, roster
from bot.scenes import circumstances, combatants, story, templates
from bot.scenes.record import MOVED_ON, SCENE, SCENE_LIMIT, Scene, scene_in
from bot.scenes.rules import (
    SceneRules,
    find_rules,
    offered_rules,
    rules_of,
    rules_of_sheets,
)
from bot.scenes.templates import ORIGIN, Origin
from bot.store import recent
from bot.store.records import Kind, Record
from bot.table import Table
from bot.ui.card import Show
from rules.errors import Refusal, Settled, within
from rules.text import NAME_LIMIT, Text, fold, say

S = TypeVar("S")


def rules_for(table: Table, game: str) -> SceneRules[Any]:
    """Returns a game's rules by its name, or refuses a game that the host has left out."""
    return rules_of_sheets(table.registry, table.registry.game(game))


async def live_game(table: Table, channel: int = 0) -> SceneRules[Any] | None:
    """Returns the rules of a channel's running scene, by default this channel's, or None."""
    scene = await scene_in(table, channel)
    return find_rules(table, scene.value.game) if scene and scene.value.live else None


async def require_game(table: Table, rules: SceneRules[Any], newcomer: Text = "") -> None:
    """Refuses a character, or with no name a command, in a scene of another game."""
    if (live := await live_game(table)) and live.key != rules.key:
        if newcomer:
            raise Refusal(
                "This is a {game} scene, and {name} is of {other}.",
                game=live.sheets.title,
                name=newcomer,
                other=rules.sheets.title,
            )
        raise _wrong_game(live, rules)


def _wrong_game(played: SceneRules[Any], meant: SceneRules[Any]) -> Refusal:
    game, other = played.sheets.title, meant.sheets.title
    return Refusal("This is a {game} scene, and that is for {other}.", game=game, other=other)


async def game_played(table: Table) -> SceneRules[Any] | None:
    """Returns the board's game, else that of the last character played here, else the member's."""
    if rules := await live_game(table):
        return rules
    characters = [c for sheets in table.games for c in await table.all(sheets.kind)]
    last = await recent.last_touched(table, [character.ref for character in characters])
    played = next((character for character in characters if character.ref == last), None)
    character = played or await roster.active(table, None)
    rules = rules_of(table, character) if character else None
    return rules if rules and table.offers(rules.key) else None


async def game_here(table: Table) -> SceneRules[Any]:
    """Returns the game that is played here or, failing any, the first that is offered."""
    return await game_played(table) or offered_rules(table)[0]


async def require_played(table: Table, game: str) -> None:
    """Refuses one game's command for a whole scene, where only another game is played."""
    rules, played = rules_for(table, game), await game_played(table)
    if played and played.key != game and not await combatants.present(table, rules.sheets.kind):
        raise _wrong_game(played, rules)


async def live_scene(table: Table) -> Record[Scene]:
    """Returns this channel's scene for a button of its board, or refuses if it is over."""
    record = await scene_in(table)
    if not (record and record.value.live):
        raise Settled(MOVED_ON)
    return record


async def current_scene(table: Table) -> Record[Scene]:
    """Returns this channel's scene. If none is running, it begins one with no board."""
    record = await scene_in(table)
    if record and not record.value.ended:
        return record
    if record:
        # With an action of its own, so that its board is never taken for the last one's.
        return await table.save(replace(record, value=_next(record.value), action=table.seq))
    scene = Scene(game=(await game_here(table)).key)
    return await table.add(SCENE, scene, key=str(table.actor.channel), owner=0)


def _next(last: Scene) -> Scene:
    return Scene(shown=last.shown, last_ended=last.last_ended, game=last.game, left=last.left)


async def start(
    table: Table, rules: SceneRules[Any], title: Text = "", *, sequel: Text = ""
) -> Record[Scene]:
    """Starts a scene with a board, and logs it. The caller shows it.

    `sequel` is what the recap calls one that follows from something which it tells already.
    """
    record = await scene_in(table)
    if record and record.value.live:
        raise Refusal("A scene is running here. /scene show brings it down; /scene end ends it.")
    record = await current_scene(table)
    await circumstances.end_with_scene(table, None)  # Left by a scene whose start was undone.
    for character in await combatants.present(table, rules.sheets.kind):
        await table.put(character, rules.entering(character.value))
    table.log(say("Scene started: {title}", title=title) if title else say("Scene started"))
    scene = replace(record.value, title=title, shown=True, game=rules.key, round_began=table.seq)
    story.narrate_start(table, scene, sequel)
    return await table.put(record, scene)


async def ensure_board(table: Table, rules: SceneRules[Any], newcomer: Text = "") -> Record[Scene]:
    """Returns this channel's scene of that game, and starts one if none is running."""
    await require_game(table, rules, newcomer)
    return await (current_scene(table) if await live_game(table) else start(table, rules))


async def next_round(table: Table, record: Record[Scene]) -> Record[Scene]:
    """Moves to a round in which nobody has acted. The caller ticks statuses and posts cards."""
    scene = (await scene_in(table, record.channel) or record).value
    return await table.put(record, replace(scene, round=scene.round + 1, round_began=table.seq))


async def _name_copies(table: Table, kind: Kind[Any], name: str, copies: int) -> list[str]:
    """Returns free names for copies. They are numbered, unless one is alone of its sort here."""
    taken = {fold(character.name) for character in await table.all(kind)}
    here = {fold(character.name) for character in await combatants.present(table, kind)}
    stem = _stem_of(name)
    among_others = any(re.fullmatch(rf"{re.escape(fold(stem))} [0-9]+", each) for each in here)
    if copies == 1 and fold(name) not in taken and not among_others:
        return [name]
    numbered = (f"{stem} {n}" for n in count(2 if fold(name) in here else 1))
    return list(islice((each for each in numbered if fold(each) not in taken), copies))


def _stem_of(name: str) -> str:
    return name[: NAME_LIMIT - 4].rstrip()


async def spawn(
    table: Table, rules: SceneRules[S], name: str, sheet: S, copies: int = 1
) -> list[Record[S]]:
    """Adds NPCs who are deleted with the scene."""
    kind, record = rules.sheets.kind, await current_scene(table)
    called = table.words(rules.template_label(name, sheet))
    sheet = rules.restored(sheet)  # A release stored its templates with their wounds.
    await combatants.require_room(table, kind, copies)
    template, spawned = await templates.by_name(table, rules.sheets, name), []
    for each in await _name_copies(table, kind, called, copies):
        made = await table.add(kind, sheet, owner=0, name=each)
        spawned.append(await table.save(replace(made, visibility="secret")))
        if template:
            await table.add(ORIGIN, Origin(template.key), key=made.key, owner=0, channel=0)
            await biographies.store(table, made.key, await biographies.find(table, template.key))
    story.narrate_copies(table, _stem_of(called), spawned)
    keys = (*record.value.copies, *(character.key for character in spawned))
    await table.put(record, replace(record.value, copies=keys))
    return spawned


async def spawn_onto_board(
    table: Table, rules: SceneRules[S], name: str, sheet: S, copies: int
) -> Show:
    """Spawns copies, logs that, and posts the board again."""
    within(say("The count"), copies, 1, SCENE_LIMIT)
    await ensure_board(table, rules, rules.template_label(name, sheet))
    spawned = await spawn(table, rules, name, sheet, copies)
    table.log(combatants.describe_joining(spawned), *spawned)
    return Show(await current_scene(table))


async def start_demo(
    table: Table, game: str, title: Text, name: str, sheet: Any, copies: int
) -> Record[Scene]:
    """Starts a scene with every PC of a game in it, against copies of one foe."""
    rules = rules_for(table, game)
    record = await start(table, rules, title)
    await combatants.add(table, [each for each in await table.all(rules.sheets.kind) if each.owner])
    await spawn(table, rules, name, sheet, copies)
    return await scene_in(table) or record
