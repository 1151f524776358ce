"""Events of taking damage and Stress."""

from dataclasses import dataclass
from typing import Literal

from rules.events import Open
from rules.hardware.attributes import AT_ZERO, Attribute
from rules.hardware.items import Item
from rules.hardware.save import Save
from rules.hardware.stance import OUT, State
from rules.hardware.wounds import effect_text
from rules.names import shown
from rules.text import Term, Text, full_stop, listing, say, sentences


@dataclass(frozen=True)
class Protected:
    """What was left of a hit after Cover and Armor, or Damping."""

    taken: int
    armor: int = 0
    cover: int = 0
    damping: int = 0
    # What added to the Armor against this sort of attack.
    guard: Text = ""

    @property
    def text(self) -> Text:
        stops = listing(
            [say("Armor {n}", n=self.armor)] * bool(self.armor)
            + [say("Cover {n}", n=self.cover)] * bool(self.cover)
            + [say("Damping {n}", n=self.damping)] * bool(self.damping)
        )
        if not stops:
            return ""
        if self.guard:
            return say(
                "After {stops}, with {gear}: {n}.", stops=stops, gear=self.guard, n=self.taken
            )
        return say("After {stops}: {n}.", stops=stops, n=self.taken)

    @property
    def veiled(self) -> Text:
        return say("They take {n}.", n=self.taken)


@dataclass(frozen=True)
class FellToZero(Open):
    """An Attribute has reached 0. A card's title says so."""

    attribute: Attribute
    text = ""

    @property
    def verdict(self) -> Text:
        return Term(AT_ZERO[self.attribute])


@dataclass(frozen=True)
class Saved(Open):
    attribute: Attribute
    save: Save

    @property
    def text(self) -> Text:
        return self.save.tell(say("The {attribute} save", attribute=self.attribute))


@dataclass(frozen=True)
class Killed(Open):
    by: Literal["critical damage", "lethal wound", "complication"]
    verdict = say("Dead")

    @property
    def text(self) -> Text:
        return {
            "critical damage": say("Critical Damage kills an NPC."),
            "lethal wound": say("On top of a Lethal Wound, that is death."),
            "complication": say("Dead."),
        }[self.by]


@dataclass(frozen=True)
class PutOut(Open):
    how: Literal["fled", "routed", "subdued"]

    @property
    def verdict(self) -> Text:
        return OUT[self.how]

    @property
    def text(self) -> Text:
        return {
            "fled": say("They are out of the fight."),
            "routed": say("Critical Damage routs a Squad."),
            "subdued": say("The hit is non-lethal, so they are out of the fight and alive."),
        }[self.how]


@dataclass(frozen=True)
class Injured(Open):
    """A Wound or Strain, from a failed critical save or else from a hack's complication."""

    item: Item
    critical: bool = True

    @property
    def verdict(self) -> Text:
        return shown(self.item.name)

    @property
    def text(self) -> Text:
        if not self.critical:
            said = say("A {injury} fills a slot.", injury=self.item)
        elif self.item.kind == "wound":
            said = say("Critical Damage: a {injury} fills a slot.", injury=self.item)
        else:
            said = say("Critical Stress: a {injury} fills a slot.", injury=self.item)
        return sentences(said, effect_text(self.item))


@dataclass(frozen=True)
class CriticalIgnored(Open):
    text = say("Hardened: no Critical Damage.")


@dataclass(frozen=True)
class Shaken(Open):
    text = say("Critical Stress: they must check morale.")


@dataclass(frozen=True)
class Snapped(Open):
    text = say(
        "Lethal Strain: they sink into a coma, or turn on whoever is nearest with an Edge, "
        "as the Admin says."
    )


@dataclass(frozen=True)
class Mugged(Open):
    item: Item

    @property
    def text(self) -> Text:
        return say("They lose {item} in the struggle.", item=shown(self.item.name))


@dataclass(frozen=True)
class Bled(Open):
    text = say("The loss of blood leaves them Deprived.")


@dataclass(frozen=True)
class StateGained(Open):
    state: State

    @property
    def text(self) -> Text:
        return {
            State.SUPPRESSED: say("Suppressed: Impaired, and pinned, through their next turn."),
            State.HIJACKED: say("Hijacked: Impaired until they spend a turn to reboot."),
        }.get(self.state, full_stop(self.state.text))


@dataclass(frozen=True)
class Shredded:
    before: int
    after: int
    veiled = say("shred: any Armor is 1 less.")

    @property
    def text(self) -> Text:
        return (
            say("shred: Armor {before} becomes {after}.", before=self.before, after=self.after)
            if self.before
            else ""
        )


# The events whose `verdict` goes in a card's title.
Verdict = FellToZero | Killed | PutOut | Injured
