"""One attack on one target: its weapons, its dice, and their Edges and impairments."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from rules.circumstances.modifiers import Modifiers, describe_waived
from rules.dice import Dice
from rules.errors import Refusal, within
from rules.hardware import weapons
from rules.hardware.items import Item, Severity
from rules.hardware.profile import Effect, Profile
from rules.hardware.sheet import Sheet
from rules.hardware.stance import Feature, State
from rules.hardware.tags import Tag
from rules.hardware.weapons import Weapon
from rules.hardware.wording import with_brackets
from rules.names import shown
from rules.text import Notation, Text, join, listing, plural, say

DIE_STEPS = (4, 6, 8, 10, 12)
IMPAIRED_DIE = 4
EDGE_LIMIT = len(DIE_STEPS) - 1
# A die that shows at least this can be given up as an Assist, which adds 1.
ASSIST_MINIMUM = 4
Mode = Literal["single", "autofire", "suppress"]


@dataclass(frozen=True)
class Attack:
    """A declared attack. The table judges its Edges and its range, since the bot has no map."""

    weapon: str
    mode: Mode = "single"
    second: str = ""
    ammo: str = ""
    # A weapon that is written out for this attack, and may not be on the sheet.
    borrowed: Item | None = None
    edges: int = 0
    impaired: bool = False
    close: bool = False
    moved: bool = False
    # The Admin has ruled that no circumstance Impairs it or, if it has no `edges`, bears at all.
    overruled: bool = False

    def __post_init__(self) -> None:
        within(say("The number of Edges"), self.edges, 0, EDGE_LIMIT)

    def adjusted(self, n: int) -> "Attack":
        """Returns it Impaired, with one more Edge, or with nothing that the table has judged."""
        edges = min(EDGE_LIMIT, self.edges + 1) if n > 0 else 0
        return replace(self, edges=edges, impaired=n < 0, overruled=n >= 0)


@dataclass(frozen=True)
class LoadedWeapon:
    """A weapon with its Ammo. `profile` includes the Ammo's tags."""

    weapon: Weapon
    ammo: Item | None
    profile: Profile


def load_weapons(sheet: Sheet, attack: Attack, *, tracked: bool = False) -> list[LoadedWeapon]:
    """Returns the one or two weapons that make an attack. Refuses if they cannot make it."""
    lent = None if attack.borrowed in [item.as_new() for item in sheet.items] else attack.borrowed
    first = (
        Weapon(lent.name, replace(lent.profile, ammo=None, form=""))
        if lent
        else weapons.find_weapon(sheet, attack.weapon)
    )
    held = [first, *([weapons.find_second(sheet, first, attack.second)] if attack.second else [])]
    if held[1:] and (
        held[1] not in weapons.dual_wield_partners(sheet, first) or attack.mode != "single"
    ):
        raise Refusal("A dual wield takes two weapons that are not bulky, and a plain attack.")
    if attack.mode != "single" and Tag(attack.mode) not in first.tags:
        raise Refusal(
            "{weapon} does not have {tag}.", weapon=shown(first.name), tag=Tag(attack.mode)
        )
    found = []
    for weapon, wanted in zip(held, (attack.ammo, ""), strict=False):
        ammo, profile = weapons.loaded_ammo(sheet, weapon, wanted), weapon.profile
        weapons.require_ready(sheet, weapon, ammo, tracked=tracked)
        if attack.moved and Tag.STATIC in profile.tags:
            raise Refusal(
                "{weapon} is static: it cannot be used after moving.", weapon=shown(weapon.name)
            )
        if ammo:
            tags = tuple(dict.fromkeys((*profile.tags, *ammo.profile.tags)))
            effect = ammo.profile.effect or profile.effect
            profile = replace(profile, tags=tags, effect=effect, notes=ammo.profile.notes)
        found.append(LoadedWeapon(weapon, ammo, profile))
    return found


def covers_area(
    sheet: Sheet, attack: Attack, held: Sequence[LoadedWeapon], target: Sheet | None = None
) -> bool:
    """Returns whether an attack covers an area, and so can have several targets."""
    squad_blast = Feature.SQUAD in sheet.features and not (
        target and Feature.SQUAD in target.features
    )
    blast = all(Tag.BLAST in hand.profile.tags for hand in held)
    return blast or squad_blast or attack.mode == "suppress"


