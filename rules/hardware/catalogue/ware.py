"""One entry of the market, and the shorthand in which the tables are written."""

import re
from dataclasses import dataclass, replace

from rules.errors import within
from rules.hardware import notation
from rules.hardware.attributes import Attribute
from rules.hardware.items import Implant, Item
from rules.hardware.profile import PLAIN, Effect
from rules.hardware.sheet import CREDS_LIMIT
from rules.hardware.wording import with_brackets
from rules.names import own, shown
from rules.text import NOTE_LIMIT, Text, as_typed, bounded, english_dice, fold, say, to_type

_WORD = re.compile(r"\w+")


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

    def has_rules(self, said: notation.ParsedGear) -> bool:
        """Returns whether each die, number and tag in typed brackets is the entry's own."""
        profile = self.thing.profile if self.thing else PLAIN
        own_die = self.implant.trigger if self.implant else self.item.die if self.item else 0
        return (
            said.die in (0, own_die, *profile.dice)
            and said.trigger in (0, own_die)
            and said.cost in (None, self.implant and self.implant.cost)
            and set(said.tags) <= {*profile.tags, *(self.item.size if self.item else ())}
            and all(getattr(profile, key) == n for key, n in said.profile.items() if key != "worn")
        )

    def restated_by(self, note: str) -> bool:
        """Returns whether a note only says what the entry does, in its words or by its die."""
        printed = f"{self} {self.about} {to_type(self.text)} {to_type(shown(self.about))}"
        said, its = (set(_WORD.findall(english_dice(fold(t)))) for t in (as_typed(note), printed))
        dice = {word for word in said if re.fullmatch(r"d[0-9]+", word)}
        return any(map(str.isalpha, note)) and (dice or said) <= its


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
