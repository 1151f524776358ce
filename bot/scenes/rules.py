"""What a game supplies to take part in scenes. All of it is optional."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

from bot.parts import Part
from bot.registry import Registry
from bot.scenes.attacks import Attacks
from bot.scenes.gear import Gear
from bot.scenes.loot import Loot
from bot.scenes.record import Scene
from bot.scenes.verbs import Verbs
from bot.sheets import SheetType
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Button, Option, Posts
from rules.circumstances.values import Effects
from rules.events import Outcome
from rules.pool import Pool
from rules.stock import StockEncounter
from rules.text import Term, Text, say

S = TypeVar("S")
ACTED = say("✓ acted")
Fate = Literal["fell", "fled", "died"]
# `act` is to attack, hack, trigger, use, buy, hand over, help, pass or take a role. `roll` is any
# other test, and `undergo` is to have something done to them.
Doing = Literal["act", "roll", "undergo", "rest"]

# Given the scene as it was, and the characters that the moment is about.
Moment = Callable[[Table, Record[Scene], Sequence[Record[S]]], Awaitable[Posts]]


@dataclass(frozen=True)
class Standing:
    """A character's line on the board. An NPC shows only its `conditions`."""

    pools: Mapping[Text, Pool] = field(default_factory=dict)
    marks: Sequence[Text] = ()
    conditions: Sequence[Text] = ()
    # What it says once they have had their turn.
    acted: Text = ACTED


@dataclass(frozen=True)
class Banner:
    """What a game adds to the board: lines at its head, and a row of buttons."""

    lines: Sequence[Text] = ()
    buttons: Sequence[Button] = ()


@dataclass(frozen=True)
class SceneRules(Part, Generic[S]):
    """A game's hooks into scenes and fights."""

    sheets: SheetType[S]
    standing: Callable[[Table, Record[S]], Awaitable[Standing]] | None = None
    # Out of the fight: unable to act, and neither waited for nor offered as a target.
    down: Callable[[S], bool] = lambda _sheet: False
    # Says what stops a character from doing that now, if anything. Only `gate` asks.
    bars: Callable[[Table, Record[S], Doing], Awaitable[Text]] | None = field(
        default=None, kw_only=True
    )
    # Returns a sheet at full health and with no statuses, as a template is.
    restored: Callable[[S], S] = field(default=lambda sheet: sheet, kw_only=True)
    # How someone who is down went, for /log recap.
    fate: Callable[[S], Fate] = lambda _sheet: "fell"
    # Whether a sheet has something that rounds or the scene's end will change.
    lingers: Callable[[S], bool] = lambda _sheet: False
    # Its harm that outlasts a scene, in words, for /log recap.
    lasting: Callable[[S], Sequence[Text]] = lambda _sheet: ()
    # What a new scene, or joining one, does to a sheet; and its end, or leaving it.
    entering: Callable[[S], S] = lambda sheet: sheet
    leaving: Callable[[Table, S], Outcome[S]] = lambda _table, sheet: Outcome(sheet)
    # Ticks those present. If anything happens, it logs and posts that as `End of round N`.
    end_round: Moment[S] | None = None
    # These come once it is stored: a Pass, someone taken or put out, and the end of the scene.
    passed: Moment[S] | None = None
    taken_out: Moment[S] | None = None
    ended: Moment[S] | None = None
    # Whether its own records say whose turn it is, so that the board waits for nobody.
    own_turns: bool = False
    banner: Callable[[Table, Record[Scene]], Awaitable[Banner]] | None = None
    # What **Act** offers a character: options whose values are links. Each marks `acted` itself.
    acts: Callable[[Table, Record[S]], Awaitable[Sequence[Option]]] | None = None
    attacks: Attacks[S, Any] | None = None
    verbs: Verbs[S] = field(default_factory=Verbs)
    # What circumstances can do, which its rolls get from `bot.scenes.modifiers`.
    effects: Effects = field(default_factory=Effects, kw_only=True)
    loot: Loot[S, Any] | None = field(default=None, kw_only=True)
    gear: Gear[S] | None = field(default=None, kw_only=True)
    # What **Recover** offers for a PC between fights: options whose values are links.
    recoveries: Callable[[Table, Record[S]], Awaitable[Sequence[Option]]] | None = field(
        default=None, kw_only=True
    )
    # NPC templates that come with the game, by names that are marked with `N_`.
    templates: Mapping[str, S] = field(default_factory=dict)
    # Encounters of those that come with it, and what a menu says of each template.
    encounters: Mapping[str, StockEncounter] = field(default_factory=dict, kw_only=True)
    template_hints: Mapping[str, Text] = field(default_factory=dict, kw_only=True)
    # Opens the fight, once /play has put an encounter and the PCs on the board.
    open_fight: Callable[[Table], Awaitable[Posts]] | None = field(default=None, kw_only=True)
    # Where a name or a test could be of several games, the lowest rank is meant.
    rank: int = 100

    @property
    def key(self) -> str:
        """Its game."""
        return self.sheets.game

    def is_built_in(self, name: str, sheet: S) -> bool:
        """Whether a template is the game's own, and not one that a GM has saved."""
        return sheet is self.templates.get(name)

    def template_label(self, name: str, sheet: S) -> Text:
        """Returns what a template's name is shown as."""
        return Term(name) if self.is_built_in(name, sheet) else name


def registered_rules(registry: Registry) -> list[SceneRules[Any]]:
    """Returns every game's rules, in order of rank."""
    games = (rules_of_sheets(registry, sheets) for sheets in registry.sheets.values())
    return sorted(games, key=lambda rules: rules.rank)


def rules_of_sheets(registry: Registry, sheets: SheetType[S]) -> SceneRules[S]:
    """Returns the rules that a game supplies, or else the defaults."""
    return registry.of(SceneRules).get(sheets.game) or SceneRules(sheets)


def find_rules(table: Table, game: str) -> SceneRules[Any] | None:
    """Returns the rules of the game with that key, unless the host has left it out."""
    sheets = table.registry.sheets.get(game)
    return rules_of_sheets(table.registry, sheets) if sheets else None


def all_rules(table: Table) -> list[SceneRules[Any]]:
    """Returns the `registered_rules` of a table's bot."""
    return registered_rules(table.registry)


def offered_rules(table: Table) -> list[SceneRules[Any]]:
    """Returns the rules of the games that this table's menus offer."""
    return [rules for rules in all_rules(table) if table.offers(rules.key)]


def rules_of_scene(table: Table, scene: Scene) -> SceneRules[Any]:
    """Returns the rules of a scene's game, or the first game's if the host has left that out."""
    return find_rules(table, scene.game) or all_rules(table)[0]


def rules_of(table: Table, character: Record[S]) -> SceneRules[S]:
    """Returns the rules of a character's game."""
    return rules_of_sheets(table.registry, table.registry.sheets_of(character.kind))
