"""A fight's first-turn save, and what wears off with each turn and at its end."""

from dataclasses import replace

from rules.circumstances.modifiers import Modifiers
from rules.dice import Dice
from rules.events import Outcome
from rules.hardware import save, weapons
from rules.hardware.attacks import Attack, load_weapons
from rules.hardware.attributes import Attribute
from rules.hardware.events.combat import FirstTurnDecided
from rules.hardware.profile import Effect
from rules.hardware.sheet import Sheet
from rules.hardware.stance import AT_EASE, State
from rules.hardware.tags import Tag


def roll_first_turn(sheet: Sheet, dice: Dice, modifiers: Modifiers = ()) -> FirstTurnDecided:
    """Decides whether a PC acts before the opponents. Their first weapon is the one in hand."""
    if speedware := sheet.has(Effect.SPEEDWARE, Effect.MARTINEZ):
        return FirstTurnDecided(True, cause=speedware.name)
    worn = [t.name for t in sheet.things if Tag.SLOW in t.profile.tags and not t.profile.weapon]
    slow = worn + [
        weapon.name for weapon in weapons.list_weapons(sheet)[:1] if Tag.SLOW in weapon.tags
    ]
    if slow:
        return FirstTurnDecided(False, cause=slow[0])
    rolled = save.roll(sheet.scores[Attribute.AGL].current, dice, modifiers=modifiers)
    return FirstTurnDecided(rolled.passed, rolled)


def too_slow(sheet: Sheet, attack: Attack) -> bool:
    """Returns whether a slow weapon rules an attack out of the first turn."""
    slow = any(Tag.SLOW in hand.profile.tags for hand in load_weapons(sheet, attack))
    return slow and not sheet.has(Effect.SPEEDWARE, Effect.MARTINEZ)


def begin_turn(sheet: Sheet) -> Sheet:
    """Counts down running Triggers, whose rounds go from one of their user's turns to the next."""
    left = (r for r in sheet.stance.running if r.rounds != 1)
    running = tuple(replace(r, rounds=max(0, r.rounds - 1)) for r in left)
    return sheet.with_stance(replace(sheet.stance, running=running))


def end_turn(sheet: Sheet, *, aimed: bool) -> Sheet:
    """Ends what lasts through a character's turn. `aimed` keeps an aim that was just taken."""
    stance = sheet.stance.losing(State.SUPPRESSED, State.PRONE, State.BLINDED).ending(
        Effect.SPEEDWARE
    )
    return sheet.with_stance(stance if aimed else replace(stance, aim=""))


def stand_down(sheet: Sheet, dice: Dice, *, tracked: bool = True) -> Outcome[Sheet]:
    """Rolls the ammo check, and clears what belongs to the fight. Whoever is out stays out."""
    left = leave_scene(sheet, dice, tracked=tracked)
    return left.plus(sheet=left.sheet.with_stance(replace(AT_EASE, out=sheet.stance.out)))


def rejoin(sheet: Sheet) -> Sheet:
    """Brings back a PC who retreated, now that there is no fight to be out of."""
    fled = sheet.stance.out == "fled"
    return sheet.with_stance(replace(sheet.stance, out="")) if fled else sheet


def leave_scene(sheet: Sheet, dice: Dice, *, tracked: bool = True) -> Outcome[Sheet]:
    """Rolls the ammo check, if Ammo is `tracked`, and clears the stance, even having fled."""
    checked = weapons.check_ammo(sheet, dice, tracked=tracked)
    return checked.plus(sheet=checked.sheet.at_ease())
