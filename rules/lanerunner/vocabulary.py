"""All the words in which LaneRunner's sheets and attacks are printed, and so can be typed."""

from rules.lanerunner.notation import TEST_WORDS
from rules.lanerunner.status import Name
from rules.lanerunner.terms import LOCATIONS, DamageType, Derived
from rules.text import N_, plural
from rules.vocabulary import Vocabulary, maxima, synonyms

VOCABULARY = Vocabulary(
    *(*TEST_WORDS.terms, *LOCATIONS, *DamageType, *(name.text for name in Name)),
    *(N_("Attack {attack}"), N_("Defence ({test})"), N_("vs {test}"), N_("rerolls {n}")),
    *(N_("damage {amount}"), N_("margin"), synonyms("damage"), synonyms("none")),
    *(N_("Armour {location} {n}"), N_("Cyberware {attribute} {n}"), N_("Pool {name} {points}")),
    *maxima(*Derived),
    *(N_("Track {n}"), N_("Impairment track {n}/{length}")),
    *(N_("can breathe"), N_("no air"), N_("due for retirement"), N_("{score} (rolls {n})")),
    *(
        N_("All at 1."),
        N_("Aptitudes"),
        N_("Attacks and Defence"),
        synonyms("helmet"),
        synonyms("torso"),
        synonyms("versus"),
    ),
    plural(1, "{status} for {n} round", "{status} for {n} rounds", status=""),
    plural(1, "{n} round left", "{n} rounds left"),
    plural(1, "{n} token", "{n} tokens"),
    plural(1, "{n} reroll", "{n} rerolls"),
    plural(1, "{n} Impairment to choose", "{n} Impairments to choose"),
)
