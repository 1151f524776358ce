"""Importing a sheet from an actor exported by Foundry VTT's Blade Runner system."""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict
from pydantic.alias_generators import to_camel

from bot.reading.files import validating
from bot.sheets import Imported
from rules.biography import Biography, fit_biography, tidy_lines
from rules.errors import Refusal
from rules.lists import GEAR, ListType, as_entry, with_entry
from rules.pool import Pool
from rules.rundown.attack import ATTACK_LIMIT, NAME_LIMIT, Attack
from rules.rundown.dice import LETTERS, Attribute, Skill
from rules.rundown.sheet import AVERAGE, INJURIES, SPECIALTIES, UNTRAINED, Currency, Reserve, Sheet
from rules.rundown.stats import LISTS, rated
from rules.text import (
    Text,
    clip,
    fold,
    free_name,
    labelled,
    listing,
    quote,
    say,
    straighten,
    tidy,
)

_SKILLS = {to_camel(skill.name.lower()): skill for skill in Skill} | {
    "closeCombat": Skill.HAND_TO_HAND
}
# What each nature adds to Health, and takes from Resolve.
_NATURES = {"human": 0, "replicant": 2, "n8": 1, "n9": 2}
_HIGHEST_MAXIMUM = 10
_TEMPLATE_MAXIMUM = 4
_STRESS_DAMAGE_TYPE = 3
# The list that each type of item goes in. An augmentation is an upgrade.
_LISTS = {"specialty": SPECIALTIES, "injury": INJURIES, "upgrade": GEAR, "generic": GEAR}
_ARMS = ("weapon", "explosive", "armor")
_BIO = {
    "home": say("Home"),
    "appearance": say("Appearance"),
    "yearsOnTheForce": say("Years on the force"),
}
# A player keeps these to themselves, so they are Notes.
_SECRETS = {"keyMemory": say("Key memory"), "keyRelationship": say("Key relationship")}


class _Data(BaseModel):
    """Foundry's forms save some numbers as text, and an emptied box as null."""

    model_config = ConfigDict(alias_generator=to_camel)


class _Rating(_Data):
    # Foundry's sheet shows 0 as a dash.
    value: int | None


class _Capacity(_Data):
    value: int | None = None
    max: int | None = None
    mod: int | None = None
    permanent_loss: int | None = None


class _Attack(_Data):
    name: str = ""
    damage: int | None = None
    damage_type: int | None = None
    crit: int | None = None


class _Action(_Data):
    name: str = ""
    skill: str | None = None


class _Modifier(_Data):
    name: str = ""
    value: int | None = None


class _ItemSystem(_Attack, _Action):
    """Early versions kept a weapon's one attack and skill on the item itself."""

    qty: int | None = 1
    armor: int | None = None
    attacks: dict[str, _Attack] = {}
    actions: dict[str, _Action] = {}
    modifiers: dict[str, _Modifier] = {}


class _Item(_Data):
    name: str
    type: str
    system: _ItemSystem = _ItemSystem()


class _System(_Data):
    subtype: str = "pc"
    nature: Literal["human", "replicant", "n8", "n9"] = "human"
    attributes: dict[str, _Rating]
    skills: dict[str, _Rating] = {}
    health: _Capacity = _Capacity()
    resolve: _Capacity = _Capacity()
    archetype: Any = None
    description: Any = None
    bio: dict[str, Any] = {}
    signature_item: dict[str, Any] = {}
    meta_currencies: dict[str, Any] = {}


class _Actor(_Data):
    name: str
    system: _System
    items: list[_Item] = []
    effects: list[dict[str, Any]] = []


def read_actor(document: Any) -> Imported[Sheet] | None:
    """Imports an actor, or returns None for another system. Other Year Zero games lack Resolve."""
    system = document.get("system") if isinstance(document, dict) else None
    if not isinstance(system, dict):
        return None
    if "maneuverability" in system and "hull" in system:
        raise Refusal("That Foundry actor is a vehicle. Set Maneuverability on its driver's sheet.")
    if not {"attributes", "resolve"} <= system.keys() and not {"attributes", "nature"} <= {*system}:
        return None
    with validating():
        actor = _Actor.model_validate(document)
    left_out: list[Text] = []
    sheet = _read_ratings(actor.system, left_out)
    for reserve, capacity in zip(Reserve, (actor.system.health, actor.system.resolve), strict=True):
        sheet = sheet.with_pool(reserve, _read_pool(actor, sheet, reserve, capacity, left_out))
    sheet = _add_armor(_add_attacks(sheet, actor.items, left_out), actor.items, left_out)
    sheet = _add_currencies(_add_lists(sheet, actor, left_out), actor.system, left_out)
    biography, npc = _read_biography(actor.system, left_out), actor.system.subtype == "npc"
    return Imported(actor.name, sheet, npc, [*left_out, *_list_unimported(actor)], biography)


