"""One entry of the market, and the shorthand in which the tables are written."""

from dataclasses import dataclass, replace

from rules.errors import within
from rules.hardware import notation
from rules.hardware.attributes import Attribute
from rules.hardware.items import Implant, Item
from rules.hardware.names import own, shown
from rules.hardware.profile import Effect
from rules.hardware.sheet import CREDS_LIMIT
from rules.hardware.wording import with_brackets
from rules.text import NOTE_LIMIT, Text, bounded, say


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
        within(say("A price"), self.price or 0, 0, CREDS_LIMIT)
        bounded(say("A description"), self.about, NOTE_LIMIT)

    @property
    def thing(self) -> Item | Implant | None:
        return self.item or self.implant

    @property
    def details(self) -> list[Text]:
        """What goes in its brackets. Unlike a carried item's, they always give its size."""
        if self.item and self.item.size and not self.item.profile.details():
            return [self.item.size[0].text]
        return self.thing.details if self.thing else []

    @property
    def text(self) -> Text:
        return with_brackets(shown(self.name), self.details)

    def __str__(self) -> str:
        return str(self.text)


def ware_of(thing: Item | Implant, price: int | None, about: str = "") -> Ware:
    if isinstance(thing, Item):
        return Ware(thing.name, price, about, item=thing)
    return Ware(thing.name, price, about, implant=thing)


def book_ware(thing: Item | Implant, price: int | None, about: str = "") -> Ware:
    """Returns an entry whose words are the game's own."""
    own(thing.name)
    return ware_of(thing, price, own(about))


def service(name: str, price: int, about: str = "", surgery: Attribute | None = None) -> Ware:
    return Ware(own(name), price, own(about), surgery=surgery)


def ware(
    name: str,
    brackets: str,
    price: int | None,
    about: str = "",
    effect: Effect | None = None,
    notes: str = "",
) -> Ware:
    thing = notation.build(notation.parse(f"{name} ({brackets})" if brackets else name))
    profile = replace(thing.profile, effect=effect, notes=own(notes))
    return book_ware(replace(thing, profile=profile), price, about)
