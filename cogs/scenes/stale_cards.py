"""Redraws open cards when their scene ends, or a character or a circumstance changes."""

from typing import Any

from bot.scenes import circumstances
from bot.scenes.record import SCENE, scene_in
from bot.scenes.rules import SceneRules, all_rules
from bot.store import wait_index
from bot.store.records import Ref, Row
from bot.table import Table
from bot.turns import waits
from bot.views import View, Watcher


def _affects_prompts(rules: SceneRules[Any], old: Row, new: Row) -> bool:
    """Returns whether a character was renamed, handed over, moved, downed, deleted or restored."""
    was, now = old.read(rules.sheets.kind), new.read(rules.sheets.kind)
    if was is None or now is None:
        return True
    before = was.name, was.owner, was.channel or now.channel, rules.down(was.value)
    return before != (now.name, now.owner, now.channel, rules.down(now.value))


def _channels_returned_to(table: Table) -> set[int]:
    """Returns the channels where a character has got up or come back, which can reopen a card."""
    channels = set()
    for rules in all_rules(table):
        kind = rules.sheets.kind
        for old, new in (rows for ref, rows in table.changes.items() if ref[0] == kind.name):
            if (was := old.read(kind)) and (now := new.read(kind)):
                got_up = rules.down(was.value) and not rules.down(now.value)
                channels |= {now.channel or table.actor.channel} if got_up else set()
                channels |= {now.channel} - {0, was.channel}
    return channels


def _last_ended(row: Row) -> int:
    scene = row.read(SCENE)
    return scene.value.last_ended if scene else 0


def _affected_channels(table: Table) -> set[int]:
    """Returns the channels where this step changed a character so, or ended or resumed a scene."""
    games = {rules.sheets.kind.name: rules for rules in all_rules(table)}
    undoing, channels = table.status == "undo", set[int]()
    for (kind, key), (old, new) in table.changes.items():
        if kind in games and undoing and (old.channel != new.channel or not old.name):
            channels |= {old.channel, new.channel, table.actor.channel}
        elif kind in games and old.name and _affects_prompts(games[kind], old, new):
            channels |= {old.channel, table.actor.channel}
        elif kind == SCENE.name and _last_ended(old) != _last_ended(new):
            channels.add(int(key))
    return channels - {0}


async def _find_revived(table: Table, kinds: set[str], channel: int) -> list[Ref]:
    """Returns the cards that have been reopened, which the index of waits no longer lists."""
    scene = await scene_in(table, channel)
    since = scene.value.last_ended if scene else 0
    recent = await wait_index.unlisted_in(table, kinds, channel, since)
    return [ref for ref in recent if (await waits.of(table, ref))[1]]


async def _find_stale_cards(table: Table) -> list[Ref]:
    affected = _affected_channels(table) | await circumstances.channels_changed(table)
    reopened = affected if table.status == "undo" else _channels_returned_to(table)
    if not (channels := affected | reopened):
        return []
    views = table.registry.of(View)
    kinds = {name for name, view in views.items() if view.live and view.waits} - {SCENE.name}
    found = []
    for channel in channels:
        scene = await scene_in(table.before(), channel)
        found += await wait_index.in_channel(table, channel, scene.value.last_ended if scene else 0)
        found += await _find_revived(table, kinds, channel) if channel in reopened else ()
    return [ref for ref in found if ref[0] in kinds]


WATCHER = Watcher("lapses", _find_stale_cards)
