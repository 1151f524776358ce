"""Starting a scene, showing its board, and ending its rounds and the scene itself."""

from dataclasses import replace

from bot import roster
from bot.render.notices import Notice, announce
from bot.roster import Character
from bot.scenes import buttons, circumstances, combatants, lifecycle
from bot.scenes.lineup import Lineup, read_lineup
from bot.scenes.record import Scene, is_copy, scene_in
from bot.scenes.rules import all_rules, rules_of, rules_of_scene
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Card, Posts, Reply, Show
from cogs.scenes import routes
from cogs.scenes.actions import aftermath
from cogs.scenes.cards import board
from cogs.scenes.cards.board_lines import read_entry
from cogs.scenes.cards.ended_board import ENDING, EndedBoard
from rules.text import Text, clean_name, labelled, say


async def start_scene(table: Table, title: str | None, game: str | None) -> Reply:
    rules = lifecycle.rules_for(table, game) if game else await lifecycle.game_here(table)
    title = clean_name(title, say("A title")) if title else ""
    return Show(await lifecycle.start(table, rules, title))


@routes.NEW_SCENE.handler
async def _new_scene_button(table: Table, record: Record[Scene]) -> Reply:
    return await start_scene(table, None, record.value.game)


@buttons.BOARD.handler
async def show_board(table: Table) -> Reply:
    record = await scene_in(table)
    shown = await table.get(ENDING, record.value.ending) if record else None
    if record and not shown and (record.value.shown or not record.value.ended):
        return Show(record)
    # Showing a board must store nothing, so where no scene was started it is a snapshot.
    return Show(shown) if shown else await board.draw_snapshot(table)


async def end_round(table: Table) -> Reply:
    """Ends the round for everyone here, including characters of another game than the board's."""
    record = await lifecycle.current_scene(table)
    posts: list[Card | Show] = []
    for rules in all_rules(table):
        present = await combatants.present(table, rules.sheets.kind)
        ticking = rules.key == record.value.game or any(rules.lingers(c.value) for c in present)
        if rules.end_round and ticking:
            posts += await rules.end_round(table, record, present)
    title = say("End of round {n}", n=record.value.round)
    if not posts and record.value.shown:
        table.log(title)  # The new board says all that there is to say.
    elif not posts:
        posts.append(await announce(table, title))
    after = await scene_in(table) or record
    if after.value.round == record.value.round:
        after = await lifecycle.next_round(table, after)
    return [*posts, Show(after)] if after.value.shown else posts


async def end_scene(table: Table) -> Reply:
    record = await scene_in(table) or await lifecycle.current_scene(table)
    lineup = await read_lineup(table, rules_of_scene(table, record.value))
    present: list[Character] = await combatants.present(table, None)
    everyone = (*present, *await combatants.have_left(table, record.value))
    lines, told = list(aftermath.describe_fates(lineup)), []
    for character in everyone:
        if said := await _end_scene_for(table, character):
            lines.append(labelled(character.name, *said))
            told.append(character)
    await circumstances.end_with_scene(table, None)
    ending = await _keep_board(table, record, lineup)
    ended = replace(record.value, ended=True, last_ended=table.seq, ending=ending)
    await table.put(record, replace(ended, copies=(), crossed=(), left=()))
    pcs = [await roster.require(table, each.kind, each.key) for each in everyone if each.owner]
    # Nobody is looted a second time, by ending a scene that is over.
    loot = () if record.value.ended else aftermath.gather_loot(lineup, lineup.present)
    notice = Notice(say("The scene ends"), tuple(lines))
    closing = await aftermath.post(table, lineup.rules, notice, loot, told, pcs)
    return [closing, *await _run_ended_hooks(table, record, present)]


async def _keep_board(table: Table, record: Record[Scene], lineup: Lineup) -> str:
    """Stores the board as the channel sees it, if the scene has one, and returns its key."""
    scene, entries = record.value, []
    if scene.ended or not (scene.shown or (await table.row(record.ref)).message):
        return scene.ending
    # Without what has just ended, but down or out if that is how the scene left them.
    held = lineup.circumstances.items()
    left = {key: [c for c in each if c.out or c.lasts == "lasting"] for key, each in held}
    lineup = replace(lineup, acted=set(), circumstances=left)
    for was in lineup.present:
        now = await table.get(was.kind, was.key) or was  # A spawned NPC is gone.
        entry = await read_entry(table.in_public(), lineup, now)
        entries.append(replace(entry, down=entry.down or lineup.rules.down(was.value)))
    ended = EndedBoard(scene.title, scene.game, tuple(entries))
    return (await table.add(ENDING, ended, owner=0)).key


async def _end_scene_for(table: Table, character: Character) -> tuple[Text, ...]:
    """Ends the scene for one character, and returns lines on what changed.

    A spawned NPC is deleted. PCs stay for the next scene, as does an NPC with something to track.
    """
    rules, npc = rules_of(table, character), roster.is_npc(character)
    if await is_copy(table, character):
        await table.delete(character)
        return ()
    await circumstances.end_with_scene(table, character)
    outcome = rules.leaving(table, character.value)
    after = await table.put(character, outcome.sheet)
    if npc and not rules.lingers(outcome.sheet):
        await table.save(replace(after, channel=0))
    return outcome.lines(veiled=npc)


async def _run_ended_hooks(table: Table, record: Record[Scene], present: list[Character]) -> Posts:
    """Calls `ended` on the scene's game, and on any other that had characters in it."""
    posts: list[Card | Show] = []
    for rules in all_rules(table):
        kind = rules.sheets.kind
        theirs = [character.key for character in present if character.kind is kind]
        if rules.ended and (theirs or rules.key == record.value.game):
            posts += await rules.ended(table, record, await roster.get_many(table, kind, theirs))
    return posts


@buttons.END_ROUND.handler
async def _end_round_button(table: Table, _record: Record[Scene]) -> Reply:
    return await end_round(table)


@buttons.END_SCENE.handler
async def _end_scene_button(table: Table, _record: Record[Scene]) -> Reply:
    return await end_scene(table)
