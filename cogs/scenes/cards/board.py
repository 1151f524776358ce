"""The scene's board: both sides, who has acted, who is down, and what is being waited for."""

from bot.render import pings, theme
from bot.roster import Character, is_npc
from bot.scenes import buttons, combatants, lifecycle, short_ids
from bot.scenes.buttons import act_button, attack_button, pass_button
from bot.scenes.record import SCENE, Scene, scene_in
from bot.scenes.rules import Banner, Standing, all_rules
from bot.store.records import Record, Ref
from bot.table import Table
from bot.turns import waits
from bot.ui.card import Button, Card, Option, Reply, Row, Tone
from bot.ui.markup import bold, menu, plain
from bot.ui.paging import paged
from bot.views import View, Wait, Watcher
from cogs.scenes import routes
from cogs.scenes.cards import board_picture
from cogs.scenes.lineup import Lineup, read_lineup
from rules.text import clip, listing

SHOWN_LIMIT = 40
OWED_LINES = 8
_ROOM = 4400
_EMPTY = "Nobody is here yet. Whoever rolls or is harmed here joins, or a GM can tap Add."


async def _character_line(
    table: Table, lineup: Lineup, character: Character, room: int = 1500
) -> str:
    rules = lineup.rules
    standing = await rules.standing(table, character) if rules.standing else Standing()
    parts = [bold(clip(character.name, max(12, room // 5)))]
    if rules.down(character.value):
        parts = [f"~~{parts[0]}~~", "down"]
    elif character.key in lineup.acted and not lineup.scene.ended:
        parts.append(plain(standing.acted))
    if table.sees(character):
        parts += map(
            plain, [*(f"{n} {pool}" for n, pool in standing.pools.items()), *standing.marks]
        )
    first, conditions = " · ".join(parts), plain(", ".join(standing.conditions))
    return f"{first}\n↳ {clip(conditions, max(12, room - len(first) - 4))}" if conditions else first


async def _side_fields(table: Table, lineup: Lineup) -> list[tuple[str, str]]:
    shown = {character.key for character in lineup.present[:SHOWN_LIMIT]}
    room, sides = min(1000, _ROOM // max(1, len(shown))), []
    for name, pcs in (("PCs", True), ("NPCs", False)):
        side = lineup.side(pcs=pcs)
        entries = [await _character_line(table, lineup, c, room) for c in side if c.key in shown]
        if more := len(side) - len(entries):
            entries.append(f"And {more} more, under Details.")
        mixed = any(is_npc(character) == pcs for character in side)
        sides.append((f"{name} and allies" if mixed else name, "\n".join(entries)))
    return sides


async def _owed_section(table: Table, record: Record[Scene]) -> tuple[str, list[Option]]:
    """Returns the text of the Owed field, and menu options that answer or open each wait."""
    owed = await waits.in_channel(table, record.channel, record.value.last_ended, but=record.ref)
    lines = [f"{bold(clip(wait.who, 24))}: {plain(clip(wait.what, 60))}" for _, wait in owed]
    if len(lines) > OWED_LINES:
        lines[OWED_LINES:] = [f"And {len(lines) - OWED_LINES} more, in the menu."]
    by_link: dict[str, list[Wait]] = {}
    for waiting, wait in owed:
        by_link.setdefault(pings.answer_link(waiting, wait), []).append(wait)
    return "\n".join(lines), [Option(_wait_label(each), link) for link, each in by_link.items()][
        :25
    ]


def _wait_label(shared: list[Wait]) -> str:
    """Returns one label for all the waits that share a link."""
    names = listing(dict.fromkeys(wait.who for wait in shared))
    return f"{clip(names, 60)}: {listing(dict.fromkeys(wait.what for wait in shared))}"


def _buttons(record: Record[Scene], lineup: Lineup, banner: Banner) -> list[Row]:
    details = Button("Details", routes.DETAILS(0))
    if record.value.ended:
        return [[Button("New scene", routes.NEW_SCENE(record), "blue"), details, *banner.buttons]]
    turn = [attack_button()] if lineup.rules.attacks else []
    turn += [act_button()] if lineup.rules.acts else []
    running = [
        Button("Harm", routes.HARM()),
        Button("Add", routes.ADD()),
        Button("End round", buttons.END_ROUND(record), "blue"),
    ]
    rest = [*banner.buttons, details, Button("End scene", routes.END_SCENE(record))]
    return [[*turn, pass_button(record)], running, rest]


async def _draw_board(table: Table, record: Record[Scene]) -> Card:
    scene, games = record.value, all_rules(table)
    # A scene outlives its game being left out of the config.
    rules = next((rules for rules in games if rules.key == scene.game), games[0])
    lineup = await read_lineup(table, rules, record.channel)
    banner = await rules.banner(table, record) if rules.banner else Banner()
    owed, owed_options = await _owed_section(table, record)
    accent = theme.accent_of(table, rules.key)
    tone: Tone = "muted" if scene.ended else "plain"
    return Card(
        "The scene has ended" if scene.ended else f"Round {scene.round}",
        [*map(plain, banner.lines), *(() if lineup.present else [_EMPTY])],
        [*await _side_fields(table, lineup), ("Owed", owed)],
        [*_buttons(record, lineup, banner), menu("Settle what is owed", owed_options)],
        f"Scene · {scene.title}" if scene.title else "Scene",
        tone=tone,
        picture=None if scene.ended else await board_picture.draw_tokens(table, lineup, accent),
        accent=accent,
    )


async def draw_snapshot(table: Table) -> Card:
    """Draws who is here, for a channel that has never had a scene."""
    lineup = await read_lineup(table)
    return Card(
        "In this scene",
        () if lineup.present else [_EMPTY],
        await _side_fields(table.in_public(), lineup),
        [[Button("Details", routes.DETAILS(0))]],
        footer="A GM's /scene start makes this a live board.",
    )


@routes.DETAILS.handler
async def show_details(table: Table, page: int = 0) -> Reply:
    """Shows the full board in private, where a GM also sees the NPCs' numbers."""
    lineup = await read_lineup(table, await lifecycle.game_here(table))
    lines = [await _character_line(table, lineup, character) for character in lineup.present]
    return paged(Card("In this scene", lines or [_EMPTY], private=True), page, routes.DETAILS)


async def _turn_waits(table: Table, record: Record[Scene]) -> list[Wait]:
    """Returns who has yet to act, or the GM once everyone has.

    No deadline ends a round or passes for an NPC, so a scene never runs on without its GM.
    """
    scene, rules = record.value, await lifecycle.live_game(table, record.channel)
    if rules is None or rules.own_turns:
        return []
    lineup, what = await read_lineup(table, rules, record.channel), f"act in round {scene.round}"
    if lineup.standing and not lineup.yet_to_act:
        end = Button("End round", buttons.END_ROUND(record), "blue")
        return [Wait("The GM", f"end round {scene.round}", button=end)]
    pcs = [character for character in lineup.yet_to_act if character.owner]
    owed = [
        Wait(c.name, what, c.owner, otherwise=routes.PASS_FOR(short_ids.of_characters([c])))
        for c in pcs
    ]
    # The NPCs may act at any time, but hold things up only once the players have.
    return owed or [Wait("The NPCs", what)] * bool(lineup.yet_to_act)


async def _find_stale_boards(table: Table) -> list[Ref]:
    """Returns the boards to redraw: wherever a sheet, a wait or who has acted has changed."""
    sheets = {each.kind.name for each in table.registry.sheets.values()}
    changed = (row for ref, rows in table.changes.items() if ref[0] in sheets for row in rows)
    channels = {row.channel for row in changed} | table.waited
    if table.status == "undo" or any(kind == combatants.ACTED for kind, _ in table.touched):
        channels.add(table.actor.channel)
    scenes = [await scene_in(table, channel) for channel in channels - {0}]
    return [scene.ref for scene in scenes if scene and scene.value.shown]


VIEW = View(
    SCENE, _draw_board, keep=lambda record: record.value.live, waits=_turn_waits, vanishes=True
)
WATCHER = Watcher("board", _find_stale_boards)
