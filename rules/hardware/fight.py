"""A fight from its first save to its end: whose turn it is, what wears off, and morale."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from rules.dice import Dice
from rules.events import Outcome
from rules.hardware import save, weapons
from rules.hardware.attacks import Attack, load_weapons
from rules.hardware.attributes import Attribute
from rules.hardware.encounters import Group
from rules.hardware.events.combat import FirstTurnDecided, MoraleChecked
from rules.hardware.profile import Effect
from rules.hardware.sheet import Sheet
from rules.hardware.stance import AT_EASE, Feature, State
from rules.hardware.tags import Tag


def roll_first_turn(sheet: Sheet, dice: Dice) -> FirstTurnDecided:
    """Whether a PC acts before their opponents. In hand is the first weapon on the sheet."""
    if speedware := sheet.has(Effect.SPEEDWARE, Effect.MARTINEZ):
        return FirstTurnDecided(True, cause=speedware.name)
    worn = [t.name for t in sheet.things if Tag.SLOW in t.profile.tags and not t.profile.weapon]
    slow = worn + [
        weapon.name for weapon in weapons.list_weapons(sheet)[:1] if Tag.SLOW in weapon.tags
    ]
    if slow:
        return FirstTurnDecided(False, cause=f"{slow[0]} is slow")
    rolled = save.roll(sheet.scores[Attribute.AGL].current, dice)
    return FirstTurnDecided(rolled.passed, rolled)


def too_slow(sheet: Sheet, attack: Attack) -> bool:
    """Whether an attack's weapon rules it out of the first turn."""
    slow = any(Tag.SLOW in hand.profile.tags for hand in load_weapons(sheet, attack))
    return slow and not sheet.has(Effect.SPEEDWARE, Effect.MARTINEZ)


def begin_turn(sheet: Sheet) -> Sheet:
    """A Trigger's rounds are counted from one of its user's turns to the next."""
    left = (r for r in sheet.stance.running if r.rounds != 1)
    running = tuple(replace(r, rounds=max(0, r.rounds - 1)) for r in left)
    return sheet.with_stance(replace(sheet.stance, running=running))


def end_turn(sheet: Sheet, *, aimed: bool) -> Sheet:
    """What lasts through someone's next turn ends with it. `aimed` is whether they just did."""
    stance = sheet.stance.losing(State.SUPPRESSED, State.PRONE, State.BLINDED).ending(
        Effect.SPEEDWARE
    )
    return sheet.with_stance(stance if aimed else replace(stance, aim=""))


def stand_down(sheet: Sheet, dice: Dice) -> Outcome[Sheet]:
    """The ammo check, after which all that belongs to the fight is over."""
    left = leave_scene(sheet, dice)
    return left.plus(sheet=left.sheet.with_stance(replace(AT_EASE, out=sheet.stance.out)))


def leave_scene(sheet: Sheet, dice: Dice) -> Outcome[Sheet]:
    """Out of the scene, whoever had fled is free to fight another day."""
    checked = weapons.check_ammo(sheet, dice)
    return checked.plus(sheet=checked.sheet.with_stance(AT_EASE))


@dataclass(frozen=True)
class Morale:
    """The foes of one fight, by key, and the group's triggers that have fired."""

    foes: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()
    fired: int = 0


@dataclass(frozen=True)
class MoraleSave:
    """One morale save, and everyone whom it is for."""

    check: MoraleChecked
    keys: tuple[str, ...]


def check_morale(
    morale: Morale,
    foes: Mapping[str, Sheet],
    dice: Dice,
    shaken: Collection[str] = (),
    spent: Collection[str] = (),
) -> tuple[Morale, list[MoraleSave]]:
    """The saves that are due now. The best CTR among those who could still run leads the group."""
    known = tuple(dict.fromkeys((*morale.foes, *foes)))
    # A casualty who is taken off the board still counts, and one who merely left does not.
    lost = tuple(k for k in known if (foes[k].down if k in foes else k in morale.lost))
    known = tuple(key for key in known if key in foes or key in lost)
    standing = tuple(
        k for k, foe in foes.items() if not foe.down and Feature.IMMOBILE not in foe.features
    )
    triggers = Group(len(known), casualties=len(lost)).triggers if known else []

    def check(keys: tuple[str, ...], reasons: tuple[str, ...] = ()) -> MoraleSave:
        ctr = max(foes[key].scores[Attribute.CTR].current for key in keys)
        return MoraleSave(MoraleChecked(save.roll(ctr, dice), reasons), keys)

    due = tuple(triggers[morale.fired :])
    saves = [check(standing, due)] if due and standing else []
    if all(each.check.save.passed for each in saves):
        alone = spent if len(known) == 1 else ()
        saves += [check((key,)) for key in standing if key in shaken or key in alone]
    return Morale(known, lost, max(morale.fired, len(triggers))), saves
