"""`Loot`, which a game supplies so that what its fallen NPCs carried can be taken."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from rules.errors import Refusal
from rules.events import Outcome
from rules.text import Text, fold, free_name

S = TypeVar("S")
T = TypeVar("T")


@dataclass(frozen=True)
class Loot(Generic[S, T]):
    """A game's loot. `T` is one thing, and `thing` that type, as it is stored."""

    thing: Any
    carried: Callable[[S], Sequence[T]]
    shown: Callable[[T], Text]
    # Takes one of the things that `carried` lists off a sheet.
    remove: Callable[[S, T], S]
    # Puts one on a sheet, or refuses.
    take: Callable[[S, T], Outcome[S]]
    # Whether all that are alike are taken at once, as money is.
    pooled: Callable[[T], bool] = lambda _thing: False


def saved_attacks(attack: type[T], shown: Callable[[T], Text]) -> Loot[Any, T]:
    """Returns the loot of a game whose sheet is a dataclass with `attacks`, each with a `name`."""

    def remove(sheet: Any, weapon: T) -> Any:
        return replace(sheet, attacks=tuple(each for each in sheet.attacks if each != weapon))

    def take(sheet: Any, weapon: Any) -> Outcome[Any]:
        if weapon in sheet.attacks:
            raise Refusal("They have that very attack already, so it is left for another.")
        # It must not take the place of their own of that name.
        taken = [each.name for each in sheet.attacks]
        clashes = fold(weapon.name) in map(fold, taken)
        name = free_name(weapon.name[:36], taken) if clashes else weapon.name
        return Outcome(replace(sheet, attacks=(*sheet.attacks, replace(weapon, name=name))))

    return Loot(attack, lambda sheet: sheet.attacks, shown, remove, take)
