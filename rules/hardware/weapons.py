"""The weapons that someone can attack with, and their Ammo."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from rules.dice import Dice
from rules.errors import Refusal
from rules.events import Outcome, happened
from rules.hardware import harm, inventory, notation
from rules.hardware.attributes import Attribute
from rules.hardware.events.combat import AmmoChecked, Emptied, UsedUp
from rules.hardware.events.harm import Saved
from rules.hardware.items import Item, Thing
from rules.hardware.profile import AMMO_NAMES, PLAIN, Ammo, Profile
from rules.hardware.sheet import Sheet
from rules.hardware.tags import Tag
from rules.hardware.wear import NEW, Fired, Wear
from rules.names import find_named, shown
from rules.text import Term, candidates, fold, say, unfilled


@dataclass(frozen=True)
class Weapon:
    """A weapon, with its attachments' tags. `name` is that of its item or implant."""

    name: str
    profile: Profile
    bulky: bool = False
    # The item or implant itself. A borrowed weapon has none.
    thing: Thing | None = field(default=None, compare=False)

    @property
    def wear(self) -> Wear:
        return self.thing.wear if self.thing else NEW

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


def _all_weapons(sheet: Sheet) -> list[Weapon]:
    fitted = [t.profile for t in sheet.things if t.profile.form == "attachment"]
    added = [tag for profile in fitted if not profile.weapon for tag in profile.tags]
    found = []
    for thing in sheet.working_things:
        if (profile := _weapon_profile(thing)).weapon:
            gun = isinstance(thing, Item) and profile.ammo and profile.ammo is not Ammo.EXPLOSIVE
            tags = tuple(dict.fromkeys((*profile.tags, *(added if gun else ()))))
            bulky = isinstance(thing, Item) and thing.slots > 1
            found.append(Weapon(thing.name, replace(profile, tags=tags), bulky, thing))
    return found


def _readiest(alike: Iterable[Weapon]) -> Weapon:
    return min(alike, key=lambda weapon: (weapon.wear.jammed, weapon.wear.empty))


def list_weapons(sheet: Sheet) -> list[Weapon]:
    """Returns a sheet's working weapons. Of several with one name, it is the readiest."""
    named: dict[str, list[Weapon]] = {}
    for weapon in _all_weapons(sheet):
        named.setdefault(weapon.name, []).append(weapon)
    return [_readiest(alike) for alike in named.values()]


def find_second(sheet: Sheet, first: Weapon, name: str) -> Weapon:
    """Finds the weapon for the other hand. If it has the name of the first, it is its twin."""
    found = find_weapon(sheet, name)
    alike = [weapon for weapon in _all_weapons(sheet) if weapon.name == found.name]
    held = next((at for at, weapon in enumerate(alike) if weapon.thing == first.thing), None)
    return _readiest([weapon for at, weapon in enumerate(alike) if at != held] or alike)


def find_weapon(sheet: Sheet, name: str) -> Weapon:
    """Finds a weapon by its name, or by words that only one has, such as `rifle`."""
    named = {weapon.name: weapon for weapon in list_weapons(sheet)}
    words = set(fold(name).split())
    near = candidates(name, named, shown) or [
        w for n, w in named.items() if words <= set(fold(n).split())
    ]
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


def loaded_ammo(sheet: Sheet, weapon: Weapon, wanted: str = "") -> Item | None:
    """Returns the `wanted` Ammo, or else what the gun last fired, or else its group's first."""
    carried = carried_ammo(sheet, weapon)
    if wanted:
        return find_named(
            unfilled("There is no Ammo called {name}."),
            wanted,
            {item.name: item for item in carried},
        )
    last = weapon.wear.fired
    usual = [item for item in carried if item.profile.ammo]
    return next(
        (item for item in usual if last and item.name == last.ammo), next(iter(usual), None)
    )


