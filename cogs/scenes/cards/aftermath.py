"""The card that ends a scene: who fell, what harm lasts, and what the fallen carried."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic, TypeVar

from bot.play import play_button
from bot.render.notices import Notice
from bot.scenes.rules import SceneRules
from bot.store.records import Kind, Record, share, stored
from bot.table import Table
from bot.ui.card import Button, Card
from bot.views import View
from cogs.scenes import routes
from rules.counts import with_count
from rules.text import Reference, Text, join, listing, say, shorten

T = TypeVar("T")
_FIELD_ROOM = 1000


@dataclass(frozen=True)
class Pile(Generic[T]):
    """Things that are alike. Each that is left has its holder's key, and each gone its taker."""

    thing: T
    holders: tuple[str, ...]
    takers: tuple[Reference, ...] = ()


@dataclass(frozen=True)
class Aftermath(Generic[T]):
    notice: Notice
    lasting: tuple[Text, ...] = ()
    # The keys of the PCs who had something to recover from.
    patients: tuple[str, ...] = ()
    loot: tuple[Pile[T], ...] = ()


def _kind_name(rules: SceneRules[Any]) -> str:
    return f"{rules.key}.aftermath"


def kind_of(table: Table, rules: SceneRules[Any]) -> Kind[Aftermath[Any]]:
    return table.registry.kinds[_kind_name(rules)]


def describe_pile(rules: SceneRules[Any], pile: Pile[Any]) -> Text:
    """Returns a thing, with how many are left if that is more than one."""
    assert rules.loot
    return with_count(rules.loot.shown(pile.thing), len(pile.holders))


def _pile_line(rules: SceneRules[Any], pile: Pile[Any]) -> Text:
    if not pile.takers:
        return describe_pile(rules, pile)
    thing, who = describe_pile(rules, pile), listing(dict.fromkeys(pile.takers))
    if pile.holders:
        return say("{thing}, besides what {who} took", thing=thing, who=who)
    return say("~~{thing}~~ taken by {who}", thing=thing, who=who)


async def _draw(rules: SceneRules[Any], _table: Table, record: Record[Aftermath[Any]]) -> Card:
    told = record.value
    loot = join("\n", (_pile_line(rules, pile) for pile in told.loot))
    fields = [
        (say("Lasting harm"), shorten(join("\n", told.lasting), 2 * _FIELD_ROOM)),
        (say("Loot"), shorten(loot, _FIELD_ROOM)),
    ]
    buttons = []
    if any(pile.holders for pile in told.loot):
        buttons.append(Button(say("Loot"), routes.LOOT(record), "green"))
    if told.patients:
        buttons.append(Button(say("Recover"), routes.RECOVER(record), "blue"))
    buttons.append(play_button(rules.key))
    return replace(told.notice.card(), fields=fields, rows=[buttons])


def view_of(rules: SceneRules[Any]) -> View[Aftermath[Any]]:
    """Returns the view to register for a game, whose kind stores that game's own things."""
    thing = rules.loot.thing if rules.loot else None
    kind = stored(_kind_name(rules), Aftermath[thing], forget=share)  # type: ignore[valid-type]
    return View(kind, partial(_draw, rules))
