"""`Attacks`, which a game supplies so that its characters can attack, and the `Strike` it gets."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from bot.store.records import Record
from bot.table import Table
from bot.ui.card import Posts

S = TypeVar("S")
W = TypeVar("W")

TARGET_LIMIT = 10


@dataclass(frozen=True)
class Switch:
    """A circumstance that is turned on before the targets are picked, such as Close range."""

    label: str
    gm_only: bool = False


@dataclass(frozen=True)
class Strike(Generic[S, W]):
    """One attack. The asker controls the attacker, and the targets are theirs to aim at."""

    attacker: Record[S]
    weapon: W
    targets: Sequence[Record[S]]
    switches: frozenset[Switch] = frozenset()
    # As typed. A game refuses what it has no use for.
    modifier: int = 0
    location: str = ""


@dataclass(frozen=True)
class Attacks(Generic[S, W]):
    """A game's attacks. `W` is its own type for one."""

    # Those that a sheet has, by name, the usual one first.
    saved: Callable[[S], Mapping[str, W]]
    # An attack written out in full, as `example` is.
    read: Callable[[str], W]
    example: str
    keep: Callable[[S, W], S]
    # Rolls or declares it, on one card. Everyone is in the scene and the attacker has acted.
    resolve: Callable[[Table, Strike[S, W]], Awaitable[Posts]]
    # A few words on a strike at one target, such as its chance, from what `table.sees` alone.
    hint: Callable[[Table, Strike[S, W]], Awaitable[str]] | None = None
    # Every switch of the game, in an order that never changes, and whether one bears on a weapon.
    switches: Sequence[Switch] = ()
    bears: Callable[[W, Switch], bool] = lambda _weapon, _switch: True
