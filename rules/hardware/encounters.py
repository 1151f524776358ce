"""Reactions, the Die of Fate, and morale."""

from dataclasses import dataclass, replace

from rules.errors import within
from rules.hardware.attributes import SCORE_LIMIT

# Each reaction's highest total on 2d6.
REACTIONS = {"Hostile": 2, "Wary": 5, "Curious": 8, "Kind": 11, "Helpful": 12}
GROUP_LIMIT = 999


def name_reaction(total: int) -> str:
    return next(name for name, highest in REACTIONS.items() if total <= highest)


def fate_favours(face: int) -> bool:
    return face >= 4


@dataclass(frozen=True)
class Group:
    size: int
    ctr: int | None = None
    # The key of an NPC whose CTR stands in.
    leader: str = ""
    casualties: int = 0
    fled: bool = False

    def __post_init__(self) -> None:
        within("A group's size", self.size, 1, GROUP_LIMIT)
        within("Its casualties", self.casualties, 0, self.size)
        within("CTR", self.ctr or 0, 0, SCORE_LIMIT)

    @property
    def fights_on(self) -> bool:
        return self.casualties < self.size and not self.fled

    @property
    def triggers(self) -> list[str]:
        reached = {
            "the first casualty": self.casualties,
            "half lost": self.casualties * 2 >= self.size,
        }
        return [trigger for trigger, met in reached.items() if met]


def add_casualties(group: Group, casualties: int) -> tuple[Group, list[str]]:
    """Returns the group after more losses, and the reasons for the one save that is due, if any."""
    within("The new casualties", casualties, 0, group.size - group.casualties)
    after = replace(group, casualties=group.casualties + casualties)
    return after, after.triggers[len(group.triggers) :] if after.fights_on else []