def require_ready(sheet: Sheet, weapon: Weapon, ammo: Item | None, *, tracked: bool) -> None:
    if weapon.wear.jammed or weapon.name in sheet.stance.jammed:
        raise Refusal("{weapon} is jammed. Clearing it takes an action.", weapon=shown(weapon.name))
    if tracked and weapon.wear.empty and ammo is None:
        group = weapon.profile.ammo
        raise Refusal(
            "{weapon} is empty, and they carry no {ammo}.",
            weapon=shown(weapon.name),
            ammo=Term(AMMO_NAMES[group]) if group else say("Ammo"),
        )


def _carried(sheet: Sheet, ammo: str) -> Item | None:
    rounds = (item for item in sheet.items if item.profile.form == "ammo")
    return next((item for item in rounds if item.name == ammo), None)


def _use_up(sheet: Sheet, item: Item) -> Outcome[Sheet]:
    at = max(at for at, each in enumerate(sheet.items) if each == item)
    return happened(inventory.remove_item(sheet, at), UsedUp(item.name))


def fire(
    sheet: Sheet,
    weapon: Weapon,
    ammo: Item | None,
    *,
    spends: bool,
    autofire: bool,
    jams: bool,
    tracked: bool,
) -> Outcome[Sheet]:
    """Pays for one attack, and wears its weapon. `spends` is for `reload` and `suppress`."""
    thing = weapon.thing
    if thing is None:
        jammed = (*sheet.stance.jammed, *[weapon.name] * jams)
        return Outcome(sheet.with_stance(replace(sheet.stance, jammed=jammed)))
    # An implant or a Prototype that is thrown stays theirs.
    if weapon.profile.form == "thrown" and isinstance(thing, Item) and thing.kind == "gear":
        return _use_up(sheet, thing)
    if not tracked or weapon.profile.ammo is None:
        return Outcome(sheet.with_wear(thing, jammed=jams))
    outcome, name, last = Outcome(sheet), ammo.name if ammo else "", thing.wear.fired
    if last and last.ammo != name and (changed := _carried(sheet, last.ammo)):
        outcome = outcome if thing.wear.empty else _use_up(sheet, changed)
    # An empty gun owes the Ammo that it could not discard.
    if (pays := spends or thing.wear.empty) and (spent := _carried(outcome.sheet, name)):
        outcome = outcome.followed_by(_use_up(outcome.sheet, spent))
    elif pays:
        outcome = outcome.plus(Emptied(weapon.name))
    order = 1 + max((t.wear.fired.order for t in sheet.things if t.wear.fired), default=0)
    owed = Fired(name, autofire or bool(last and last.autofire), order)
    # A gun that pays for each shot owes no check.
    fired, empty = None if Tag.RELOAD in weapon.tags else owed, bool(outcome.of(Emptied))
    return outcome.plus(sheet=outcome.sheet.with_wear(thing, empty=empty, jammed=jams, fired=fired))


def check_ammo(sheet: Sheet, dice: Dice, *, tracked: bool) -> Outcome[Sheet]:
    """Rolls the ammo check after a fight: an AGL save for each fired gun that they now carry."""
    outcome = Outcome(sheet.with_all_wear(fired=None))
    guns = _all_weapons(sheet) if tracked and not sheet.dead else []
    owed = [(gun, gun.thing, fired) for gun in guns if gun.thing and (fired := gun.wear.fired)]
    for gun, thing, fired in sorted(owed, key=lambda each: each[2].order):
        saved = harm.make_save(sheet, Attribute.AGL, dice, "hard" if fired.autofire else None)
        outcome = outcome.plus(AmmoChecked(gun.name, saved.of(Saved)[0].save))
        if harm.save_passed(saved):
            continue
        if ammo := _carried(outcome.sheet, fired.ammo) or loaded_ammo(outcome.sheet, gun):
            outcome = outcome.followed_by(_use_up(outcome.sheet, ammo))
        else:
            emptied = outcome.sheet.with_wear(thing.with_wear(fired=None), empty=True)
            outcome = outcome.plus(Emptied(gun.name), sheet=emptied)
    return outcome
