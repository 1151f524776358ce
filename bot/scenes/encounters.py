"""Encounters as stored: who is met, how many of each, and in what circumstances."""

from dataclasses import dataclass

from bot.scenes.record import SCENE_LIMIT
from bot.store.records import keep, stored
from rules.circumstances.values import CIRCUMSTANCE_LIMIT, Circumstance
from rules.errors import within
from rules.text import clean_name, plural, say

ENCOUNTER_LIMIT = 100
_CIRCUMSTANCES = say("The number of circumstances")


@dataclass(frozen=True)
class Group:
    """So many copies of the template of that name, each in the same circumstances."""

    name: str
    count: int = 1
    circumstances: tuple[Circumstance, ...] = ()
    # On the players' side.
    ally: bool = False
    # The NPC of that name is meant, where there is one, and not a copy.
    in_person: bool = False

    def __post_init__(self) -> None:
        clean_name(self.name)
        within(say("The count"), self.count, 1, SCENE_LIMIT)
        within(_CIRCUMSTANCES, len(self.circumstances), 0, CIRCUMSTANCE_LIMIT)


@dataclass(frozen=True)
class Encounter:
    """It names its templates, so that it outlives their replacement and moves between servers."""

    game: str
    groups: tuple[Group, ...]
    circumstances: tuple[Circumstance, ...] = ()

    def __post_init__(self) -> None:
        within(say("The number of NPCs"), self.size, 1, SCENE_LIMIT)
        within(_CIRCUMSTANCES, len(self.circumstances), 0, CIRCUMSTANCE_LIMIT)

    @property
    def size(self) -> int:
        return sum(group.count for group in self.groups)


ENCOUNTER = stored(
    "encounter",
    Encounter,
    forget=keep,
    limit=ENCOUNTER_LIMIT,
    noun=lambda n: plural(n, "encounter", "encounters"),
    secret=True,
    prepared=True,
)
