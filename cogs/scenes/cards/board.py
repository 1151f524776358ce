"""The scene's board: both sides, who has acted, who is down, and what is being waited for."""

from dataclasses import replace
from itertools import islice

from bot import start
from bot.render import pings, theme
from bot.scenes import buttons, circumstances, combatants, lifecycle, short_ids
from bot.scenes.buttons import act_button, attack_button, pass_button
from bot.scenes.lineup import Lineup, read_lineup
from bot.scenes.record import SCENE, Scene, scene_in
from bot.scenes.rules import Banner, rules_of_scene
from bot.store.records import Record, Ref
from bot.table import Table
from bot.turns import waits
from bot.ui.card import Button, Card, Option, Reply, Row
from bot.ui.layout import MAX_OPTIONS
from bot.ui.markup import as_message, bold, menu
from bot.ui.paging import paged
from bot.views import View, Wait, Watcher
from cogs.scenes import routes
from cogs.scenes.cards import board_picture, ended_board
from cogs.scenes.cards.board_lines import entry_line, read_entries, side_fields
from rules.circumstances.notation import describe
from rules.text import Text, join, labelled, listing, say, shorten

OWED_LINES = 8
_EMPTY = say("Nobody is here yet. Whoever rolls or is harmed here joins, or a GM can tap Add.")


async def _owed_section(table: Table, record: Record[Scene]) -> tuple[Text, list[Option]]:
    """Returns the text of the Owed field, and menu options that answer or open each wait."""
    owed = await waits.in_channel(table, record.channel, record.value.last_ended, but=record.ref)
    lines = [pings.wait_line(wait, 24, 60) for _, wait in owed[:OWED_LINES]]
    if more := len(owed) - len(lines):
        lines.append(say("And {n} more, in the menu.", n=more))
    by_link: dict[str, list[Wait]] = {}
    for waiting, wait in owed:
        by_link.setdefault(pings.answer_link(waiting, wait), []).append(wait)
    listed = islice(by_link.items(), MAX_OPTIONS)
    return join("\n", lines), [Option(_wait_label(each), link) for link, each in listed]


def _wait_label(shared: list[Wait]) -> Text:
    """Returns one label for all the waits that share a link."""
    names = listing(dict.fromkeys(wait.who for wait in shared))
    return labelled(shorten(names, 60), listing(dict.fromkeys(wait.what for wait in shared)))


def _buttons(record: Record[Scene], lineup: Lineup, banner: Banner) -> list[Row]:
    details = Button(say("Details"), routes.DETAILS(0))
    acting = [act_button()] if lineup.rules.acts else []
    undo = Button(say("Undo…"), start.UNDO())
    running = [
        Button(say("Harm"), routes.HARM()),
        Button(say("Add"), routes.ADD()),
        *([Button(say("Call"), routes.ASK_CALL())] if lineup.rules.verbs.tests else []),
        Button(say("End round"), buttons.END_ROUND(record), "blue"),
    ]
    end = Button(say("End scene"), buttons.END_SCENE(record))
    if lineup.over:  # There may still be wounds to bind, or more foes to come.
        return [[replace(end, style="green"), *acting], running, [*banner.buttons, details, undo]]
    turn = [*([attack_button()] if lineup.rules.attacks else []), *acting, pass_button(record)]
    return [turn, running, [*banner.buttons, details, undo, end]]


async def _circumstance_lines(table: Table, lineup: Lineup, channel: int = 0) -> list[Text]:
    """Returns the line of the scene's own circumstances, if it has any."""
    held = circumstances.values(await circumstances.on_scene(table, channel))
    said = join(" · ", (describe(each, lineup.rules.effects.dials) for each in held))
    return [bold(said)] if said else []


