"""One entry of the market, and the shorthand in which the tables are written."""

from dataclasses import dataclass, replace

from rules.errors import within
from rules.hardware import notation
from rules.hardware.attributes import Attribute
from rules.hardware.items import Implant, Item
from rules.hardware.profile import Effect
from rules.hardware.sheet import CREDS_LIMIT
from rules.text import NOTE_LIMIT, bounded


@dataclass(frozen=True)
class Ware:
    name: str
    # In Creds. A Prototype is not for sale.
    price: int | None
    about: str = ""
    # What the buyer receives. A service has neither.
    item: Item | None = None
    implant: Implant | None = None
    # The Attribute that surgery rolls again.
    surgery: Attribute | None = None
    # How many times over one implant can be bought, each adding its price.
    grades: int = 1

    def __post_init__(self) -> None:
        within("A price", self.price or 0, 0, CREDS_LIMIT)
        bounded("A description", self.about, NOTE_LIMIT)

    @property
    def thing(self) -> Item | Implant | None:
        return self.item or self.implant

    def __str__(self) -> str:
        if self.item and not self.item.profile.details():
            return f"{self.name} ({self.item.size[0]})" if self.item.size else str(self.item)
        return str(self.thing or self.name)


def ware_of(thing: Item | Implant, price: int | None, about: str = "") -> Ware:
    if isinstance(thing, Item):
        return Ware(thing.name, price, about, item=thing)
    return Ware(thing.name, price, about, implant=thing)


def ware(text: str, price: int | None, about: str = "", effect: Effect | None = None) -> Ware:
    thing = notation.build(notation.parse(text))
    return ware_of(replace(thing, profile=replace(thing.profile, effect=effect)), price, about)
