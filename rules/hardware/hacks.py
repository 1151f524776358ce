"""Hacks, their complications, and cyberware's Triggers, all of which cost Stress."""

from dataclasses import dataclass, replace
from enum import StrEnum

from rules.dice import Dice
from rules.errors import Refusal
from rules.events import Outcome, happened
from rules.hardware import harm, inventory
from rules.hardware.catalogue.cyberware import MARTINEZ
from rules.hardware.events.hacks import EffectStarted, HackNoticed, NoConsequence, StressRolled
from rules.hardware.events.harm import Injured, Killed
from rules.hardware.events.sheet import ModuleDestroyed
from rules.hardware.harm import Harm
from rules.hardware.items import Item, Severity
from rules.hardware.profile import Effect
from rules.hardware.sheet import Sheet
from rules.hardware.stance import Feature, Running, State
from rules.names import find_named, own, shown
from rules.text import N_, Term, Text, fold, in_english, listing, say, unfilled

MARTINEZ_DODGE = 10
# These take no action in a fight, since they give one or answer an attack.
_FREE_EFFECTS = (Effect.SPEEDWARE, Effect.CHRONOWARE, Effect.DODGE)
# In rounds. 0 lasts until used, and None for as many rounds as the Trigger's die shows.
_DURATIONS = {
    Effect.BARRIER: 1,
    Effect.CHRONOWARE: 1,
    Effect.DODGE: 1,
    Effect.TARGET_LOCK: 0,
    Effect.SPEEDWARE: 0,
    Effect.PAIN_EDITOR: 6,
    Effect.REDLINE: None,
    Effect.CAMO: None,
}


@dataclass(frozen=True)
class Trigger:
    name: str
    die: int
    effect: Effect | None = None

    @property
    def free(self) -> bool:
        return self.effect in _FREE_EFFECTS


def _name_dodge(implant: str) -> Text:
    return say("{implant}: dodge", implant=shown(implant))


own(_name_dodge(MARTINEZ))


def list_triggers(sheet: Sheet) -> list[Trigger]:
    found = []
    for implant in (implant for implant in sheet.cyberware if implant.trigger):
        if implant.profile.effect is Effect.MARTINEZ:
            found.append(Trigger(implant.name, implant.trigger, Effect.SPEEDWARE))
            found.append(Trigger(str(_name_dodge(implant.name)), MARTINEZ_DODGE, Effect.DODGE))
        else:
            found.append(Trigger(implant.name, implant.trigger, implant.profile.effect))
    return found


def find_trigger(sheet: Sheet, name: str) -> Trigger:
    named = {trigger.name: trigger for trigger in list_triggers(sheet)}
    name = in_english(name, {each: shown(each) for each in named})
    if fold(name) not in map(fold, named):
        name = inventory.find_implant(sheet, name).name
        if name not in named:
            raise Refusal("{implant} is passive: it has no Trigger.", implant=shown(name))
    return find_named(unfilled("There is no Trigger called {name}."), name, named)


def _roll_stress(sheet: Sheet, size: int, dice: Dice, engram: bool = False) -> StressRolled:
    """Rolls a hack's or Trigger's die. An Engram or a Major Strain adds a roll, and both cancel."""
    helper = sheet.has(Effect.ENGRAM) if engram else None
    strain = sheet.active_injury("strain", Severity.MAJOR)
    cause = None if helper and strain else helper or strain
    faces = tuple(dice.roll(size) for _ in range(2 if cause else 1))
    mine, theirs = sorted((min(faces), max(faces)), reverse=not helper)
    return StressRolled(size, faces, mine, theirs, cause.name if cause else "")


def require_power(sheet: Sheet) -> None:
    if State.DISABLED in sheet.stance.states:
        raise Refusal("An EMP has shut their electronics down, until the fight ends or they rest.")


def use_trigger(sheet: Sheet, which: Trigger, dice: Dice, *, npc: bool) -> harm.Harmed:
    require_power(sheet)
    rolled = _roll_stress(sheet, which.die, dice)
    harmed = harm.apply_harm(sheet, Harm(rolled.own, "Stress", cause="nervous"), dice, npc=npc)
    outcome = happened(sheet, rolled).followed_by(harmed.outcome)
    if which.effect in _DURATIONS:
        rounds = _DURATIONS[which.effect]
        running = Running(which.effect, which.name, rolled.own if rounds is None else rounds)
        after = outcome.sheet.with_stance(outcome.sheet.stance.starting(running))
        outcome = outcome.plus(EffectStarted(running), sheet=after)
    return replace(harmed, outcome=outcome)


def find_module(sheet: Sheet, name: str | None) -> Item:
    """Finds the Module of that name or, with no name, the only one that they carry."""
    if name:
        return sheet.items[inventory.find_item(sheet, name, "module")]
    modules = [item for item in sheet.items if item.kind == "module"]
    if not modules:
        raise Refusal("They carry no Module. Add one with /hardware item add, or give a die.")
    if modules[1:]:
        names = listing((shown(module.name) for module in modules), "or")
        raise Refusal("Name the Module: {names}.", names=names)
    return modules[0]


def deploy(sheet: Sheet, module: Item, dice: Dice, *, npc: bool) -> harm.Harmed:
    """Rolls a hack, and stresses its user. The `StressRolled` event holds the target's share."""
    require_power(sheet)
    rolled = _roll_stress(sheet, module.die, dice, engram=True)
    harmed = harm.apply_harm(sheet, Harm(rolled.own, "Stress", cause="cerebral"), dice, npc=npc)
    outcome = happened(sheet, rolled).followed_by(harmed.outcome).plus(HackNoticed())
    return replace(harmed, outcome=outcome)


def harm_to_target(user: Sheet, module: Item, amount: int, target: Sheet) -> Harm:
    """Returns the Stress or damage that a hack deals its target."""
    effect = module.profile.effect
    shocks = effect is Effect.SYSTEM_SHOCK and Feature.MACHINE in target.features
    if shocks or effect is Effect.OVERHEAT:
        return Harm(amount, "damage", hack=module.name, source=user.features)
    return Harm(amount, "Stress", hack=module.name, cause="cerebral")


class Consequence(StrEnum):
    """What the Admin may pick after a failed complication save."""

    STRAIN = N_("Strain")
    MODULE = N_("Module destroyed")
    WOUND = N_("Wound")
    DEATH = N_("Death")
    NOTHING = N_("Nothing")

    @property
    def text(self) -> Text:
        return Term(self.value)


def apply_consequence(
    sheet: Sheet, consequence: Consequence, module: str, stress: int
) -> Outcome[Sheet]:
    match consequence:
        case Consequence.STRAIN | Consequence.WOUND:
            strain = consequence is Consequence.STRAIN
            item = harm.injury_for("strain" if strain else "wound", stress, "cerebral")
            said = happened(sheet, Injured(item, critical=False))
            return said.followed_by(inventory.add_burdens(sheet, [item]))
        case Consequence.MODULE:
            at = inventory.find_item(sheet, module, "module")
            said = happened(sheet, ModuleDestroyed(sheet.items[at]))
            return said.followed_by(inventory.drop(sheet, at))
        case Consequence.DEATH:
            return happened(replace(sheet, killed=True), Killed("complication"))
        case Consequence.NOTHING:
            return happened(sheet, NoConsequence())
