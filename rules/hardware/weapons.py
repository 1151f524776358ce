"""The weapons that someone can attack with, and their Ammo."""

import re
from dataclasses import dataclass, replace

from rules.dice import Dice
from rules.errors import Refusal
from rules.events import Outcome, happened
from rules.hardware import harm, inventory, notation
from rules.hardware.attributes import Attribute
from rules.hardware.events.combat import AmmoChecked, Emptied, UsedUp
from rules.hardware.events.harm import Saved
from rules.hardware.items import Item, Thing
from rules.hardware.names import find_named, shown
from rules.hardware.profile import AMMO_NAMES, PLAIN, Ammo, Profile
from rules.hardware.sheet import Sheet
from rules.hardware.stance import Fired
from rules.hardware.tags import Tag
from rules.text import Term, candidates, fold, say, unfilled


@dataclass(frozen=True)
class Weapon:
    """A weapon, with its attachments' tags. `name` is that of its item or implant."""

    name: str
    profile: Profile
    bulky: bool = False

    @property
    def tags(self) -> tuple[Tag, ...]:
        return self.profile.tags

    @property
    def dual_wieldable(self) -> bool:
        """Whether it can be one of the two weapons in a dual wield."""
        return len(self.profile.dice) == 1 and not self.bulky and not self.profile.form


def _weapon_profile(thing: Thing) -> Profile:
    """Returns a thing's profile. Old stored gear has its die only in its name: `Pistol (d6)`."""
    if isinstance(thing, Item) and thing.profile == PLAIN and re.search(r"\(.*d[0-9]", thing.name):
        try:
            return notation.build(notation.parse(thing.name)).profile if not thing.die else PLAIN
        except Refusal:
            return PLAIN
    return thing.profile


def list_weapons(sheet: Sheet) -> list[Weapon]:
    """Returns a sheet's working weapons, one of each name."""
    fitted = [t.profile for t in sheet.things if t.profile.form == "attachment"]
    added = [tag for profile in fitted if not profile.weapon for tag in profile.tags]
    found: dict[str, Weapon] = {}
    for thing in sheet.working_things:
        if (profile := _weapon_profile(thing)).weapon:
            gun = isinstance(thing, Item) and profile.ammo and profile.ammo is not Ammo.EXPLOSIVE
            tags = tuple(dict.fromkeys((*profile.tags, *(added if gun else ()))))
            bulky = isinstance(thing, Item) and thing.slots > 1
            found.setdefault(thing.name, Weapon(thing.name, replace(profile, tags=tags), bulky))
    return list(found.values())


def find_weapon(sheet: Sheet, name: str) -> Weapon:
    """Finds a weapon by its name, or by words that only one has, such as `rifle`."""
    named = {weapon.name: weapon for weapon in list_weapons(sheet)}
    words = set(fold(name).split())
    near = candidates(name, named) or [w for n, w in named.items() if words <= set(fold(n).split())]
    if len(near) == 1:
        return near[0]
    return find_named(
        unfilled("There is no weapon called {name}."),
        name,
        named,
        say("Add one with /shop buy or /hardware item add."),
    )


def dual_wield_partners(sheet: Sheet, weapon: Weapon) -> list[Weapon]:
    """Returns the weapons that the other hand could hold, a second of the same included."""
    twin = sum(thing.name == weapon.name for thing in sheet.things) > 1
    return [
        w
        for w in list_weapons(sheet)
        if weapon.dual_wieldable and w.dual_wieldable and (twin or w != weapon)
    ]


def carried_ammo(sheet: Sheet, weapon: Weapon) -> list[Item]:
    """Returns the sorts of Ammo that they carry for a weapon, standard first."""
    group = weapon.profile.ammo
    fitting = {
        item.name: item
        for item in sheet.items
        if group and item.profile.form == "ammo" and item.profile.ammo in (group, None)
    }
    return sorted(fitting.values(), key=lambda item: (not item.profile.ammo, is_special_ammo(item)))


def is_special_ammo(item: Item) -> bool:
    return bool(item.profile.tags or item.profile.effect or item.profile.notes)


def _last_fired(sheet: Sheet, weapon: Weapon) -> Fired | None:
    return next((fired for fired in sheet.stance.fired if fired.weapon == weapon.name), None)


