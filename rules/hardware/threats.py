"""The threat index."""

from dataclasses import dataclass
from functools import cached_property

from rules.dice import Dice
from rules.hardware import stats
from rules.hardware.sheet import Sheet
from rules.hardware.stance import FEATURES
from rules.names import own
from rules.text import N_, Term, Text, labelled, say


@dataclass(frozen=True)
class Threat:
    # The index's line, and then its special rules as `stats` names them.
    line: str
    rules: str
    about: Text

    @cached_property
    def sheet(self) -> Sheet:
        return stats.change(stats.create(self.line), self.rules)

    @property
    def entry(self) -> list[Text]:
        """All that the Admin needs to run it."""
        rules = (labelled(each, FEATURES[each]) for each in self.sheet.features)
        return [Term(self.line), self.about, *rules]


THREATS = {
    N_("Aero-Drone"): Threat(
        N_("1 Armor, 6 BOD, 16 AGL, 10 CTR, Micro-laser (d4)"),
        "Hardened, Machine, Evasive",
        say("A darting company camera that can also kill."),
    ),
    N_("Automated Turret"): Threat(
        N_("4 Armor, 14 BOD, 10 CTR, Heavy Chaingun (d10, blast)"),
        "Hardened, Machine, Immobile",
        say("A gun that guards one spot."),
    ),
    N_("Chimera Tank"): Threat(
        N_("5 Armor, 18 BOD, 8 AGL, 15 CTR, Thermal Beam (d12, blast)"),
        "Hardened, Machine",
        say(
            "Armour on legs, sent against whole districts. It has to be taken apart piece by piece."
        ),
    ),
    N_("Corpo Operator"): Threat(
        N_(
            "1 Armor, 1 Damping, 8 STA, 12 BOD, 14 AGL, 14 CTR, Assault Rifle (d8, autofire, "
            "suppress)"
        ),
        "",
        say(
            "A company's professional killer, who takes cover, pins foes down and talks to the "
            "team."
        ),
    ),
    N_("Cyberpsycho"): Threat(
        N_(
            "2 Armor, 1 Damping, 12 STA, 16 BOD, 14 AGL, 4 CTR, Arm Blades (d8+d8), "
            "Redline (d6, cyberware) or Speedware (d8, cyberware)"
        ),
        "Bloodletter",
        say(
            "One implant too many. Nobody can say what they will do, except that it will be brutal."
        ),
    ),
    N_("Industrial Servitor"): Threat(
        N_("3 Armor, 16 BOD, 6 AGL, 6 CTR, Hydraulic Clamps (d10)"),
        "Hardened, Machine, Lumbering",
        say("A cargo robot with new orders. Stay out of its reach."),
    ),
    N_("Metalhead Hound"): Threat(
        N_("2 Armor, 12 BOD, 15 AGL, 8 CTR, Titanium Jaws (d8)"),
        "Hardened, Machine, Fixated",
        say("A robot guard dog, which closes in quickly."),
    ),
    N_("Netrunner"): Threat(
        N_("2 Damping, 4 STA, 8 BOD, 11 AGL, 16 CTR, Optic Reset (d4, hack), Overheat (d6, hack)"),
        "Hijacker, Cyberdeck, Damping 1",  # The deck gives the rest of the line's Damping.
        say("Easy to hurt in person, and a terror once on the local network."),
    ),
    N_("Street Ganger"): Threat(
        N_("4 STA, 10 BOD, 12 AGL, 9 CTR, Metal Pipe (d6) or Pistol (d6)"),
        "Mugger",
        say("Cheap muscle, or someone with nothing left. They run before they die, if they can."),
    ),
}

# Their gear that the market lacks, which their sheets name.
for _name in (
    N_("Micro-laser"),
    N_("Heavy Chaingun"),
    N_("Thermal Beam"),
    N_("Assault Rifle"),
    N_("Hydraulic Clamps"),
    N_("Titanium Jaws"),
    N_("Metal Pipe"),
    N_("Pistol"),
):
    own(_name)

# Rolled on a d4.
INDEX = {
    N_("Street"): ("Cyberpsycho", "Street Ganger"),
    N_("Corporate"): ("Corpo Operator", "Netrunner"),
    N_("Robotic"): ("Aero-Drone", "Automated Turret", "Industrial Servitor", "Metalhead Hound"),
    N_("Military"): ("Chimera Tank",),
}


def roll_index(dice: Dice, group: str | None = None) -> tuple[str, str]:
    """Rolls a group, unless one is given, and then one of its threats with even chances."""
    group = group or list(INDEX)[dice.roll(len(INDEX)) - 1]
    names = INDEX[group]
    return group, names[dice.roll(len(names)) - 1 if names[1:] else 0]
