"""Items, which fill the ten slots, and implants, which do not."""

from dataclasses import KW_ONLY, dataclass, replace
from enum import IntEnum
from typing import Any, Literal, Self

from rules.errors import Refusal, within
from rules.hardware.attributes import SCORE_LIMIT, Attribute
from rules.hardware.profile import PLAIN, Profile, check_die
from rules.hardware.tags import Tag
from rules.hardware.wear import NEW, Wear
from rules.hardware.wording import with_brackets
from rules.names import shown
from rules.pool import Pool
from rules.text import NOTE_LIMIT, Text, bounded, clean_name, join, say

SLOTS = 10

ItemKind = Literal["gear", "module", "prototype", "fatigue", "wound", "strain"]
BURDENS: tuple[ItemKind, ...] = ("fatigue", "wound", "strain")
_ONE_SLOT: dict[ItemKind, Text] = {
    "module": say("A Module always takes one slot."),
    "fatigue": say("A Fatigue always takes one slot."),
    "wound": say("A Wound always takes one slot."),
    "strain": say("A Strain always takes one slot."),
}


class Severity(IntEnum):
    SUPERFICIAL = 1
    MINOR = 2
    SERIOUS = 3
    MAJOR = 4
    CRITICAL = 5
    LETHAL = 6

    @classmethod
    def of(cls, amount: int) -> "Severity":
        """Returns the severity of a hit. Each row of the table covers two points of harm."""
        return cls(min((max(amount, 1) + 1) // 2, cls.LETHAL))

    @property
    def text(self) -> Text:
        return {
            Severity.SUPERFICIAL: say("Superficial"),
            Severity.MINOR: say("Minor"),
            Severity.SERIOUS: say("Serious"),
            Severity.MAJOR: say("Major"),
            Severity.CRITICAL: say("Critical"),
            Severity.LETHAL: say("Lethal"),
        }[self]


@dataclass(frozen=True)
class Injury:
    """A Wound's or Strain's row of its table."""

    severity: Severity
    detail: str = ""
    place: str = ""
    # A Serious Strain stops Depriving after a few hours' rest.
    eased: bool = False

    def __post_init__(self) -> None:
        bounded(say("An injury's details"), self.detail + self.place, NOTE_LIMIT)


@dataclass(frozen=True)
class _Thing:
    """What items and implants share. Each is one whole value, however it was come by."""

    name: str
    _: KW_ONLY
    wear: Wear = NEW

    @property
    def details(self) -> list[Text]:
        """What goes in its brackets."""
        raise NotImplementedError

    @property
    def text(self) -> Text:
        return with_brackets(shown(self.name), self.details)

    @property
    def label(self) -> Text:
        """Its text, and then any wear."""
        return join(" · ", [self.text, *self.wear.marks])

    def __str__(self) -> str:
        """Returns it in English, as it is typed or pasted."""
        return str(self.text)

    def with_wear(self, **changes: Any) -> Self:
        return replace(self, wear=replace(self.wear, **changes))

    def as_new(self) -> Self:
        """Returns it as it was before anyone had used it."""
        return replace(self, wear=NEW)


@dataclass(frozen=True)
class Item(_Thing):
    kind: ItemKind = "gear"
    slots: int = 1
    # A Module's die.
    die: int = 0
    # A Prototype's uses, unless it never runs out.
    uses: Pool | None = None
    recharge: str = ""
    profile: Profile = PLAIN
    injury: Injury | None = None

    def __post_init__(self) -> None:
        clean_name(self.name, say("An item's name"))
        bounded(say("A Recharge condition"), self.recharge, NOTE_LIMIT)
        within(say("An item's slots"), self.slots, 0, 2)
        within(say("Shredded Armor"), self.wear.shredded, 0, self.profile.armor)
        check_die(self.die)
        if (self.kind == "module") != bool(self.die):
            raise Refusal("A Module, and nothing else, has a die, such as d6.")
        if (self.kind == "prototype") != (self.uses is not None) and not self.endless:
            raise Refusal("A Prototype, and nothing else, has uses.")
        if self.slots != 1 and self.kind in _ONE_SLOT:
            raise Refusal(_ONE_SLOT[self.kind])

    @property
    def burden(self) -> bool:
        return self.kind in BURDENS

    @property
    def endless(self) -> bool:
        return self.kind == "prototype" and self.profile.effect is not None

    @property
    def size(self) -> tuple[Tag, ...]:
        if self.profile.form == "vehicle":
            return ()
        return {0: (Tag.PETTY,), 2: (Tag.BULKY,)}.get(self.slots, ())

    @property
    def recharge_text(self) -> Text:
        if self.recharge:
            return say("Recharge: {condition}", condition=self.recharge)
        return say("Recharge: as the Admin says")

    @property
    def details(self) -> list[Text]:
        if self.injury:
            return [shown(each) for each in (self.injury.detail, self.injury.place) if each]
        details = self.profile.details(*self.size) if self.profile.details() else []
        if self.die:
            return [say("Module d{die}", die=self.die), *details]
        return [say("{uses} uses", uses=self.uses), *details] if self.uses else details


@dataclass(frozen=True)
class Implant(_Thing):
    # The maximum CTR that it takes.
    cost: int = 1
    trigger: int = 0
    profile: Profile = PLAIN
    # The maximum BOD that a Full Body Conversion replaced, or 0 if that is not known.
    natural_bod: int = 0

    def __post_init__(self) -> None:
        clean_name(self.name, say("An implant's name"))
        within(say("The CTR cost"), self.cost, 0, SCORE_LIMIT)
        within(say("Shredded Armor"), self.wear.shredded, 0, self.profile.armor)
        within(say("The maximum of {name}", name=Attribute.BOD), self.natural_bod, 0, SCORE_LIMIT)
        check_die(self.trigger)

    @property
    def details(self) -> list[Text]:
        trigger = [say("Trigger d{die}", die=self.trigger)] if self.trigger else []
        return [*self.profile.details(), *trigger]

    def as_new(self) -> Self:
        return replace(self, wear=NEW, natural_bod=0)


Thing = Item | Implant
