"""Events that change a sheet's scores, slots, gear or Creds."""

from dataclasses import dataclass

from rules.events import Open, Secret
from rules.hardware.attributes import Attribute, score_text
from rules.hardware.items import SLOTS, Item
from rules.names import shown
from rules.pool import Pool
from rules.text import Text, full_stop, join, listing, say, sentences


@dataclass(frozen=True)
class RolledUp(Open):
    faces: dict[Attribute, list[int]]
    stamina: int

    @property
    def text(self) -> Text:
        scores = (score_text(a, "+".join(map(str, faces))) for a, faces in self.faces.items())
        return say("Rolled {scores}", scores=join(", ", [*scores, score_text(None, self.stamina)]))


@dataclass(frozen=True)
class Swapped(Open):
    first: Attribute
    second: Attribute

    @property
    def text(self) -> Text:
        if self.first is self.second:
            return say("Kept as rolled.")
        return say("Swapped {first} and {second}.", first=self.first, second=self.second)


@dataclass(frozen=True)
class StaminaNow(Secret):
    pool: Pool

    @property
    def text(self) -> Text:
        return say("ST {pool}.", pool=self.pool)


@dataclass(frozen=True)
class ScoreNow(Secret):
    attribute: Attribute
    pool: Pool

    @property
    def text(self) -> Text:
        return full_stop(score_text(self.attribute, self.pool))


@dataclass(frozen=True)
class NaturalBodUnknown(Secret):
    text = say("Their old BOD is not on record. Give it to /character set, as in Max BOD 10.")


@dataclass(frozen=True)
class SlotsNow(Secret):
    used: int

    @property
    def text(self) -> Text:
        return say("Slots {used}/{slots}.", used=self.used, slots=SLOTS)


@dataclass(frozen=True)
class MustDrop(Open):
    text = say("There is no free slot, so something must be dropped.")


@dataclass(frozen=True)
class Overflowed(Open):
    slots: int

    @property
    def text(self) -> Text:
        return say(
            "Admin: nothing is left to drop, so {slots} is kept as overflow.", slots=self.slots
        )


@dataclass(frozen=True)
class ProtectionNow(Secret):
    armor: int
    damping: int

    @property
    def text(self) -> Text:
        return say("Armor {armor}, Damping {damping}.", armor=self.armor, damping=self.damping)


@dataclass(frozen=True)
class CredsNow(Secret):
    creds: int

    @property
    def text(self) -> Text:
        return say("Creds {creds:,}.", creds=self.creds)


@dataclass(frozen=True)
class UsesNow(Secret):
    uses: Pool

    @property
    def text(self) -> Text:
        return say("Uses {uses}.", uses=self.uses)


@dataclass(frozen=True)
class PrototypeSpent(Secret):
    item: Item

    @property
    def text(self) -> Text:
        return sentences(say("It is spent."), self.item.recharge_text)


@dataclass(frozen=True)
class ModuleDestroyed(Open):
    item: Item

    @property
    def text(self) -> Text:
        return say("{item} is destroyed.", item=shown(self.item.name))


@dataclass(frozen=True)
class SurgeryRolled(Secret):
    attribute: Attribute
    faces: tuple[int, ...]
    # What their cyberware takes off a new CTR.
    cost: int
    pool: Pool

    @property
    def text(self) -> Text:
        faces, score = "+".join(map(str, self.faces)), score_text(self.attribute, self.pool)
        if self.cost:
            return say(
                "The surgery rolls {faces}, less {cost} for cyberware: {score}.",
                faces=faces,
                cost=self.cost,
                score=score,
            )
        return say("The surgery rolls {faces}: {score}.", faces=faces, score=score)


@dataclass(frozen=True)
class Rolled(Open):
    size: int
    faces: tuple[int, ...]
    source: str = ""

    @property
    def text(self) -> Text:
        size, faces = self.size, listing(self.faces)
        if self.source:
            return say(
                "{source}: the d{size} rolls {faces}.",
                source=shown(self.source),
                size=size,
                faces=faces,
            )
        return say("The d{size} rolls {faces}.", size=size, faces=faces)


@dataclass(frozen=True)
class NotInstalled(Open):
    text = say("It is only carried, and does nothing. /hardware cyberware install fits one.")
