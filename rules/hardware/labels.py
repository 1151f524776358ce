"""The names by which stats give a Hardware sheet's values, and the value that each stands for."""

from rules.hardware.stance import Feature
from rules.text import N_

SCORES = (N_("AGL"), N_("BOD"), N_("CTR"), N_("ST"))
POOLS = {
    **{name: name for name in SCORES},
    **{N_("Agility"): "AGL", N_("Body"): "BOD", N_("Control"): "CTR", N_("Stamina"): "ST"},
}
# Hardware is built on Cairn, and its playtest pages still use some of these.
CAIRN = {
    **{"HP": "ST", "Hit Protection": "ST", "STR": "BOD", "DEX": "AGL"},
    **{"WIL": "CTR", "WILL": "CTR", "CHA": "CTR"},
}
NUMBERS = {N_("Armor"): "armor", N_("Damping"): "damping", N_("Day Rate"): "day_rate"}
# The form shows these too, but a line that leaves them out leaves them alone.
KEPT_NUMBERS = (N_("Creds"), N_("Shredded"))
FLAGS = {
    N_("Dead"): "killed",
    N_("Critical Damage"): "critical_damage",
    N_("Critical Stress"): "critical_stress",
    N_("Deprived"): "deprived",
}
LABELS = {
    **POOLS,
    **{name: name for name in (*NUMBERS, *FLAGS, N_("Fatigue"))},
    N_("Armour"): "Armor",
}
# These are only taken whole, so that they make no short form of a label ambiguous.
EXACT_LABELS = {
    **CAIRN,
    **{"STA": "ST", "Credits": "Creds", "Detachment": "Squad"},
    **{name: name for name in (*KEPT_NUMBERS, *map(str, Feature))},
}
ALL_LABELS = LABELS | EXACT_LABELS


def pattern_of(*values: str) -> str:
    """Returns a pattern for every name of those values."""
    names = (name for name, value in ALL_LABELS.items() if value in values)
    return "|".join(sorted(names, key=len, reverse=True))


NUMBERED = pattern_of(*SCORES, *NUMBERS, *KEPT_NUMBERS, "Fatigue")
