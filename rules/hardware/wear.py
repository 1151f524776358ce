"""What use does to a thing. It is part of the thing's value, so it goes wherever the thing goes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules.errors import within
from rules.hardware.profile import HARDENED_CAP
from rules.text import Text, bounded, plural, say

# A source of Armor: its points, and whether it is body armour.
Layer = tuple[int, bool]
_MARKED = re.compile(r"(.*?)(?:(?<=\)) · ([0-9]) shredded)?( · empty)?( · jammed)?", re.DOTALL)


@dataclass(frozen=True)
class Fired:
    """An ammo check that a gun is owed, and the Ammo that is in it."""

    ammo: str = ""
    autofire: bool = False
    # Guns are checked in the order in which they were last fired.
    order: int = 0

    def __post_init__(self) -> None:
        bounded(say("An item's name"), self.ammo, 200)


@dataclass(frozen=True)
class Wear:
    # Armor that is lost until it is repaired.
    shredded: int = 0
    # It had to be reloaded when there was no Ammo.
    empty: bool = False
    jammed: bool = False
    fired: Fired | None = None

    def __post_init__(self) -> None:
        within(say("Shredded Armor"), self.shredded, 0, HARDENED_CAP)

    @property
    def marks(self) -> list[Text]:
        """The words that follow a thing on a card."""
        marks = {
            plural(self.shredded, "{n} shredded", "{n} shredded"): self.shredded,
            say("empty"): self.empty,
            say("jammed"): self.jammed,
        }
        return [mark for mark, applies in marks.items() if applies]


NEW = Wear()


def split_marks(line: str) -> tuple[str, Wear]:
    """Splits a line of a card into the thing as written, and the wear that its marks state."""
    found = _MARKED.fullmatch(line)
    assert found
    return found[1], Wear(int(found[2] or 0), bool(found[3]), bool(found[4]))


def total_armor(layers: Sequence[Layer]) -> int:
    """Adds up Armor, before any cap. Of body armours, only the best counts."""
    body = max((points for points, worn in layers if worn), default=0)
    return body + sum(points for points, worn in layers if not worn)


def wear_down(layers: Sequence[Layer], total: int) -> list[int]:
    """Returns the points that each layer loses to bring their Armor down to `total`.

    Body armour goes first, and no spare one is left better. The rest go in order.
    """
    excess = max(0, total_armor(layers) - total)
    body = total_armor([layer for layer in layers if layer[1]])
    body_left, excess = max(0, body - excess), max(0, excess - body)
    losses = []
    for points, worn in layers:
        losses.append(max(0, points - body_left) if worn else min(points, excess))
        excess -= 0 if worn else losses[-1]
    return losses