@dataclass(frozen=True)
class AttackDice:
    """The dice of an attack on one target, each with the weapon that it is rolled for."""

    dice: tuple[tuple[int, LoadedWeapon], ...]
    # Autofire puts both its dice in the pool, and a dual wield only the higher.
    both: bool = False
    aimed: bool = False
    blast: bool = False
    # The source of each Edge and impairment. One that the table declared is an empty string.
    edges: tuple[Text, ...] = ()
    impairments: tuple[Text, ...] = ()
    waivers: tuple[Text, ...] = ()

    @property
    def damage_range(self) -> tuple[int, int]:
        """The least and the most that it deals alone, before Cover and Armor."""
        most = max((size for size, _ in self.dice), default=0) + self.both
        return most if self.aimed else min(1, most), most

    @property
    def modifiers(self) -> list[Text]:
        """What changes the dice, in words."""
        said = []
        edges = _with_sources(plural(len(self.edges), "{n} Edge", "{n} Edges"), self.edges)
        if self.impairments:
            said.append(_with_sources(say("Impaired"), self.impairments))
        if self.edges:
            said.append(say("no use for {edges}", edges=edges) if self.impairments else edges)
        return (
            said
            + [say("aimed")] * self.aimed
            + [Tag.AUTOFIRE.text] * self.both
            + list(self.waivers)
        )

    @property
    def text(self) -> Text:
        dice = [Notation(f"d{size}") for size, _ in self.dice]
        return listing(dice) if self.both else join("+", dice)


def _with_sources(modifier: Text, sources: tuple[Text, ...]) -> Text:
    return with_brackets(modifier, [listing(filter(None, sources))])


def choose_dice(
    sheet: Sheet,
    attack: Attack,
    held: Sequence[LoadedWeapon],
    target: Sheet,
    *,
    aimed: bool,
    smoke: bool,
    modifiers: Modifiers = (),
) -> AttackDice:
    """Returns an attack's dice against one target, after Edges and impairments."""
    blast = covers_area(sheet, attack, held, target)
    tags = {tag for hand in held for tag in hand.profile.tags}
    ranged = any(hand.profile.ranged for hand in held)
    squad, against_squad = Feature.SQUAD in sheet.features, Feature.SQUAD in target.features
    lock = next((r.name for r in sheet.stance.running if r.effect is Effect.TARGET_LOCK), "")
    edges = {
        Tag.ACCURATE.text: aimed and Tag.ACCURATE in tags,
        Tag.IMPACT.text: attack.close and Tag.IMPACT in tags,
        Feature.SQUAD.text: squad and not against_squad,
        shown(lock): bool(lock),
    }
    impairments: dict[Text, bool] = {
        "": attack.impaired,
        say("Serious Wound"): bool(sheet.active_injury("wound", Severity.SERIOUS)),
        State.SUPPRESSED.text: State.SUPPRESSED in sheet.stance.states,
        State.HIJACKED.text: State.HIJACKED in sheet.stance.states,
        say("from heavy cover"): sheet.stance.cover == 2,
        say("smoke"): smoke,
        say("Redline"): target.stance.is_running(Effect.REDLINE)
        or (ranged and sheet.stance.is_running(Effect.REDLINE)),
        Feature.EVASIVE.text: ranged and Feature.EVASIVE in target.features,
        say("against a Squad"): against_squad and not squad and not blast,
    }
    gained = ("",) * attack.edges + tuple(name for name, has in edges.items() if has)
    against = tuple(name for name, has in impairments.items() if has)
    modifiers = tuple(
        replace(each, waived=True)
        if attack.overruled and (each.n < 0 or not attack.edges)
        else each
        for each in modifiers
    )
    gained += tuple(each.source for each in modifiers if each.n > 0 and not each.waived)
    against += tuple(each.source for each in modifiers if each.n < 0 and not each.waived)
    dice = [
        (IMPAIRED_DIE if against else _step_up(size, len(gained)), hand)
        for hand in held
        for size in hand.profile.dice
    ]
    both = attack.mode == "autofire" and bool(dice)
    dice = (
        [] if attack.mode == "suppress" else [max(dice, key=lambda d: d[0])] * 2 if both else dice
    )
    return AttackDice(
        tuple(dice), both, aimed, blast, gained, against, tuple(describe_waived(modifiers))
    )


def _step_up(size: int, edges: int) -> int:
    return (
        DIE_STEPS[min(DIE_STEPS.index(size) + edges, len(DIE_STEPS) - 1)]
        if size in DIE_STEPS
        else size
    )


def roll(attack_dice: AttackDice, dice: Dice) -> tuple[int, ...]:
    """Rolls an attack's dice. An aimed attack takes their maximum, and rolls nothing."""
    return tuple(size if attack_dice.aimed else dice.roll(size) for size, _ in attack_dice.dice)
