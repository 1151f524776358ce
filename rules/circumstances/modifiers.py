"""What bears on one roll: a list of modifiers with their sources, which each game adds up."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from rules.circumstances.notation import describe_setting
from rules.circumstances.values import Circumstance, Dial, Effect
from rules.text import Text, labelled, listing, say

# A `defence` is any roll that another's action brings about. A `roll` is chosen, or called for.
Occasion = Literal["roll", "attack", "defence"]


@dataclass(frozen=True)
class Modifier:
    # A circumstance's name, or nothing for what was picked for this roll alone.
    source: Text
    sort: str
    n: int
    # It is kept, so that the working can say so.
    waived: bool = False
    # Whether it comes from the target.
    against: bool = False


Modifiers = tuple[Modifier, ...]


@dataclass(frozen=True)
class Picks:
    """What has been picked under Modifier, for one roll."""

    # By the sort of each dial.
    settings: dict[str, int] = field(default_factory=dict)
    # The ids of circumstances.
    waived: tuple[str, ...] = ()
    location: str = ""

    def __bool__(self) -> bool:
        return bool(self.settings or self.waived or self.location)


NO_PICKS = Picks()


@dataclass(frozen=True)
class Target:
    """Someone who is attacked, and the circumstances that they are in."""

    name: Text
    own: Sequence[Circumstance]
    scene: Sequence[Circumstance] = ()


def total(modifiers: Iterable[Modifier], sort: str) -> int:
    return sum(each.n for each in modifiers if each.sort == sort and not each.waived)


def dials_for(dials: Sequence[Dial], occasion: Occasion) -> list[Dial]:
    return [dial for dial in dials if (dial.attacks if occasion == "attack" else dial.rolls)]


def own_effects(
    circumstance: Circumstance, dials: Sequence[Dial], occasion: Occasion
) -> list[Effect]:
    """Returns what a circumstance does to its holder's roll."""
    # What lasts for one roll waits for that roll, or it would serve for every defence until then.
    if occasion == "defence" and circumstance.lasts == "roll":
        return []
    scopes = ("", "attacks") if occasion == "attack" else ("",)
    sorts = [dial.sort for dial in dials_for(dials, occasion)]
    return [e for e in circumstance.effects if e.sort in sorts and e.scope in scopes]


def effects_against(circumstance: Circumstance, dials: Sequence[Dial]) -> list[Effect]:
    """Returns what a circumstance does, by those dials, to an attack at its holder."""
    sorts = [dial.sort for dial in dials]
    return [e for e in circumstance.effects if e.sort in sorts and e.scope == "against"]


def spends(circumstance: Circumstance, dials: Sequence[Dial], occasion: Occasion) -> bool:
    """Whether its holder's roll uses it up. One that does nothing to such a roll is kept."""
    if circumstance.lasts != "roll" or occasion == "defence":
        return False
    return not circumstance.effects or bool(own_effects(circumstance, dials, occasion))


def spent_by_attack_at(circumstance: Circumstance) -> bool:
    """Whether an attack at its holder uses it up."""
    return circumstance.lasts == "roll" and any(e.scope == "against" for e in circumstance.effects)


def list_modifiers(
    circumstances: Sequence[Circumstance],
    dials: Sequence[Dial],
    occasion: Occasion,
    picks: Picks = NO_PICKS,
    targets: Sequence[Target] = (),
    *,
    coverable: bool = True,
) -> Modifiers:
    """Returns what was picked, the roller's circumstances, and the worst target's `against`.

    `coverable` is false for an attack that cover does nothing against, such as stress.
    """
    dials = dials_for(dials, occasion)
    sorts = [dial.sort for dial in dials]
    found = [Modifier("", sort, n) for sort, n in picks.settings.items() if sort in sorts]
    for each in circumstances:
        waived = each.id in picks.waived
        found += [
            Modifier(each.name, e.sort, e.n, waived) for e in own_effects(each, dials, occasion)
        ]
    aimed = any(each.aimed and each.id not in picks.waived for each in circumstances)
    cover = {c.id for target in targets for c in (*target.own, *target.scene) if c.is_cover}
    ignored = {c.id for c in circumstances if c.mark == "exempt"} | (set() if coverable else cover)
    lifted = {*picks.waived, *(cover if aimed else ())}
    named = targets if targets[1:] else [replace(target, name="") for target in targets]
    against = (_against(target, dials, ignored, lifted) for target in named)
    return (*found, *min(against, key=lambda its: [total(its, s) for s in sorts], default=()))


def _against(
    target: Target, dials: Sequence[Dial], ignored: Collection[str], waived: Collection[str]
) -> list[Modifier]:
    """Returns what a target's circumstances do. Its own say whose they are, if it has a name."""
    who = target.name
    named = [
        (c, say("{name} on {who}", name=c.name, who=who) if who else c.name) for c in target.own
    ]
    return [
        Modifier(source, effect.sort, effect.n, each.id in waived, against=True)
        for each, source in (*named, *((each, each.name) for each in target.scene))
        if each.id not in ignored
        for effect in effects_against(each, dials)
    ]


def describe_waived(modifiers: Iterable[Modifier]) -> list[Text]:
    sources = dict.fromkeys(each.source for each in modifiers if each.waived and each.source)
    return [say("{status} is waived", status=source) for source in sources]


def describe_modifiers(modifiers: Modifiers, dials: Sequence[Dial]) -> list[Text]:
    """Returns each with its source, for a roll's working, as in “Darkness: disadvantage”."""
    by_source = defaultdict[Text, list[Text]](list)
    for each in (each for each in modifiers if not each.waived):
        by_source[each.source].append(describe_setting(each.sort, each.n, dials))
    applied = (labelled(by or say("Modifier"), listing(said)) for by, said in by_source.items())
    return [*applied, *describe_waived(modifiers)]