def _read_ratings(system: _System, left_out: list[Text]) -> Sheet:
    given = {key.upper(): rating.value for key, rating in system.attributes.items()}
    if missing := [attribute for attribute in Attribute if attribute not in given]:
        raise Refusal("That Foundry actor has no {attributes}.", attributes=listing(missing))
    skills = {_SKILLS[key]: rating.value for key, rating in system.skills.items() if key in _SKILLS}
    ratings: dict[Attribute | Skill, int | None] = {a: given[a] for a in Attribute} | skills
    for name, size in ratings.items():
        if size and size not in LETTERS:
            raise Refusal(
                "That Foundry actor's {rating} is {size}. A die is 6, 8, 10 or 12.",
                rating=name.value,
                size=size,
            )
    if blank := [
        rated(name, UNTRAINED if isinstance(name, Skill) else AVERAGE)
        for name, size in ratings.items()
        if not size
    ]:
        left_out.append(say("Blank ratings, which take their defaults: {all}", all=listing(blank)))
    vehicle = given.get("MVR")
    others = [*(given.keys() - {*Attribute, "MVR"}), *(system.skills.keys() - _SKILLS.keys())]
    if others:
        left_out.append(say("Ratings that the sheet lacks: {names}", names=listing(sorted(others))))
    return Sheet(
        {attribute: given[attribute] or AVERAGE for attribute in Attribute},
        {skill: size for skill, size in skills.items() if size and size != UNTRAINED},
        system.nature != "human",
        # A driver is given their vehicle's, and 0 on leaving it.
        vehicle if vehicle and vehicle in LETTERS else AVERAGE,
    )


def _read_pool(
    actor: _Actor, sheet: Sheet, reserve: Reserve, capacity: _Capacity, left_out: list[Text]
) -> Pool:
    """Returns Health or Resolve, with the maximum recomputed.

    Foundry computes the maximum on loading, so the one that it exports can be stale.
    """
    nature = _NATURES[actor.system.nature] * (1 if reserve is Reserve.HEALTH else -1)
    modifiers = (each for item in actor.items for each in item.system.modifiers.values())
    from_items = sum(each.value or 0 for each in modifiers if _modifies(each, reserve))
    extra = nature + from_items + (capacity.mod or 0) + (capacity.permanent_loss or 0)
    maximum = max(
        1, min(_HIGHEST_MAXIMUM, replace(sheet, replicant=False).default_maximum(reserve) + extra)
    )
    if capacity.max is not None and capacity.max not in (_TEMPLATE_MAXIMUM, maximum):
        left_out.append(
            say(
                "A stored maximum {pool} of {stored}: Foundry shows {shown}",
                pool=reserve,
                stored=capacity.max,
                shown=maximum,
            )
        )
    current = maximum if capacity.value is None else capacity.value
    return Pool(max(0, min(current, maximum)), maximum)


def _modifies(modifier: _Modifier, reserve: Reserve) -> bool:
    return modifier.name.endswith(f".{reserve.lower()}")


def _add_attacks(sheet: Sheet, items: list[_Item], left_out: list[Text]) -> Sheet:
    for item in (item for item in items if item.type in ("weapon", "explosive")):
        modes = [*item.system.attacks.values()] or [item.system]
        for mode in modes:
            skill = _skill_for(item, mode)
            name = _attack_name(sheet, f"{item.name} {mode.name}" if modes[1:] else item.name)
            if (why := _why_left_out(sheet, item, mode)) or skill is None:
                left_out.append(labelled(name, why or say("it has no skill to roll")))
                continue
            crit = mode.crit if mode.crit in LETTERS else None
            if mode.crit and not crit:
                left_out.append(say("{name}: its d{size} crit die", name=name, size=mode.crit))
            # Close combat is opposed, which Foundry leaves to the table and does not store.
            versus = skill if skill is Skill.HAND_TO_HAND else None
            try:
                sheet = sheet.with_attack(Attack(name, skill, mode.damage or 0, crit, versus))
            except Refusal as refusal:
                left_out.append(labelled(name, refusal.text))
    return sheet


def _skill_for(item: _Item, mode: _Attack) -> Skill | None:
    """Returns the skill of the action that is named as the attack is, or else of the first."""
    actions = (*item.system.actions.values(), item.system)
    ranked = sorted(actions, key=lambda action: fold(action.name) != fold(mode.name))
    return next((_SKILLS[each.skill] for each in ranked if each.skill in _SKILLS), None)


