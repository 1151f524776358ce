"""Deeds: the actions that a character can declare on their side's turn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from rules.circumstances.modifiers import NO_PICKS, Picks
from rules.errors import Refusal, within
from rules.hardware import attacks, hacks, inventory
from rules.hardware.attacks import Attack
from rules.hardware.profile import Effect
from rules.hardware.sheet import Sheet
from rules.hardware.stance import Feature, State
from rules.text import say

TARGET_LIMIT = 25
Sort = Literal[
    "attack", "aim", "hack", "trigger", "use", "other", "unjam", "reboot", "retreat", "pass"
]


@dataclass(frozen=True)
class Deed:
    """A declared action. `by` and `targets` are keys. `what` names a Module, Trigger or item."""

    by: str
    sort: Sort
    targets: tuple[str, ...] = ()
    what: str = ""
    attack: Attack | None = None
    # Whether a hack is under pressure, which calls for the complication save.
    pressure: bool = False
    # Whether a hack was declared with a Cyberdeck, which it then needs until it is rolled.
    deck: bool = False
    # What was picked under Modifier, for an attack or a retreat.
    picks: Picks = NO_PICKS

    def __post_init__(self) -> None:
        within(say("The number of targets"), len(self.targets), 0, TARGET_LIMIT)

    @property
    def harms(self) -> bool:
        return self.sort in ("attack", "hack")


def validate(deed: Deed, sheet: Sheet, *, tracked: bool) -> None:
    """Refuses a deed that the sheet cannot do."""
    if sheet.down:
        raise Refusal("They are down.")
    if deed.by in deed.targets and deed.sort != "use":
        raise Refusal("Pick someone else as the target.")
    if deed.attack:
        held = attacks.load_weapons(sheet, deed.attack, tracked=tracked)
        if deed.targets[1:] and not attacks.covers_area(sheet, deed.attack, held):
            raise Refusal("Only a blast, or suppressing fire, can have several targets.")
    match deed.sort:
        case "attack" | "aim" if not deed.targets:
            raise Refusal("That needs a target.")
        case "hack" if deed.targets[1:]:
            raise Refusal("A hack has one target.")
        case "hack" if deed.deck and not sheet.has_cyberdeck:
            raise Refusal("Their Cyberdeck has gone.")
        case "hack":
            hacks.require_power(sheet)
            hacks.find_module(sheet, deed.what)
        case "trigger":
            hacks.require_power(sheet)
            hacks.find_trigger(sheet, deed.what)
        case "use":
            inventory.find_item(sheet, deed.what)
        case "retreat" if is_pinned(sheet):
            raise Refusal("They cannot move.")
        case "unjam" if not sheet.jammed:
            raise Refusal("Nothing is jammed.")
        case "reboot" if State.HIJACKED not in sheet.stance.states:
            raise Refusal("Nothing needs a reboot.")


def is_pinned(sheet: Sheet) -> bool:
    return Feature.IMMOBILE in sheet.features or State.SUPPRESSED in sheet.stance.states


def _count_actions(sheet: Sheet) -> int:
    return 1 + sheet.stance.is_running(Effect.SPEEDWARE)


def add_declaration(declared: Sequence[Deed], deed: Deed, sheet: Sheet) -> tuple[Deed, ...]:
    """Returns the declarations plus one. With no action to spare, it replaces their last."""
    theirs = [at for at, each in enumerate(declared) if each.by == deed.by]
    replaced = theirs[_count_actions(sheet) - 1 :]
    return (*(each for at, each in enumerate(declared) if at not in replaced), deed)


def all_declared(declared: Sequence[Deed], key: str, sheet: Sheet) -> bool:
    theirs = [deed.sort for deed in declared if deed.by == key]
    return len(theirs) >= _count_actions(sheet) or "pass" in theirs


def find_reactions(deed: Deed, attacker: Sheet, target: Sheet) -> list[hacks.Trigger]:
    """Returns the Triggers with which the target could still avoid the attack."""
    if deed.attack is None or target.down or State.DISABLED in target.stance.states:
        return []
    try:
        held = attacks.load_weapons(attacker, deed.attack)
    except Refusal:
        return []
    blast = attacks.covers_area(attacker, deed.attack, held, target)
    useful = (Effect.DODGE, *[Effect.CHRONOWARE] * (blast and deed.attack.mode != "suppress"))
    return [
        trigger
        for trigger in hacks.list_triggers(target)
        if trigger.effect
        and trigger.effect in useful
        and not target.stance.is_running(trigger.effect)
    ]
