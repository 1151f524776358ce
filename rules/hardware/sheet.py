"""A Hardware character: Attributes, Stamina, ten slots and cyberware."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from rules.dice import Dice
from rules.errors import Refusal, within
from rules.events import Outcome, happened
from rules.hardware import released
from rules.hardware.attributes import AT_ZERO, SCORE_LIMIT, Attribute
from rules.hardware.events.sheet import RolledUp, Swapped
from rules.hardware.items import SLOTS, Implant, Item, ItemKind, Severity, Thing
from rules.hardware.profile import Effect
from rules.hardware.stance import AT_EASE, Feature, Stance, State
from rules.mistakes import refuse_all
from rules.names import shown
from rules.pool import Pool
from rules.text import N_, Term, Text, bounded, fold, say
from rules.upgrades import Upgrade

PROTECTION_CAP = 3
ITEM_LIMIT = 60
IMPLANT_LIMIT = 20
CREDS_LIMIT = 999_999_999
_MAXIMA = {a: say("The maximum of {name}", name=a) for a in Attribute}


@dataclass(frozen=True)
class Sheet:
    upgrades: ClassVar = (
        Upgrade(("shredded",), released.move_shredded),
        Upgrade(("empty",), released.move_gun_states),
    )

    # A threat with no AGL, or no CTR, has a maximum of 0.
    scores: dict[Attribute, Pool]
    stamina: Pool
    # The sheet's own values, as typed. Gear adds to both.
    armor: int = 0
    damping: int = 0
    items: tuple[Item, ...] = ()
    cyberware: tuple[Implant, ...] = ()
    # Deprived by a lack of food, sleep or the like. `is_deprived` also counts Wounds and Strain.
    deprived: bool = False
    critical_damage: bool = False
    critical_stress: bool = False
    # Dead with BOD left, as an NPC is after Critical Damage.
    killed: bool = False
    may_swap: bool = False
    # A contractor's role, day rate and traits.
    role: str = ""
    day_rate: int = 0
    traits: tuple[str, ...] = ()
    creds: int = 0
    # How much of the sheet's own Armor is shredded. Gear holds its own wear.
    armor_lost: int = 0
    # The worst Wound and Strain since the last scar roll, and the mental scars so far.
    worst_wound: Severity | None = None
    worst_strain: Severity | None = None
    scars: tuple[str, ...] = ()
    features: tuple[Feature, ...] = ()
    stance: Stance = AT_EASE
    # The kind and key of the card that asks them what to drop.
    asked_on: tuple[str, str] | None = None

    def __post_init__(self) -> None:
        for attribute in Attribute:
            least = 0 if attribute is not Attribute.BOD and attribute in self.scores else 1
            maximum = self.scores.get(attribute, Pool(0, 0)).maximum
            within(_MAXIMA[attribute], maximum, least, SCORE_LIMIT)
        within(say("The maximum of ST"), self.stamina.maximum, 0, SCORE_LIMIT)
        within(say("Armor"), self.armor, 0, SCORE_LIMIT)
        within(say("Damping"), self.damping, 0, PROTECTION_CAP)
        within(say("The number of items"), len(self.items), 0, 2 * ITEM_LIMIT)
        within(say("The number of implants"), len(self.cyberware), 0, IMPLANT_LIMIT)
        within(say("A day rate"), self.day_rate, 0, 10**8)
        within(say("Creds"), self.creds, 0, CREDS_LIMIT)
        within(say("Shredded Armor"), self.armor_lost, 0, SCORE_LIMIT)
        bounded(say("A role and its traits"), self.role + "".join(self.traits), 1000)
        bounded(say("Scars"), "".join(self.scars), 1000)
        if self.asked_on and not self.droppable:
            # That card has its answer, and must not ask again the next time that they are laden.
            object.__setattr__(self, "asked_on", None)

    def with_score(self, attribute: Attribute, pool: Pool) -> "Sheet":
        """Returns the sheet with a new score. Changing a score forfeits the swap."""
        may_swap = self.may_swap and pool == self.scores[attribute]
        return replace(self, scores=self.scores | {attribute: pool}, may_swap=may_swap)

    def with_stance(self, stance: Stance) -> "Sheet":
        return replace(self, stance=stance)

    def with_item(self, at: int, item: Item) -> "Sheet":
        return replace(self, items=(*self.items[:at], item, *self.items[at + 1 :]))

    def with_things(self, things: Iterable[Thing]) -> "Sheet":
        """Returns the sheet with those items and implants in place of all of its own."""
        held = tuple(things)
        items = tuple(thing for thing in held if isinstance(thing, Item))
        cyberware = tuple(thing for thing in held if isinstance(thing, Implant))
        return replace(self, items=items, cyberware=cyberware)

    def with_wear(self, thing: Thing, **changes: Any) -> "Sheet":
        """Changes the wear of one thing. Of several that are exactly alike, only one changes."""
        things = list(self.things)
        things[things.index(thing)] = thing.with_wear(**changes)
        return self.with_things(things)

    def with_all_wear(self, **changes: Any) -> "Sheet":
        """Changes the wear of everything that they have."""
        return self.with_things(thing.with_wear(**changes) for thing in self.things)

    def unjammed(self) -> "Sheet":
        return self.with_all_wear(jammed=False).with_stance(replace(self.stance, jammed=()))

    def at_ease(self) -> "Sheet":
        """Returns the sheet without all that ends with a fight, but for ammo checks still owed."""
        return self.unjammed().with_stance(AT_EASE)

    @property
    def jammed(self) -> list[str]:
        """The names of their jammed weapons."""
        own = (thing.name for thing in self.things if thing.wear.jammed)
        return list(dict.fromkeys((*own, *self.stance.jammed)))

    @property
    def things(self) -> tuple[Thing, ...]:
        return (*self.items, *self.cyberware)

    @property
    def working_things(self) -> tuple[Thing, ...]:
        """Their items and implants, except cyberware that an EMP has shut down."""
        return self.items if State.DISABLED in self.stance.states else self.things

    def has(self, *effects: Effect) -> Thing | None:
        """Returns a working item or implant with one of those effects, if there is one."""
        return next(
            (thing for thing in self.working_things if thing.profile.effect in effects), None
        )

    def active_injury(self, kind: ItemKind, severity: Severity) -> Item | None:
        """Returns their Wound or Strain of that severity, if its effect applies."""
        if self.stance.is_running(Effect.PAIN_EDITOR):
            return None
        felt = (i for i in self.items if i.injury and not i.injury.eased and i.kind == kind)
        return next((i for i in felt if i.injury and i.injury.severity is severity), None)

    @property
    def depriving_injuries(self) -> list[Item]:
        """The Wounds and Strain that leave them Deprived."""
        found = (
            self.active_injury("wound", Severity.LETHAL),
            self.active_injury("strain", Severity.LETHAL),
            self.active_injury("strain", Severity.SERIOUS),
        )
        return [item for item in found if item]

    @property
    def is_deprived(self) -> bool:
        return self.deprived or bool(self.depriving_injuries)

    @property
    def dead(self) -> bool:
        return self.killed or not self.scores[Attribute.BOD].current

    @property
    def attributes_at_zero(self) -> list[Attribute]:
        return [a for a in Attribute if self.scores[a].maximum and not self.scores[a].current]

    @property
    def down(self) -> bool:
        """Whether they can take no part in a fight."""
        shut_down = Feature.MACHINE in self.features and State.DISABLED in self.stance.states
        return self.dead or shut_down or bool(self.attributes_at_zero or self.stance.out)

    @property
    def slots_used(self) -> int:
        return sum(item.slots for item in self.items)

    @property
    def droppable(self) -> list[int]:
        """The indexes of the items of which one must be dropped, because a burden has no slot."""
        if self.slots_used <= SLOTS or self.dead:
            return []
        return [at for at, item in enumerate(self.items) if item.slots and not item.burden]

    @property
    def has_cyberdeck(self) -> bool:
        names = [item.name for item in self.items if item.kind != "module"]
        names += [implant.name for implant in self.cyberware]
        named = any("cyberdeck" in fold(name).replace(" ", "").replace("-", "") for name in names)
        return named or bool(self.has(Effect.CYBERDECK))

    @property
    def conditions(self) -> list[Text]:
        flags = {
            N_("Dead"): self.killed,
            N_("Critical Damage"): self.critical_damage,
            N_("Critical Stress"): self.critical_stress,
            N_("Deprived"): self.is_deprived,
        }
        fallen = [AT_ZERO[attribute] for attribute in self.attributes_at_zero]
        names = fallen + [name for name, is_set in flags.items() if is_set]
        return [Term(name) for name in dict.fromkeys(names)]

    @property
    def fight_conditions(self) -> list[Text]:
        """The conditions that end with the fight, and that anyone can see."""
        jams = (say("{weapon} jammed", weapon=shown(name)) for name in self.jammed)
        return [*self.stance.conditions, *jams]


def validate_pc(sheet: Sheet) -> None:
    faults = {
        say("A PC's Armor is {n} at most. Only an NPC can have more.", n=PROTECTION_CAP): (
            sheet.armor > PROTECTION_CAP
        ),
        say("A PC needs an AGL of 1 or more. Only an NPC can have none."): (
            not sheet.scores[Attribute.AGL].maximum
        ),
        say("A PC needs a CTR from 1 to {n}. Only an NPC can have none.", n=SCORE_LIMIT): (
            not sheet.scores[Attribute.CTR].maximum
        ),
        **{say("Only an NPC can be {feature}.", feature=each): True for each in sheet.features},
    }
    refuse_all(fault for fault, found in faults.items() if found)


def roll_up(dice: Dice) -> Outcome[Sheet]:
    rolls = {attribute: [dice.roll(6) for _ in range(3)] for attribute in Attribute}
    stamina = dice.roll(6)
    scores = {attribute: Pool(sum(faces), sum(faces)) for attribute, faces in rolls.items()}
    return happened(Sheet(scores, Pool(stamina, stamina), may_swap=True), RolledUp(rolls, stamina))


def swap_scores(sheet: Sheet, first: Attribute, second: Attribute) -> Outcome[Sheet]:
    """Makes a new character's one swap. Naming the same Attribute twice keeps the rolls."""
    if not sheet.may_swap:
        raise Refusal(
            "The swap has been made, or a score has changed since it was rolled. "
            "/character set can still change them."
        )
    # It is the rolls that change places, so cyberware goes on costing CTR.
    cost = dict.fromkeys(Attribute, 0) | {Attribute.CTR: sum(i.cost for i in sheet.cyberware)}
    swapped = replace(sheet, may_swap=False)
    for to, source in ((first, second), (second, first)):
        score = sheet.scores[source].maximum + cost[source] - cost[to]
        if score < 1:
            raise Refusal("Their cyberware would take all of that CTR. Remove some first.")
        swapped = swapped.with_score(to, Pool(score, score))
    return happened(swapped, Swapped(first, second))
