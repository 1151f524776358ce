"""All the words in which Hardware's sheets and gear are printed, and so can be typed."""

from rules.hardware import catalogue, notation, wounds
from rules.hardware.catalogue import armory
from rules.hardware.labels import POOLS
from rules.hardware.profile import Ammo
from rules.hardware.tags import Tag
from rules.names import shown
from rules.text import N_, plural, say
from rules.vocabulary import Vocabulary, maxima, synonyms

_WARES = (*catalogue.WARES, *armory.SPECIAL_ROUNDS)
VOCABULARY = Vocabulary(
    *(*Tag, *notation.WORDS, *(say("{group} ammo", group=group) for group in Ammo)),
    *(N_("no ammo"), N_("{n} Armor"), N_("{n:+} Armor"), N_("{n:+} Damping"), N_("cost {n}")),
    *(N_("damage {dice}"), N_("Trigger d{die}"), N_("Module d{die}"), N_("{uses} uses")),
    *(N_("Armor {n}"), N_("Damping {n}"), N_("Slots {used}/{slots}"), N_("(overflow)")),
    *(N_("{n} against melee"), N_("{n} against ranged"), N_("empty"), N_("jammed")),
    *(N_("Petty"), N_("Vehicles"), N_("Cyberware"), N_("Recharge"), N_("Scars")),
    *(N_("Special rules"), N_("About"), N_("Light cover"), N_("Heavy cover")),
    *(synonyms("damage"), synonyms("none"), synonyms("Credits"), synonyms("Wound")),
    *(synonyms("Strain"), N_("not for sale")),
    *maxima(*POOLS),
    plural(1, "{n} shredded", "{n} shredded"),
    plural(1, "{n} free", "{n} free"),
    plural(1, "{n:,} Creds a day", "{n:,} Creds a day"),
    *(shown(ware.name) for ware in _WARES),
    *(row.name for table in wounds.TABLES.values() for row in table.values()),
    *(
        N_("Fatigue"),
        N_("Armour"),
        synonyms("or"),
        synonyms("one"),
        synonyms("two"),
        synonyms("three"),
    ),
)
