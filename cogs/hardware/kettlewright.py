"""Importing a sheet from a Cairn character that Kettlewright exported."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, Field

from bot.reading.files import validating
from bot.reading.other_files import is_kettlewright
from bot.sheets import Imported
from rules.biography import Biography, fit_biography
from rules.errors import Refusal
from rules.hardware import inventory, notation, protection, stats
from rules.hardware.items import Item, Thing
from rules.hardware.sheet import PROTECTION_CAP, Sheet
from rules.pool import Pool
from rules.remarks import read_with_remarks
from rules.text import Term, Text, clip, labelled, listing, plural, say

# The container that is the character's own ten slots.
_CARRIED = 0
_SCORES = {"ST": "hp", "BOD": "strength", "AGL": "dexterity", "CTR": "willpower"}
# Tags that only say how to read another field. Its own tables spell some two ways.
_MARKERS = ("uses", "use", "charges", "charge", "bonus defense")


class _Item(BaseModel):
    name: str
    tags: list[str] | None = None
    location: int = _CARRIED
    description: str | None = None
    uses: int | None = None
    charges: int | None = None
    max_charges: int | None = None
    # Set on a stand-in that fills a slot while that container is carried.
    carrying: int | None = None

    def has(self, *tags: str) -> bool:
        return any(tag in tags for tag in self.tags or ())


class _Container(BaseModel):
    id: int
    name: str


class _Character(BaseModel):
    """Its forms save some numbers as text, and an emptied box as null."""

    name: str
    background: str | None = None
    hp: int | None = None
    hp_max: int = Field(ge=0)
    strength: int | None = None
    strength_max: int = Field(ge=1)
    dexterity: int | None = None
    dexterity_max: int = Field(ge=1)
    willpower: int | None = None
    willpower_max: int = Field(ge=1)
    deprived: bool | None = None
    panicked: bool | None = None
    gold: int | None = None
    items: list[_Item] = Field([], max_length=500)
    containers: list[_Container] = []
    description: str | None = None
    traits: str | None = None
    bonds: str | None = None
    omens: str | None = None
    scars: str | None = None
    notes: str | None = None
    custom_image: bool | None = None


def read_character(document: Any) -> Imported[Sheet] | None:
    """Imports a character, or returns None for a file that is not Kettlewright's."""
    if not is_kettlewright(document):
        return None
    with validating():
        character = _Character.model_validate(document)
    left_out: list[Text] = []
    remarks: list[Text] = []
    carried = [i for i in character.items if i.location == _CARRIED and i.carrying is None]
    gear = [item for item in carried if item.name != inventory.FATIGUE.name]
    sheet = replace(
        stats.create(", ".join(_write_scores(character, left_out))),
        deprived=bool(character.deprived),
    )
    sheet = inventory.add_burdens(sheet, [inventory.FATIGUE] * (len(carried) - len(gear))).sheet
    for item in gear:
        try:
            read = read_with_remarks(_build_item, item)
            sheet = inventory.acquire(sheet, read.value).sheet
            remarks += read.remarks
        except Refusal as refusal:
            left_out.append(labelled(clip(item.name, 60), refusal.text))
    if _stacked_armor(sheet) > protection.armor(sheet):
        left_out.append(say("A second body armour's Armor, since only the best counts"))
    left_out += _list_unimported(character, gear)
    biography = _read_biography(character, left_out)
    return Imported(character.name, sheet, False, [*left_out, *remarks], biography)


def _read_biography(character: _Character, left_out: list[Text]) -> Biography:
    """Returns a Background of what anyone could see, and Notes of all else that is written."""
    public = (character.background, character.description, character.traits, character.scars)
    private = (character.bonds, character.omens, character.notes)
    background, notes = ("\n".join(filter(None, each)) for each in (public, private))
    return fit_biography(background, notes, left_out)


def _write_scores(character: _Character, left_out: list[Text]) -> Iterator[str]:
    """Yields each score as an entry of a stats line."""
    for score, field in _SCORES.items():
        given, maximum = getattr(character, field), getattr(character, f"{field}_max")
        current = maximum if given is None else max(0, min(given, maximum))
        if given not in (None, current):
            left_out.append(
                say(
                    "{score} {given:-}, which is {n} here",
                    score=Term(score),
                    given=given,
                    n=current,
                )
            )
        yield f"{score} {current}/{maximum}"


def _build_item(item: _Item) -> Thing:
    """Reads an item as the book's notation. One with charges is a Prototype."""
    bonus = "+" * item.has("bonus defense")
    tags = [
        bonus + tag.lstrip(bonus) if tag.endswith("Armor") else tag
        for tag in item.tags or ()
        if tag not in _MARKERS
    ]
    if item.has("uses", "use") and item.uses is not None:
        tags.append(str(plural(item.uses, "{n} use", "{n} uses")))
    # With brackets of its own last, those of such as `Scroll (Shield)` stay in the name.
    details = f" ({', '.join(tags) or 'gear'})" if tags or "(" in item.name else ""
    thing = notation.build(notation.parse(item.name + details))
    most = item.max_charges or item.charges or 0
    if not (item.has("charges", "charge") and most > 0 and isinstance(thing, Item)):
        return thing
    left = most if item.charges is None else max(0, min(item.charges, most))
    return replace(thing, kind="prototype", uses=Pool(left, most))


def _stacked_armor(sheet: Sheet) -> int:
    """Returns Armor as Kettlewright works it out, with every piece added."""
    return min(PROTECTION_CAP, sum(item.profile.armor for item in sheet.items))


def _list_unimported(character: _Character, gear: list[_Item]) -> Iterator[Text]:
    """Yields a line for each other thing that the character has, and a sheet cannot hold."""
    stowed: dict[int, list[str]] = {container.id: [] for container in character.containers}
    for item in character.items:
        stowed.setdefault(item.location, []).append(item.name)
    names = {container.id: container.name for container in character.containers}
    for place, things in stowed.items():
        if place != _CARRIED:
            yield labelled(names.get(place) or say("Not carried"), listing(things))
    if character.gold:
        yield say("{n:,} gold, which has no rate in Creds", n=character.gold)
    if character.panicked:
        yield say("Being panicked")
    if told := [item.name for item in gear if (item.description or "").strip("- ")]:
        yield say("Descriptions, of {names}", names=listing(told))
    if character.custom_image:
        yield say("Their portrait")
