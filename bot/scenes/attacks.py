"""`Attacks`, which a game supplies so that its characters can attack, and the `Strike` it gets."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from bot.scenes.circumstances import Bearing
from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Posts
from rules.text import Text

S = TypeVar("S")
W = TypeVar("W")

TARGET_LIMIT = 10


@dataclass(frozen=True)
class Switch:
    """Something that is turned on before the targets are picked, such as Close range."""

    label: Text
    gm_only: bool = False


@dataclass(frozen=True)
class Strike(Generic[S, W]):
    """One attack. The member's control of the attacker, and the targets, are already checked."""

    attacker: Record[S]
    weapon: W
    targets: Sequence[Record[S]]
    switches: frozenset[Switch] = frozenset()
    # As typed. A game refuses what it has no use for.
    modifier: int = 0
    location: str = ""
    # Its circumstances, and what was picked under Modifier. The game spends it as it rolls.
    bearing: Bearing = field(default_factory=Bearing)


@dataclass(frozen=True)
class Attacks(Generic[S, W]):
    """A game's attacks. `W` is its own type for one."""

    # Returns a sheet's attacks by name, the usual one first.
    saved: Callable[[S], Mapping[str, W]]
    # Returns what one of those names is shown as: a `Term`, if it is the game's own.
    shown: Callable[[str], Text] = field(default=str, kw_only=True)
    # Parses an attack that is written out in full, as `example` is.
    read: Callable[[str], W]
    example: Text
    # Saves a parsed attack on a sheet.
    keep: Callable[[S, W], S]
    # Rolls or declares it, on one card. The caller has already put everyone in the scene, and
    # marked the attacker as having acted.
    resolve: Callable[[Table, Strike[S, W]], Awaitable[Posts]]
    # A few words on a strike at one target, such as its chance. Use only what the viewer may see.
    hint: Callable[[Table, Strike[S, W]], Awaitable[Text]] | None = None
    # Every switch of the game, in an order that never changes.
    switches: Sequence[Switch] = ()
    # Whether a switch applies to a weapon.
    bears: Callable[[W, Switch], bool] = lambda _weapon, _switch: True
    # Where an attack can be aimed, other than at the usual place, by names marked with `N_`.
    locations: Sequence[str] = ()
    # Whether cover does anything against an attack.
    coverable: Callable[[W], bool] = lambda _weapon: True
