"""Weapons, gear and Specializations to pick from."""

from rules.lanerunner import terms
from rules.lanerunner.attack import parse_attack
from rules.lanerunner.terms import Aptitude
from rules.names import all_own, own
from rules.text import N_

_WEAPONS = {
    N_("Pistol"): "DEX + Ballistics, damage 3 + margin",
    N_("Carbine"): "REF + Ballistics, damage 4 + margin",
    N_("Scattergun"): "REF + Ballistics +1, damage d6+2",
    N_("Long rifle"): "PER + Ballistics, damage 5 + margin",
    N_("Stunner"): "DEX + Ballistics, damage 2 + margin, Stunned 2",
    N_("Knife"): "DEX + Physical Mastery, damage 2 + margin, Bleeding 1",
    N_("Pry bar"): "BOD + Physical Mastery, damage 3 + margin",
    N_("Plasma cutter"): "DEX + Engineering -2, damage 5, thermal",
}
WEAPONS = {own(name): parse_attack(f"{name} ({details})") for name, details in _WEAPONS.items()}

GEAR = all_own(
    *(N_("Medkit"), N_("Toolkit"), N_("Vacuum suit"), N_("Mag boots"), N_("Tether")),
    *(N_("Hand terminal"), N_("Scanner"), N_("Lock bypass"), N_("Sample case"), N_("Headlamp")),
    *(N_("Rations"), N_("Flare"), N_("Restraints"), N_("Forged ID"), N_("Hull patch")),
)

SPECIALIZATIONS = {
    Aptitude.BALLISTICS: all_own(N_("Rifles"), N_("Sidearms")),
    Aptitude.COMPUTING: all_own(N_("Intrusion")),
    Aptitude.COOPERATION: (terms.LEADERSHIP,),
    Aptitude.ENGINEERING: all_own(N_("Field Repair")),
    Aptitude.INFILTRATION: all_own(N_("Stealth"), N_("Locks")),
    Aptitude.INSTITUTIONS: all_own(N_("Customs")),
    Aptitude.MANIPULATION: all_own(N_("Bluffing")),
    Aptitude.MEDICINE: (terms.FIRST_AID, terms.SURGERY, terms.THERAPY),
    Aptitude.MILITARY_DOCTRINE: all_own(N_("Boarding")),
    Aptitude.PHYSICAL_MASTERY: (terms.RESILIENCE,),
    Aptitude.PILOTING: all_own(N_("Freighters")),
    Aptitude.REASON: all_own(N_("Investigation")),
    Aptitude.SPACE_OPERATIONS: all_own(N_("Docking"), N_("Spacewalks")),
    Aptitude.SURVIVAL: (terms.SELF_SUFFICIENCY,),
    Aptitude.XENOLOGY: all_own(N_("First Contact")),
}


def attacks(*names: str) -> str:
    """Returns those weapons as entries of stats."""
    return ", ".join(f"Attack {WEAPONS[name].text}" for name in names)  # Not shown.