async def _draw_board(table: Table, record: Record[Scene]) -> Card:
    scene, rules = record.value, rules_of_scene(table, record.value)
    if scene.ended:
        return await ended_board.draw_unrecorded(table, record)
    lineup = await read_lineup(table, rules, record.channel)
    banner = await rules.banner(table, record) if rules.banner else Banner()
    owed, owed_options = await _owed_section(table, record)
    accent = theme.accent_of(table, rules.key)
    around = await _circumstance_lines(table, lineup, record.channel)
    return Card(
        say("The fight is over") if lineup.over else say("Round {n}", n=scene.round),
        [*around, *map(as_message, banner.lines), *(() if lineup.present else [_EMPTY])],
        [*side_fields(table, await read_entries(table, lineup)), (say("Owed"), owed)],
        [*_buttons(record, lineup, banner), menu(say("Settle what is owed"), owed_options)],
        join(" · ", [say("Scene"), scene.title]),
        picture=await board_picture.draw_tokens(table, lineup, accent),
        accent=accent,
    )


async def draw_snapshot(table: Table) -> Card:
    """Draws who is here, for a channel that has no board to show."""
    lineup = await read_lineup(table)
    return Card(
        say("In this scene"),
        [*await _circumstance_lines(table, lineup), *(() if lineup.present else [_EMPTY])],
        side_fields(table, await read_entries(table.in_public(), lineup)),
        [[Button(say("Details"), routes.DETAILS(0))]],
        footer=say("A GM's /scene start makes this a live board."),
    )


@routes.DETAILS.handler
async def show_details(table: Table, page: int = 0) -> Reply:
    """Shows the full board in private, where a GM also sees the NPCs' numbers."""
    lineup = await read_lineup(table, await lifecycle.game_here(table))
    lines = [entry_line(table, entry) for entry in await read_entries(table, lineup)]
    lines = [*await _circumstance_lines(table, lineup), *(lines or [_EMPTY])]
    return paged(Card(say("In this scene"), lines, private=True), page, routes.DETAILS)


async def _turn_waits(table: Table, record: Record[Scene]) -> list[Wait]:
    """Returns who has yet to act, or the GM once everyone has or the fight is over.

    No deadline ends a round or passes for an NPC, so a scene never runs on without its GM.
    """
    scene, rules = record.value, await lifecycle.live_game(table, record.channel)
    if rules is None or rules.own_turns:
        return []
    lineup = await read_lineup(table, rules, record.channel)
    if lineup.over:
        end = Button(say("End scene"), buttons.END_SCENE(record), "blue")
        return [Wait(say("The GM"), say("end the scene"), button=end)]
    if lineup.standing and not lineup.yet_to_act:
        end = Button(say("End round"), buttons.END_ROUND(record), "blue")
        return [Wait(say("The GM"), say("end round {n}", n=scene.round), button=end)]
    what = say("act in round {n}", n=scene.round)
    pcs = [character for character in lineup.yet_to_act if character.owner]
    owed = [
        Wait(c.name, what, c.owner, otherwise=routes.PASS_FOR(short_ids.of_characters([c])))
        for c in pcs
    ]
    # The NPCs may act at any time, but hold things up only once the players have.
    return owed or [Wait(say("The NPCs"), what)] * bool(lineup.yet_to_act)


async def _find_stale_boards(table: Table) -> list[Ref]:
    """Returns the boards to redraw: where a sheet, a circumstance, a wait or a turn changed."""
    sheets = {kind.name for kind in table.registry.sheet_kinds}
    changed = (row for ref, rows in table.changes.items() if ref[0] in sheets for row in rows)
    channels = {row.channel for row in changed} | table.waited
    channels |= await circumstances.channels_changed(table)
    acted = any(kind == combatants.ACTED for kind, _ in table.touched)
    if acted or table.revealed or table.status == "undo":
        channels.add(table.actor.channel)
    scenes = [await scene_in(table, channel) for channel in channels - {0}]
    shown = (scene for scene in scenes if scene and scene.value.shown)
    return [ref for scene in shown for ref in (scene.ref, *ended_board.of_scene(scene))]


VIEW = View(
    SCENE,
    _draw_board,
    feeds=ended_board.of_scene,
    keep=lambda record: record.value.live,
    waits=_turn_waits,
    vanishes=True,
)
WATCHER = Watcher("board", _find_stale_boards)
