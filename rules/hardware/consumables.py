"""Items that are used up: medkits, drugs, Stimpaks and smoke bombs."""

from rules.dice import Dice
from rules.errors import Refusal
from rules.events import Outcome, happened
from rules.hardware import harm, recovery
from rules.hardware.events.combat import Smoked
from rules.hardware.events.sheet import Rolled
from rules.hardware.items import Item
from rules.hardware.profile import Effect
from rules.hardware.sheet import Sheet
from rules.names import shown
from rules.text import fold

_USED_UP = (Effect.MEDKIT, Effect.DRUGS, Effect.STIMPAK, Effect.SMOKE)


def effect_of(item: Item) -> Effect | None:
    """Returns a consumable's effect, or None. A plain item that is called Medkit counts as one."""
    said = item.profile.effect or fold(item.name)
    return next((each for each in _USED_UP if item.kind == "gear" and each == said), None)


def carried(sheet: Sheet) -> list[Item]:
    """Returns the consumables on a sheet, one of each name."""
    return list({item.name: item for item in sheet.items if effect_of(item)}.values())


def can_stabilize(item: Item, patient: Sheet) -> bool:
    """Returns whether the item would stabilize that patient. Only such items are used on others."""
    needs = {Effect.MEDKIT: patient.critical_damage, Effect.DRUGS: patient.critical_stress}
    return not patient.dead and any(need and effect_of(item) is e for e, need in needs.items())


def validate_use(item: Item, patient: Sheet) -> None:
    """Refuses if the item would be wasted on that patient."""
    name = shown(item.name)
    match effect_of(item):
        case None:
            raise Refusal("{item} is nothing to use up.", item=name)
        case Effect.MEDKIT if not can_stabilize(item, patient):
            raise Refusal("There is no Critical Damage to treat. Keep the {item}.", item=name)
        case Effect.DRUGS if not can_stabilize(item, patient):
            raise Refusal("There is no Critical Stress to treat. Keep the {item}.", item=name)
        case Effect.STIMPAK if patient.dead or patient.is_deprived:
            raise Refusal("The dead and the Deprived recover no ST. Keep the {item}.", item=name)
        case Effect.STIMPAK if patient.stamina == patient.stamina.refilled():
            raise Refusal("Their ST is full. Keep the {item}.", item=name)


def apply_effect(item: Item, patient: Sheet, dice: Dice) -> Outcome[Sheet]:
    """Applies the item's effect to the patient. The caller removes it from its owner's sheet."""
    validate_use(item, patient)
    match effect_of(item):
        case Effect.STIMPAK:
            face = dice.roll(6)
            return happened(patient, Rolled(6, (face,))).followed_by(recovery.regain(patient, face))
        case Effect.SMOKE:
            return happened(patient, Smoked())
        case remedy:
            return harm.stabilize(patient, "medkit" if remedy is Effect.MEDKIT else "drugs")
