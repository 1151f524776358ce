"""Morale: when a group of foes must save or flee, in a fight or outside one."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from rules.dice import Dice
from rules.errors import within
from rules.hardware import save
from rules.hardware.attributes import SCORE_LIMIT, Attribute
from rules.hardware.events.combat import MoraleChecked
from rules.hardware.sheet import Sheet
from rules.hardware.stance import Feature
from rules.text import N_, say

GROUP_LIMIT = 999


@dataclass(frozen=True)
class Group:
    size: int
    ctr: int | None = None
    # The key of an NPC whose CTR stands in.
    leader: str = ""
    casualties: int = 0
    fled: bool = False

    def __post_init__(self) -> None:
        within(say("A group's size"), self.size, 1, GROUP_LIMIT)
        within(say("Its casualties"), self.casualties, 0, self.size)
        within(Attribute.CTR.text, self.ctr or 0, 0, SCORE_LIMIT)

    @property
    def fights_on(self) -> bool:
        return self.casualties < self.size and not self.fled

    @property
    def triggers(self) -> list[str]:
        reached = {
            N_("the first casualty"): self.casualties,
            N_("half lost"): self.casualties * 2 >= self.size,
        }
        return [trigger for trigger, met in reached.items() if met]


def add_casualties(group: Group, casualties: int) -> tuple[Group, list[str]]:
    """Returns the group after more losses, and the reasons for the one save that is due, if any."""
    within(say("The new casualties"), casualties, 0, group.size - group.casualties)
    after = replace(group, casualties=group.casualties + casualties)
    return after, after.triggers[len(group.triggers) :] if after.fights_on else []


@dataclass(frozen=True)
class Morale:
    """A fight's foes and casualties, by key, and how many of their morale triggers have fired."""

    foes: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()
    fired: int = 0


@dataclass(frozen=True)
class MoraleSave:
    """One morale save, and the keys of the foes whom it is for."""

    check: MoraleChecked
    keys: tuple[str, ...]


def check_morale(
    morale: Morale,
    foes: Mapping[str, Sheet],
    dice: Dice,
    shaken: Collection[str] = (),
    spent: Collection[str] = (),
) -> tuple[Morale, list[MoraleSave]]:
    """Rolls the morale saves that are due. A group uses the best CTR of those who can flee."""
    known = tuple(dict.fromkeys((*morale.foes, *foes)))
    # A casualty who is taken off the board still counts, and one who merely left does not.
    lost = tuple(k for k in known if (foes[k].down if k in foes else k in morale.lost))
    known = tuple(key for key in known if key in foes or key in lost)
    standing = tuple(
        k for k, foe in foes.items() if not foe.down and Feature.IMMOBILE not in foe.features
    )
    triggers = Group(len(known), casualties=len(lost)).triggers if known else []

    def check(keys: tuple[str, ...], reasons: tuple[str, ...] = ()) -> MoraleSave:
        ctr = max(foes[key].scores[Attribute.CTR].current for key in keys)
        return MoraleSave(MoraleChecked(save.roll(ctr, dice), reasons), keys)

    due = tuple(triggers[morale.fired :])
    saves = [check(standing, due)] if due and standing else []
    if all(each.check.save.passed for each in saves):
        alone = spent if len(known) == 1 else ()
        saves += [check((key,)) for key in standing if key in shaken or key in alone]
    return Morale(known, lost, max(morale.fired, len(triggers))), saves
