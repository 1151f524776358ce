"""The twenty gear tags."""

from dataclasses import dataclass
from enum import StrEnum

from rules.text import N_, Term, Text, say


class Tag(StrEnum):
    BULKY = N_("bulky")
    SLOW = N_("slow")
    LOUD = N_("loud")
    QUIET = N_("quiet")
    PETTY = N_("petty")
    CONCEALED = N_("concealed")
    ACCURATE = N_("accurate")
    AUTOFIRE = N_("autofire")
    BLAST = N_("blast")
    SUPPRESS = N_("suppress")
    IMPACT = N_("impact")
    RELOAD = N_("reload")
    PIERCING = N_("piercing")
    SHRED = N_("shred")
    DESTRUCTIVE = N_("destructive")
    SHOCK = N_("shock")
    SMART = N_("smart")
    STATIC = N_("static")
    PARRY = N_("parry")
    UNRELIABLE = N_("unreliable")

    @property
    def text(self) -> Text:
        return Term(self.value)


@dataclass(frozen=True)
class Meaning:
    title: Text
    does: Text
    # It changes no number and no roll, so the bot only shows it.
    fiction: bool = False


TAGS = {
    Tag.BULKY: Meaning(say("Bulky tag"), say("Fills two slots.")),
    Tag.SLOW: Meaning(say("Slow tag"), say("Whoever holds it misses the first turn of a fight.")),
    Tag.LOUD: Meaning(say("Loud tag"), say("The noise carries 100 m."), fiction=True),
    Tag.QUIET: Meaning(say("Quiet tag"), say("The noise carries only 2 m."), fiction=True),
    Tag.PETTY: Meaning(say("Petty tag"), say("Fills no slot.")),
    Tag.CONCEALED: Meaning(
        say("Concealed tag"), say("It takes a device to spot it."), fiction=True
    ),
    Tag.ACCURATE: Meaning(say("Accurate tag"), say("An aimed attack also has an Edge.")),
    Tag.AUTOFIRE: Meaning(
        say("Autofire tag"),
        say("Can put two dice in one target's pool, for a Hard ammo check later."),
    ),
    Tag.BLAST: Meaning(
        say("Blast tag"), say("Hits everyone in an area, with a roll for each of them.")
    ),
    Tag.SUPPRESS: Meaning(
        say("Suppress tag"),
        say(
            "Can spend 1 Ammo to pin an area down, doing no damage. Whoever fails a CTR save there "
            "is Impaired, and stays put, through their next turn."
        ),
    ),
    Tag.IMPACT: Meaning(
        say("Impact tag"),
        say("An Edge at close range, though it is Impaired in melee like any gun."),
    ),
    Tag.RELOAD: Meaning(say("Reload tag"), say("Each attack spends 1 Ammo.")),
    Tag.PIERCING: Meaning(say("Piercing tag"), say("Armor does not count against it.")),
    Tag.SHRED: Meaning(
        say("Shred tag"), say("A hit that gets through also takes 1 off the target's Armor.")
    ),
    Tag.DESTRUCTIVE: Meaning(say("Destructive tag"), say("Wears Cover down by 2 rather than 1.")),
    Tag.SHOCK: Meaning(say("Shock tag"), say("Knocks prone a target who fails a BOD save.")),
    Tag.SMART: Meaning(say("Smart tag"), say("Cover does not count against it.")),
    Tag.STATIC: Meaning(say("Static tag"), say("No use on a turn in which its wielder moves.")),
    Tag.PARRY: Meaning(
        say("Parry tag"), say("Gives its wielder 1 more Armor against melee attacks.")
    ),
    Tag.UNRELIABLE: Meaning(
        say("Unreliable tag"),
        say("Jams when any of its dice shows a 1. Clearing it takes an action."),
    ),
}
