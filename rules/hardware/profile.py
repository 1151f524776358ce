"""A piece of gear's or an implant's profile: all that the book writes in its brackets."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

from rules.errors import Refusal, within
from rules.hardware.tags import Tag
from rules.names import shown
from rules.text import N_, NOTE_LIMIT, Notation, Term, Text, bounded, say

DIE_SIZES = (4, 6, 8, 10, 12, 20)
HARDENED_CAP = 5

# The column of the Wound or Strain table that harm reads.
Cause = Literal["", "gunshot", "cutting", "crushing", "nervous", "cerebral"]
# The tags of Ammo and attachments belong to the guns that they fit. What is thrown is used up.
Form = Literal["", "ammo", "attachment", "thrown", "vehicle"]


class Ammo(StrEnum):
    HANDGUN = N_("handgun")
    RIFLE = N_("rifle")
    SHOTGUN = N_("shotgun")
    EXPLOSIVE = N_("explosive")
    ARROW = N_("arrow")
    SMART = N_("smart")

    @property
    def text(self) -> Text:
        return Term(self.value)


AMMO_NAMES = {
    Ammo.HANDGUN: N_("Handgun Ammo"),
    Ammo.RIFLE: N_("Rifle Ammo"),
    Ammo.SHOTGUN: N_("Shotgun Ammo"),
    Ammo.EXPLOSIVE: N_("Explosive Ammo"),
    Ammo.ARROW: N_("Arrow Ammo"),
    Ammo.SMART: N_("Smart Ammo"),
}


class Effect(StrEnum):
    """A rule that belongs to one entry of the market, and that no tag covers."""

    MEDKIT = "medkit"
    DRUGS = "drugs"
    STIMPAK = "stimpak"
    FLASH = "flash"
    SMOKE = "smoke"
    INJECTOR = "injector"
    EMP = "emp"
    RUBBER = "rubber"
    CYBERDECK = "cyberdeck"
    BARRIER = "barrier"
    ADRENAL = "adrenal"
    TARGET_LOCK = "target lock"
    PAIN_EDITOR = "pain editor"
    CAMO = "camo"
    REDLINE = "redline"
    SPEEDWARE = "speedware"
    CHRONOWARE = "chronoware"
    CONVERSION = "conversion"
    MARTINEZ = "martinez"
    DODGE = "dodge"
    ENGRAM = "engram"
    OVERHEAT = "overheat"
    SYSTEM_SHOCK = "system shock"


def check_die(size: int) -> None:
    if size and size not in DIE_SIZES:
        raise Refusal("That takes one die from d4 to d12, or a d20, not a d{size}.", size=size)


@dataclass(frozen=True)
class Profile:
    # Damage. Of two dice, the higher counts.
    dice: tuple[int, ...] = ()
    # Bulky and petty are an item's slots, and are not repeated here.
    tags: tuple[Tag, ...] = ()
    armor: int = 0
    # Body armour, of which only the best counts. The book writes any other Armor with a plus.
    worn: bool = False
    damping: int = 0
    ranged: bool = False
    # The group that a gun fires, or that Ammo belongs to.
    ammo: Ammo | None = None
    cause: Cause = ""
    form: Form = ""
    effect: Effect | None = None
    # Words that are only shown.
    notes: str = ""

    def __post_init__(self) -> None:
        within(say("A weapon's number of dice"), len(self.dice), 0, 2)
        for size in self.dice:
            check_die(size or 1)
        within(say("The number of tags"), len(self.tags), 0, len(Tag))
        within(say("An item's Armor"), self.armor, 0, HARDENED_CAP)
        within(say("An item's Damping"), self.damping, 0, 3)
        bounded(say("An item's notes"), self.notes, NOTE_LIMIT)

    @property
    def weapon(self) -> bool:
        harms = bool(self.dice) or Tag.SHOCK in self.tags or self.effect is Effect.FLASH
        return harms and self.form not in ("ammo", "vehicle")

    def details(self, *size: Tag) -> list[Text]:
        """Returns the words for its brackets, in the book's order: dice, protection, tags."""
        dice = "+".join(f"d{die}" for die in self.dice)
        parts: list[Text] = [Notation(dice)] if dice else []
        if self.armor:
            n = self.armor
            parts.append(say("{n} Armor", n=n) if self.worn else say("{n:+} Armor", n=n))
        if self.damping:
            parts.append(say("{n:+} Damping", n=self.damping))
        parts += [tag.text for tag in (*size, *self.tags)]
        return [*parts, shown(self.notes)] if self.notes else parts


PLAIN = Profile()
