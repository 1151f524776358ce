"""The tables of Wounds and Strain."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from rules.hardware.items import Injury, Item, Severity
from rules.hardware.profile import Cause
from rules.names import as_name, own
from rules.text import N_, Text, clean_name, fold, say, straighten

Sort = Literal["wound", "strain"]
_SEVERITY = "|".join(severity.name for severity in Severity)
# Any `… wound` is one, but a strain can be a virus. Brackets with a number hold a count or a rule.
_BURDEN = re.compile(
    rf"(?:(?P<fatigue>fatigued?)|(?:(?P<before>{_SEVERITY}|[^()0-9]+(?= wound)) )?"
    r"(?:wound|(?P<strain>strain)))(?: ?\((?P<aside>[^()0-9]+)\))?",
    re.IGNORECASE,
)
# Rolled on a d8.
LOCATIONS = tuple(
    map(
        own,
        (
            N_("Neck"),
            N_("Hands"),
            N_("Eye"),
            N_("Chest"),
            N_("Leg"),
            N_("Arm"),
            N_("Rib"),
            N_("Head"),
        ),
    )
)
COLUMNS: dict[Sort, tuple[Cause, ...]] = {
    "wound": ("gunshot", "cutting", "crushing"),
    "strain": ("nervous", "cerebral"),
}


@dataclass(frozen=True)
class Row:
    name: str
    effect: Text
    # One for each column, and then all of them as a choice.
    details: tuple[str, ...]
    any_detail: str

    def __post_init__(self) -> None:
        for words in (self.name, *self.details, self.any_detail):
            own(words)


TABLES: dict[Sort, dict[Severity, Row]] = {
    "wound": {
        Severity.SUPERFICIAL: Row(
            N_("Superficial Wound"),
            say("It only hurts."),
            (N_("Graze"), N_("Shallow cut"), N_("Bruise")),
            N_("Graze, shallow cut or bruise"),
        ),
        Severity.MINOR: Row(
            N_("Minor Wound"),
            say("They are shaken. Say how they pull themselves together."),
            (N_("Clean through"), N_("Deep laceration"), N_("Hairline fracture")),
            N_("Clean through, deep laceration or hairline fracture"),
        ),
        Severity.SERIOUS: Row(
            N_("Serious Wound"),
            say("Their attacks are Impaired."),
            (N_("Lodged projectile"), N_("Severed muscle"), N_("Concussion")),
            N_("Lodged projectile, severed muscle or concussion"),
        ),
        Severity.MAJOR: Row(
            N_("Major Wound"),
            say("They will be crawling, at best, before a doctor and a bed."),
            (N_("Shattered bone"), N_("Cut to the bone"), N_("Broken limb")),
            N_("Shattered bone, cut to the bone or broken limb"),
        ),
        Severity.CRITICAL: Row(
            N_("Critical Wound"),
            say("That limb is finished, and a medic has one hour to save the rest of them."),
            (N_("Destroyed limb"), N_("Severed limb"), N_("Mangled limb")),
            N_("Destroyed limb, severed limb or mangled limb"),
        ),
        Severity.LETHAL: Row(
            N_("Lethal Wound"),
            say("They are Deprived, and one more failed Critical Damage save kills them."),
            (N_("Massive hole"), N_("Severed artery"), N_("Shattered skull")),
            N_("Massive hole, severed artery or shattered skull"),
        ),
    },
    "strain": {
        Severity.SUPERFICIAL: Row(
            N_("Superficial Strain"),
            say("They are on edge."),
            (N_("Overstimulated"), N_("Headache")),
            N_("Overstimulated or headache"),
        ),
        Severity.MINOR: Row(
            N_("Minor Strain"),
            say("Their thoughts are muddled. Say how they clear their head."),
            (N_("Emotional numbing"), N_("Mental latency")),
            N_("Emotional numbing or mental latency"),
        ),
        Severity.SERIOUS: Row(
            N_("Serious Strain"),
            say("They are Deprived until they have slept."),
            (N_("Tremors"), N_("Sensory blurring")),
            N_("Tremors or sensory blurring"),
        ),
        Severity.MAJOR: Row(
            N_("Major Strain"),
            say(
                "Hacks and Triggers roll twice: the higher die is theirs, and the lower a target's."
            ),
            (N_("Dissociation"), N_("Burnout")),
            N_("Dissociation or burnout"),
        ),
        Severity.CRITICAL: Row(
            N_("Critical Strain"),
            say("Unless someone helps, they are catatonic in an hour."),
            (N_("Neural lockdown"), N_("Sensory blackout")),
            N_("Neural lockdown or sensory blackout"),
        ),
        Severity.LETHAL: Row(
            N_("Lethal Strain"),
            say("They are Deprived, and one more failed CTR save brings a coma or a blind rage."),
            (N_("Complete psychosis"), N_("Neural shutdown")),
            N_("Complete psychosis or neural shutdown"),
        ),
    },
}


def make_injury(sort: Sort, severity: Severity, cause: Cause = "") -> Item:
    """Returns a Wound or Strain. With no cause, it lists the whole row, for players to pick."""
    row = TABLES[sort][severity]
    detail = dict(zip(COLUMNS[sort], row.details, strict=True)).get(cause, row.any_detail)
    return Item(row.name, sort, injury=Injury(severity, detail))


def with_named_severity(item: Item) -> Item:
    """Gives a typed Wound or Strain the effects of any severity that its name starts with."""
    severity = next((s for s in Severity if fold(item.name).startswith(f"{fold(s.name)} ")), None)
    return replace(item, injury=Injury(severity)) if severity and item.kind in TABLES else item


def read_burden(text: str) -> Item | None:
    """Returns the Fatigue, Wound or Strain that a typed name means, if it means one."""
    found = _BURDEN.fullmatch(name := straighten(text).removesuffix(" (gear)"))  # Not shown.
    if not found:
        return None
    if found["fatigue"]:
        return Item(clean_name(as_name(name)) if found["aside"] else own(N_("Fatigue")), "fatigue")
    sort: Sort = "strain" if found["strain"] else "wound"
    words = {fold(found["before"] or ""), fold(found["aside"] or "")} - {""}
    for severity, row in TABLES[sort].items():
        if words == {fold(severity.name)}:
            return Item(row.name, sort, injury=Injury(severity))
    return with_named_severity(Item(clean_name(as_name(name)), sort))


def effect_text(item: Item) -> Text:
    if item.injury is None or item.injury.eased:
        return ""
    return TABLES["wound" if item.kind == "wound" else "strain"][item.injury.severity].effect


def needs_location(item: Item) -> bool:
    return item.kind == "wound" and item.injury is not None and not item.injury.place


def with_location(item: Item, place: str) -> Item:
    assert item.injury
    return replace(item, injury=replace(item.injury, place=place))
