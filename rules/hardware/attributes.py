"""The three Attributes."""

from enum import StrEnum

from rules.text import N_, Argument, Text, join, say


class Attribute(StrEnum):
    AGL = "agl"
    BOD = "bod"
    CTR = "ctr"

    @property
    def text(self) -> Text:
        return _NAMES[self]


_NAMES = {Attribute.AGL: say("AGL"), Attribute.BOD: say("BOD"), Attribute.CTR: say("CTR")}
ST = say("ST")
AT_ZERO = {
    Attribute.BOD: N_("Dead"),
    Attribute.AGL: N_("Paralysed"),
    Attribute.CTR: N_("Breakdown"),
}
SCORE_LIMIT = 99


def score_text(attribute: Attribute | None, value: Argument) -> Text:
    """Returns a score with its name, as in “BOD 3/9”. With no Attribute, it is Stamina."""
    return join(" ", [attribute or ST, value])
