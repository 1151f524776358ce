"""Starter kits. The book gives a new character nothing, so each is a gift from the market."""

from dataclasses import dataclass, replace

from rules.hardware import catalogue, inventory
from rules.hardware.items import Item
from rules.hardware.sheet import Sheet
from rules.lists import describe
from rules.text import Text, say


@dataclass(frozen=True)
class Kit:
    title: Text
    names: tuple[str, ...]

    @property
    def items(self) -> list[Item]:
        wares = map(catalogue.find_ware, self.names)
        return [ware.item for ware in wares if ware and ware.item]

    @property
    def text(self) -> Text:
        return describe(self.names)

    @property
    def stats(self) -> str:
        return ", ".join(self.names)

    def taken_from(self, sheet: Sheet) -> Sheet:
        """Returns a sheet without this kit, if it has all of it."""
        left = list(sheet.items)
        for item in self.items:
            if item not in left:
                return sheet
            left.remove(item)
        return replace(sheet, items=tuple(left))

    def given_to(self, sheet: Sheet) -> Sheet:
        """Returns a sheet with this kit in place of any other."""
        for kit in KITS:
            sheet = kit.taken_from(sheet)
        for item in self.items:
            sheet = inventory.carry(sheet, item).sheet
        return sheet


SOLDIER = Kit(
    say("Soldier"),
    ("CheapMart AutoShot Assault Rifle", "Rifle Ammo", "Kevlar Vest", "Frag", "Medkit"),
)
BLADE = Kit(say("Blade"), ("Akuma Monoblade Katana", "Helmet", "Stimpak", "Smoke bomb"))
HACKER = Kit(
    say("Hacker"), ("Swesson 409 Tactical Revolver", "Handgun Ammo", "Cyberdeck", "Overheat")
)
BURGLAR = Kit(
    say("Burglar"),
    (
        *("Akuma Standard Pistol", "Handgun Ammo", "Silencer", "Electronic Lockpick Kit"),
        *("Grappling Hook", "Paracord", "Zip Ties"),
    ),
)
MEDIC = Kit(
    say("Medic"),
    ("Akuma Standard Pistol", "Handgun Ammo", "Helmet", "Medkit", "Medkit", "Stimpak"),
)
BREACHER = Kit(
    say("Breacher"),
    ("Akuma Antibody Combat Shotgun", "Shotgun Ammo", "Riot Shield", "Crowbar", "Flashbang"),
)
KITS = (SOLDIER, BLADE, HACKER, BURGLAR, MEDIC, BREACHER)
