"""`Loot`, which a game supplies so that what its fallen NPCs carried can be taken."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from rules.errors import Refusal
from rules.events import Outcome
from rules.lists import with_entry, without_entry
from rules.names import shown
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


def attacks_and_gear(attack: type[T], label: Callable[[T], Text]) -> Loot[Any, T | str]:
    """Returns the loot of a game whose sheet is a dataclass with `attacks` and a list of `gear`."""

    def remove(sheet: Any, thing: T | str) -> Any:
        if isinstance(thing, str):
            return replace(sheet, gear=without_entry(sheet.gear, thing))
        return replace(sheet, attacks=tuple(each for each in sheet.attacks if each != thing))

    def take(sheet: Any, thing: Any) -> Outcome[Any]:
        if isinstance(thing, str):
            return Outcome(replace(sheet, gear=with_entry(sheet.gear, thing)))
        if thing in sheet.attacks:
            raise Refusal("They have that very attack already, so it is left for another.")
        # It must not take the place of their own of that name.
        taken = [each.name for each in sheet.attacks]
        clashes = fold(thing.name) in map(fold, taken)
        name = free_name(thing.name[:36], taken) if clashes else thing.name
        return Outcome(replace(sheet, attacks=(*sheet.attacks, replace(thing, name=name))))

    def describe(thing: T | str) -> Text:
        return shown(thing) if isinstance(thing, str) else label(thing)

    return Loot(attack | str, lambda sheet: (*sheet.attacks, *sheet.gear), describe, remove, take)
