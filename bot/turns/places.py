"""Who takes part in a roll: a `GroupRoll` has a `Place` for each who must answer.

A game subclasses both, and adds only its own dice and results.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, Self, TypeVar

from bot import limits
from bot.access import Arguments, Who
from bot.store.records import Kind, Record
from bot.table import Table
from bot.ui.card import Card, Option
from bot.ui.markup import buttons_or_menu, private_card
from rules.errors import Refusal, Settled
from rules.text import Reference, Text
from rules.upgrades import Fields, Upgrade

P = TypeVar("P", bound="Place")
G = TypeVar("G", bound="GroupRoll[Any]")
# `ready` has answered before the other side's roll is final, and rolls once it is.
State = Literal["waiting", "ready", "answered", "skipped"]
# As a place's `scene`: that of the roll's own channel.
HERE = -1


@dataclass(frozen=True, kw_only=True)
class Place:
    """One character's or member's part in a group roll. Anyone may take a place with no name."""

    name: Reference = ""
    # Empty for someone who rolls without a sheet.
    character: str = ""
    # The member who answers, or 0 for a GM.
    user: int = 0
    state: State = "waiting"
    # A channel. Leaving its scene drops them from the roll.
    scene: int | None = None
    # They have been deleted or forgotten, or have left that scene. `refresh` keeps it current.
    gone: bool = False

    @classmethod
    def of(cls, character: Record[Any], **details: Any) -> Self:
        """Returns a character's place."""
        return cls(name=character.name, character=character.key, user=character.owner, **details)

    @classmethod
    def of_member(cls, table: Table, **details: Any) -> Self:
        """Returns a place for the member who is acting, with no sheet."""
        return cls(name=table.actor.name, user=table.actor.user, **details)

    @property
    def awaited(self) -> bool:
        """Whether the roll waits for their tap."""
        return self.state == "waiting" and not self.gone

    @property
    def pending(self) -> bool:
        """Whether they are still to roll, even if they have tapped early."""
        return self.state in ("waiting", "ready") and not self.gone

    @property
    def skipped(self) -> bool:
        """Whether the roll goes on without their answer."""
        return self.state != "answered" and not self.pending

    def is_among(self, places: Sequence["Place"]) -> bool:
        """Whether the same character, or the same member with no sheet, has one of the places."""
        return any(
            other.character == self.character and (bool(self.character) or other.user == self.user)
            for other in places
        )


@dataclass(frozen=True, kw_only=True)
class GroupRoll(Generic[P]):
    """A roll that several take part in. A subclass declares `places` again, with its own type."""

    places: tuple[P, ...]

    @property
    def awaited(self) -> dict[int, P]:
        """The places that it waits for, by index."""
        return {at: place for at, place in enumerate(self.places) if place.awaited}

    @property
    def over(self) -> bool:
        """Whether it takes no more answers, even from those who have given none."""
        return False

    def with_place(self, at: int, place: P) -> Self:
        """Returns it with one place replaced. An index past the end adds a place."""
        return replace(self, places=(*self.places[:at], place, *self.places[at + 1 :]))

    def without_member(self, member: int) -> Self:
        """Returns it with a forgotten member's places unlinked, so that the others can play on."""
        places = (
            replace(place, character="", gone=True) if place.user == member else place
            for place in self.places
        )
        return replace(self, places=tuple(places))


def scene_of(table: Table, character: Record[Any]) -> int | None:
    """Returns the `scene` of a place that is dropped if its character leaves this channel's."""
    return HERE if character.channel == table.actor.channel else None


async def refresh(
    table: Table, record: Record[G], *, sheets: Kind[Any], lapsed: bool = False
) -> Record[G]:
    """Updates each place's player and `gone` from its character as it is now.

    A name follows only while that place is still to roll, so that a finished card keeps its own.
    """
    if record.value.over:
        return record
    places = []
    for place in record.value.places:
        if character := await table.get(sheets, place.character):
            scene = record.channel if place.scene == HERE else place.scene
            gone = scene not in (None, character.channel)
            follows = place.state in ("waiting", "ready") and not (gone or lapsed)
            name = character.name if follows else place.name
            place = replace(place, name=name, user=character.owner, gone=gone)
        elif place.character:
            place = replace(place, gone=True)
        places.append(place)
    return replace(record, value=replace(record.value, places=tuple(places)))


def answerer(words: Text, argument: str, refusal: Text) -> Who:
    """Admits a GM, or the player of the place at index `argument`. With no index, of any place."""

    async def check(table: Table, record: Record[GroupRoll[Place]], arguments: Arguments) -> None:
        places = enumerate(record.value.places)
        asked = (place for at, place in places if arguments.get(argument) in (None, at))
        if not table.gm and all(place.user != table.actor.user for place in asked):
            raise Refusal(refusal)

    return Who(words, check)


def choose(table: Table, able: Mapping[int, P], at: int | None, nobody: Text) -> dict[int, P]:
    """Returns the places that a press is for: the member's own or else, for a GM, any.

    `at` is the index in the press's link, if it has one. `nobody` is the refusal if none is left.
    """
    asked = {index: place for index, place in able.items() if at in (None, index)}
    own = {index: place for index, place in asked.items() if place.user == table.actor.user}
    if not (own or (asked and table.gm)):
        raise Settled(nobody)
    return own or asked


def is_for_others(table: Table, chosen: Mapping[int, Place]) -> bool:
    """Whether a GM's press could be for any of several others' places, and so must ask which."""
    return len(chosen) > 1 and any(place.user != table.actor.user for place in chosen.values())


def require_share(table: Table, places: Sequence[Place], limit: int, what: Text) -> None:
    """Refuses a player who would have more than their share of the places with one more."""
    taken = sum(place.user == table.actor.user for place in places)
    limits.require_share(table, taken + 1, limit, what)


def ask_whom(question: Text, names: Mapping[str, Text], placeholder: Text = "") -> Card:
    """Returns a private question that picks someone. `names` maps each link to its name."""
    options = [Option(name, link) for link, name in names.items()]
    return private_card(question, buttons_or_menu(placeholder or question, options[:100]))


def upgrade_places(
    old: str, retired: Sequence[str], read: Callable[[Fields, Fields], Fields]
) -> Upgrade:
    """Reads a roll that kept its places under `old`, in a form of its game's own.

    `read` gets an old place and its roll, and returns the new fields. The `retired` are dropped.
    """

    def apply(roll: Fields) -> Fields:
        places = [
            {name: value for name, value in place.items() if name not in retired}
            | read(place, roll)
            for place in roll[old]
        ]
        return {name: value for name, value in roll.items() if name != old} | {"places": places}

    return Upgrade((old,), apply)
