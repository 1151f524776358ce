"""Weapons, gear and specialties to pick from. A specialty changes no roll by itself."""

from rules.names import all_own, own
from rules.rundown.attack import parse_attack
from rules.text import N_

_WEAPONS = {
    N_("Blaster"): "Firearms, damage 2, crit d12",
    N_("Holdout pistol"): "Firearms, damage 1, crit d8",
    N_("Shotgun"): "Firearms, damage 3, crit d10",
    N_("Rifle"): "Firearms, damage 3, crit d12",
    N_("Baton"): "Hand-to-Hand vs Hand-to-Hand, damage 2, crit d6",  # Not shown.
    N_("Knife"): "Hand-to-Hand vs Hand-to-Hand, damage 2, crit d8",  # Not shown.
    N_("Brass Knuckles"): "Hand-to-Hand vs Hand-to-Hand, damage 1, crit d6",  # Not shown.
}
WEAPONS = {own(name): parse_attack(f"{name} ({details})") for name, details in _WEAPONS.items()}

GEAR = all_own(
    *(N_("Badge"), N_("Handcuffs"), N_("Field recorder"), N_("Evidence kit"), N_("Medkit")),
    *(N_("Flashlight"), N_("Lockpicks"), N_("Spinner keys"), N_("Umbrella"), N_("Binoculars")),
    *(N_("Burner phone"), N_("Forged ID"), N_("Old photograph"), N_("Hip flask")),
)
SPECIALTIES = all_own(
    *(N_("Bodyguard"), N_("Counselor"), N_("Fast Reflexes"), N_("Flyer"), N_("Insider")),
    *(N_("Interrogator"), N_("Martial Arts"), N_("Scientist"), N_("Sharpshooter")),
    N_("Technician"),
)


def attacks(*names: str) -> str:
    """Returns those weapons as entries of stats."""
    return ", ".join(str(WEAPONS[name].text) for name in names)
