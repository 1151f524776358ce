"""All the words in which Blade Runner's sheets and attacks are printed, and so can be typed."""

from rules.rundown.dice import SKILL_ALIASES, SKILL_NAMES
from rules.rundown.sheet import Reserve
from rules.text import N_
from rules.vocabulary import Vocabulary, maxima, synonyms

VOCABULARY = Vocabulary(
    *SKILL_NAMES,
    *SKILL_ALIASES,
    *maxima(*Reserve),
    *(N_("Human"), N_("Replicant")),
    *(N_("Attack {attack}"), N_("vs {skill}"), N_("damage {n}"), N_("crit d{size}")),
    *(N_("Skills"), N_("Attacks"), N_("All at D."), synonyms("versus")),
    *(synonyms("damage"), synonyms("none"), synonyms("human"), synonyms("replicant")),
)