def loaded_ammo(sheet: Sheet, weapon: Weapon, wanted: str = "") -> Item | None:
    """Returns the `wanted` Ammo, or else what the gun last fired, or else its group's first."""
    carried = carried_ammo(sheet, weapon)
    if wanted:
        return find_named(
            unfilled("There is no Ammo called {name}."),
            wanted,
            {item.name: item for item in carried},
        )
    last = _last_fired(sheet, weapon)
    usual = [item for item in carried if item.profile.ammo]
    return next(
        (item for item in usual if last and item.name == last.ammo), next(iter(usual), None)
    )


def require_ready(sheet: Sheet, weapon: Weapon, ammo: Item | None, *, tracked: bool) -> None:
    if weapon.name in sheet.stance.jammed:
        raise Refusal("{weapon} is jammed. Clearing it takes an action.", weapon=shown(weapon.name))
    if tracked and weapon.name in sheet.empty and ammo is None:
        group = weapon.profile.ammo
        raise Refusal(
            "{weapon} is empty, and they carry no {ammo}.",
            weapon=shown(weapon.name),
            ammo=Term(AMMO_NAMES[group]) if group else say("Ammo"),
        )


def _spend_ammo(sheet: Sheet, weapon: Weapon, ammo: str) -> Outcome[Sheet]:
    """Spends one Ammo of that name. With none, the gun is left empty."""
    if any(item.name == ammo for item in sheet.items):
        return happened(
            inventory.remove_item(sheet, inventory.find_item(sheet, ammo)), UsedUp(ammo)
        )
    empty = tuple(dict.fromkeys((*sheet.empty, weapon.name)))
    return happened(replace(sheet, empty=empty), Emptied(weapon.name))


def fire(
    sheet: Sheet, weapon: Weapon, ammo: Item | None, *, spends: bool, autofire: bool, tracked: bool
) -> Outcome[Sheet]:
    """Pays for one attack, in Ammo or a thrown weapon. `spends` is for `reload` and `suppress`."""
    if weapon.profile.form == "thrown":
        lighter = inventory.remove_item(sheet, inventory.find_item(sheet, weapon.name))
        return happened(lighter, UsedUp(weapon.name))
    outcome, name, last = Outcome(sheet), ammo.name if ammo else "", _last_fired(sheet, weapon)
    if not tracked or weapon.profile.ammo is None:
        return outcome
    if weapon.name in sheet.empty:
        outcome = Outcome(replace(sheet, empty=tuple(n for n in sheet.empty if n != weapon.name)))
    elif last and last.ammo not in ("", name) and any(i.name == last.ammo for i in sheet.items):
        outcome = _spend_ammo(sheet, weapon, last.ammo)
    # An empty gun owes the Ammo that it could not discard.
    if spends or weapon.name in sheet.empty:
        outcome = outcome.followed_by(_spend_ammo(outcome.sheet, weapon, name))
    others = tuple(fired for fired in sheet.stance.fired if fired != last)
    # A gun that pays for each shot owes no check.
    now = Fired(weapon.name, name, autofire or bool(last and last.autofire))
    owed = () if Tag.RELOAD in weapon.tags else (now,)
    after = outcome.sheet.with_stance(replace(sheet.stance, fired=(*others, *owed)))
    return outcome.plus(sheet=after)


def check_ammo(sheet: Sheet, dice: Dice) -> Outcome[Sheet]:
    """Rolls the ammo check after a fight: an AGL save for each fired gun that is still carried."""
    outcome = Outcome(sheet.with_stance(replace(sheet.stance, fired=())))
    carried = {weapon.name: weapon for weapon in list_weapons(sheet)}
    for fired in sheet.stance.fired:
        if (weapon := carried.get(fired.weapon)) and not sheet.dead:
            saved = harm.make_save(sheet, Attribute.AGL, dice, "hard" if fired.autofire else None)
            outcome = outcome.plus(AmmoChecked(weapon.name, saved.of(Saved)[0].save))
            if not harm.save_passed(saved):
                still = any(item.name == fired.ammo for item in outcome.sheet.items)
                spare = loaded_ammo(outcome.sheet, weapon)
                name = fired.ammo if still else spare.name if spare else ""
                outcome = outcome.followed_by(_spend_ammo(outcome.sheet, weapon, name))
    return outcome