def _why_left_out(sheet: Sheet, item: _Item, mode: _Attack) -> Text:
    if item.system.qty == 0:
        return say("none are carried")
    if not mode.damage:
        return say("it deals no damage")
    if mode.damage_type == _STRESS_DAMAGE_TYPE:
        return say("it deals stress, which /damage can")
    full = len(sheet.attacks) == ATTACK_LIMIT
    return say("a sheet holds {n} attacks", n=ATTACK_LIMIT) if full else ""


def _attack_name(sheet: Sheet, name: str) -> str:
    """Returns a name that a stats line can hold, and that no other attack has."""
    stem = tidy(re.sub(r"[(),;|、]", " ", straighten(name[:200]))).strip(":= ") or "Weapon"
    return free_name(clip(stem, NAME_LIMIT - 3), (each.name for each in sheet.attacks))


def _add_armor(sheet: Sheet, items: list[_Item], left_out: list[Text]) -> Sheet:
    pieces = [item for item in items if item.type == "armor"]
    worn = [item for item in pieces if item.system.qty != 0 and item.system.armor in LETTERS]
    best = max(worn, key=lambda item: item.system.armor or 0, default=None)
    if others := [item.name for item in pieces if item is not best]:
        left_out.append(
            say("Armor other than the best that is carried: {names}", names=listing(others))
        )
    return replace(sheet, armor=best.system.armor if best else None)


def _add_lists(sheet: Sheet, actor: _Actor, left_out: list[Text]) -> Sheet:
    """Adds specialties, injuries and gear, which includes any signature item."""
    held: dict[ListType, tuple[str, ...]] = dict(sheet.lists)
    named = [(_LISTS[i.type], i.name, i.system.qty) for i in actor.items if i.type in _LISTS]
    signature = actor.system.signature_item.get("name")
    for listed, name, count in (*named, *[(GEAR, str(signature), 1)] * bool(signature)):
        if count == 0:
            continue
        entry = as_entry(name) + (f" x{count}" if count and count > 1 else "")
        try:
            entries = reduce(with_entry, LISTS.read_entries(entry), held[listed])
            listed.validate(entries)
            held[listed] = entries
        except Refusal as refusal:
            left_out.append(labelled(quote(name), refusal.text))
    return replace(sheet, specialties=held[SPECIALTIES], injuries=held[INJURIES], gear=held[GEAR])


def _add_currencies(sheet: Sheet, system: _System, left_out: list[Text]) -> Sheet:
    for name, points in system.meta_currencies.items():
        currency = next((each for each in Currency if fold(each) == fold(name)), None)
        if currency and re.fullmatch(r"[0-9]{1,3}", str(points)):
            sheet = sheet.with_balance(currency, int(points))
        elif _is_set(points):
            left_out.append(labelled(quote(name), quote(str(points))))
    return sheet


def _is_set(value: object) -> bool:
    return bool(value) and value != "0"


def _plain_text(value: object) -> str:
    """Returns the words of one of Foundry's HTML fields."""
    marked = str(value)[:20_000] if _is_set(value) else ""
    breaks = re.sub(r"(?i)</(?:p|div|li|h[1-6])>|<br ?/?>", "\n", marked)
    return tidy_lines(html.unescape(re.sub(r"<[^<>]*>", "", breaks)))


def _read_biography(system: _System, left_out: list[Text]) -> Biography:
    """Returns a Background of what anyone could see, and Notes of all else that is written."""

    def lines(labels: Mapping[str, Text]) -> list[str]:
        given = ((label, _plain_text(system.bio.get(key))) for key, label in labels.items())
        return [str(labelled(label, text)) for label, text in given if text]

    archetype = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", _plain_text(system.archetype)).capitalize()
    background = "\n".join(filter(None, [archetype, *lines(_BIO)]))
    notes = "\n".join(filter(None, [*lines(_SECRETS), _plain_text(system.description)]))
    return fit_biography(background, notes, left_out)


def _list_unimported(actor: _Actor) -> Iterator[Text]:
    """Yields a line for each other thing that the actor has, and a sheet cannot hold."""
    modifying = [
        item.name
        for item in actor.items
        if any(not any(_modifies(m, r) for r in Reserve) for m in item.system.modifiers.values())
    ]
    sorts: dict[Text, Sequence[Text]] = {
        say("Other items"): [i.name for i in actor.items if i.type not in (*_LISTS, *_ARMS)],
        say("Modifiers to rolls, from"): modifying,
        say("Active effects"): [quote(str(effect.get("name", ""))) for effect in actor.effects],
    }
    yield from (labelled(sort, listing(names)) for sort, names in sorts.items() if names)
    if any(item.system.attacks for item in actor.items):
        yield say("Their weapons' ranges")
