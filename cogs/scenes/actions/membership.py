"""Who is in a scene: adding and removing characters, switching sides, and keeping spawned NPCs."""

from collections.abc import Sequence
from dataclasses import replace

from bot import roster
from bot.render import portraits
from bot.render.notices import Notice, announce
from bot.roster import Character
from bot.scenes import circumstances, combatants, lifecycle, short_ids
from bot.scenes.combatants import ALL_PCS
from bot.scenes.lineup import read_lineup
from bot.scenes.record import is_copy, scene_in
from bot.scenes.rules import rules_of, rules_of_scene
from bot.scenes.short_ids import ShortIds
from bot.table import Table
from bot.ui.card import Reply, Show
from bot.ui.markup import private_card
from cogs.scenes import ready_circumstances, routes
from cogs.scenes.actions import aftermath, targets, templates
from cogs.scenes.cards import panels
from rules.errors import Refusal
from rules.text import labelled, listing, plural, say


async def _find_absent(table: Table) -> list[Character]:
    """Returns the characters that the member could add to this scene, PCs first."""
    kind, here = (await lifecycle.game_here(table)).sheets.kind, table.actor.channel
    others = [c for c in await table.all(kind) if c.channel != here and table.controls(c)]
    return sorted([c for c in others if not await is_copy(table, c)], key=roster.is_npc)


async def _find_free_in_group(table: Table, group: str) -> list[Character]:
    """Returns the absent members of a group, leaving out any who are in another scene."""
    absent = combatants.in_group(await _find_absent(table), group)
    return [character for character in absent if await combatants.is_free(table, character)]


async def _find_joining(table: Table, names: str | None) -> Sequence[Character]:
    if group := combatants.parse_group(names):
        return await _find_free_in_group(table, group)
    return (await targets.find_targets(table, await targets.rank_games(table), names, "own"))[1]


async def _add_to_scene(table: Table, characters: Sequence[Character]) -> list[Character]:
    """Adds characters to the scene. Returns those who joined."""
    if characters:
        await lifecycle.require_game(table, rules_of(table, characters[0]), characters[0].name)
    if not (joining := await combatants.join(table, characters)):
        raise Refusal("They are in this scene already, or busy in another.")
    return joining


async def add_characters(table: Table, names: str | None) -> Reply:
    joining = await _add_to_scene(table, await _find_joining(table, names))
    return await announce(table, combatants.describe_joining(joining), (), *joining)


@routes.ADD.handler
async def _add_button(table: Table) -> Reply:
    rules = rules_of_scene(table, (await lifecycle.live_scene(table)).value)
    absent, spawns = await _find_absent(table), await templates.list_spawns(table, rules)
    offered = await ready_circumstances.offered_for(table, rules, ())
    held = bool(await circumstances.on_scene(table))
    npcs = any(map(roster.is_npc, await combatants.present(table, rules.sheets.kind)))
    return panels.add_panel(rules, absent, spawns, offered, held=held, npcs=npcs)


@routes.BRING.handler
async def _add_picked(table: Table, who: ShortIds) -> Reply:
    """Adds the picked characters. Posts nothing, since the board shows them."""
    picked = await (
        _find_free_in_group(table, ALL_PCS) if who == (ALL_PCS,) else short_ids.resolve(table, who)
    )
    joining = await _add_to_scene(table, picked)
    table.log(combatants.describe_joining(joining), *joining)
    return None


@routes.JOIN.handler
async def _join(table: Table, who: ShortIds) -> Reply:
    scene = await lifecycle.live_scene(table)
    joining = await _add_to_scene(table, await short_ids.resolve(table, who))
    table.log(combatants.describe_joining(joining), *joining)
    return Show(scene)


async def _remove_from_scene(table: Table, characters: Sequence[Character]) -> Reply:
    targets.require_present(table, characters)
    rules, scene, lines = rules_of(table, characters[0]), await scene_in(table), []
    loot = aftermath.gather_loot(await read_lineup(table, rules), characters)
    for character in characters:
        said = (await combatants.remove(table, character)).lines(veiled=roster.is_npc(character))
        lines += [labelled(character.name, *said)] if said else []
    names = listing(character.name for character in characters)
    title = plural(len(characters), "{who} leaves the scene", "{who} leave the scene", who=names)
    gone = await aftermath.post(table, rules, Notice(title, tuple(lines)), loot, characters)
    return [
        gone,
        *(await rules.taken_out(table, scene, characters) if rules.taken_out and scene else ()),
    ]


async def remove_characters(table: Table, names: str | None) -> Reply:
    _, characters = await targets.find_targets(table, await targets.rank_games(table), names, "own")
    return await _remove_from_scene(table, characters)


@routes.TAKE_OUT.handler
async def _remove_picked(table: Table, who: ShortIds) -> Reply:
    return await _remove_from_scene(table, (await targets.find_picked(table, who))[1])


@routes.SWITCH_SIDES.handler
async def _switch_sides(table: Table, who: ShortIds) -> Reply:
    _, characters = await targets.find_present(table, who)
    record = await lifecycle.live_scene(table)
    crossed = set(record.value.crossed) ^ {character.key for character in characters}
    await table.put(record, replace(record.value, crossed=tuple(sorted(crossed))))
    names = listing(character.name for character in characters)
    table.log(say("On the other side now: {names}", names=names), *characters)
    return None


async def _keep_on_roster(table: Table, characters: Sequence[Character]) -> Reply:
    """Makes spawned NPCs permanent, so that they outlast their scene."""
    if not (copies := [character for character in characters if await is_copy(table, character)]):
        raise Refusal("Only an NPC from /npc spawn leaves with its scene. The rest stay anyway.")
    table.keep_secret()
    for copy in copies:
        await portraits.store(table, copy.key, await portraits.find(table, copy.key))
        if scene := await scene_in(table, copy.channel):
            others = tuple(key for key in scene.value.copies if key != copy.key)
            await table.put(scene, replace(scene.value, copies=others))
    names = listing(copy.name for copy in copies)
    table.log(say("Kept on the roster: {names}", names=names), *copies)
    return private_card(
        plural(
            len(copies),
            "{names} will stay on the roster after the scene. /character rename names one.",
            "{names} will stay on the roster after the scene. /character rename names one.",
            names=names,
        )
    )


async def keep_npcs(table: Table, names: str) -> Reply:
    return await _keep_on_roster(
        table, (await targets.find_targets(table, await targets.rank_games(table), names, "own"))[1]
    )


@routes.KEEP.handler
async def _keep_picked(table: Table, who: ShortIds) -> Reply:
    return await _keep_on_roster(table, (await targets.find_picked(table, who))[1])
