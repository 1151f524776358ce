"""Events of a fight."""

from dataclasses import dataclass
from typing import Literal

from rules.events import Open
from rules.hardware.attributes import Attribute
from rules.hardware.save import Save
from rules.hardware.tags import Tag
from rules.names import shown
from rules.text import Term, Text, full_stop, join, labelled, listing, plural, say, sentences

Reason = Literal["shock", "suppress", "flash", "EMP"]


@dataclass(frozen=True)
class FirstTurnDecided(Open):
    """The first round's AGL save, or the gear, `cause`, that decided it with no roll."""

    acts: bool
    save: Save | None = None
    cause: str = ""

    @property
    def text(self) -> Text:
        if self.save:
            result = say("acts first") if self.acts else say("misses this turn")
            return self.save.tell(say("The {attribute} save", attribute=Attribute.AGL), result)
        if self.acts:
            return say("{gear}: acts first.", gear=shown(self.cause))
        return say("{gear} is slow: misses this turn.", gear=shown(self.cause))


@dataclass(frozen=True)
class AttackRolled(Open):
    """An attack's roll against one target. `dice` and `modifiers` come from `AttackDice`."""

    target: str
    weapon: Text
    dice: Text
    faces: tuple[int, ...]
    modifiers: tuple[Text, ...] = ()
    aimed: bool = False
    # The size of the die behind each face.
    sizes: tuple[int, ...] = ()

    @property
    def text(self) -> Text:
        attack: Text = say("{weapon} at {target}", weapon=self.weapon, target=self.target)
        if faces := listing(self.faces):
            rolled = (
                say("{dice} gives {faces}", dice=self.dice, faces=faces)
                if self.aimed
                else say("{dice} rolls {faces}", dice=self.dice, faces=faces)
            )
            attack = labelled(attack, rolled)
        return full_stop(join(" · ", [attack, *self.modifiers]))


@dataclass(frozen=True)
class Pooled(Open):
    """The die that counted in a pool, its Assists, and the tags that applied."""

    face: int
    assists: int
    by: str
    # Whether there was more than one die to choose from.
    chosen: bool
    tags: tuple[Tag, ...] = ()

    @property
    def text(self) -> Text:
        said: Text = ""
        if self.assists:
            said = plural(
                self.assists,
                "{who}'s {face} and {n} Assist make {total}.",
                "{who}'s {face} and {n} Assists make {total}.",
                who=self.by,
                face=self.face,
                total=self.face + self.assists,
            )
        elif self.chosen:
            said = say("{who}'s {face} counts.", who=self.by, face=self.face)
        ignores = {
            Tag.PIERCING: say("piercing ignores Armor."),
            Tag.SMART: say("smart ignores Cover."),
        }
        return sentences(said, *map(ignores.get, self.tags))


@dataclass(frozen=True)
class CoverWorn(Open):
    before: int
    after: int
    destructive: bool = False

    @property
    def text(self) -> Text:
        if self.after:
            return say("The heavy cover is down to light.")
        if self.destructive and self.before > 1:
            return say("The heavy cover is gone (destructive).")
        return say("The light cover is gone.")


@dataclass(frozen=True)
class Avoided(Open):
    implant: str

    @property
    def text(self) -> Text:
        return say("{implant} gets them clear.", implant=shown(self.implant))


@dataclass(frozen=True)
class SaveForced(Open):
    """Introduces a save that an attack forces, with the reason."""

    reason: Reason

    @property
    def text(self) -> Text:
        return {
            "shock": say("shock:"),
            "suppress": say("suppress:"),
            "flash": say("flash:"),
            "EMP": say("EMP:"),
        }[self.reason]


@dataclass(frozen=True)
class Injected(Open):
    text = say("The Injector Round delivers its dose.")


@dataclass(frozen=True)
class Jammed(Open):
    weapon: str

    @property
    def text(self) -> Text:
        return say("unreliable: {weapon} jams.", weapon=shown(self.weapon))


@dataclass(frozen=True)
class UsedUp(Open):
    name: str

    @property
    def text(self) -> Text:
        return say("One {item} is used up.", item=shown(self.name))


@dataclass(frozen=True)
class Emptied(Open):
    weapon: str

    @property
    def text(self) -> Text:
        return say("With no Ammo to reload it, {weapon} is empty.", weapon=shown(self.weapon))


@dataclass(frozen=True)
class AmmoChecked(Open):
    weapon: str
    save: Save

    @property
    def text(self) -> Text:
        weapon = shown(self.weapon)
        if self.save.difficulty:
            return self.save.tell(say("The Hard (autofire) AGL save for {weapon}", weapon=weapon))
        return self.save.tell(say("The AGL save for {weapon}", weapon=weapon))


@dataclass(frozen=True)
class Hacked(Open):
    module: str
    works: bool

    @property
    def title(self) -> Text:
        if self.works:
            return say("{module} works", module=shown(self.module))
        return say("{module} has no effect", module=shown(self.module))

    @property
    def text(self) -> Text:
        return full_stop(self.title)


@dataclass(frozen=True)
class Acted(Open):
    """An action that needs no die."""

    what: Literal["aim", "unjam", "reboot", "other", "hack", "trigger", "use", "retreat", "pass"]
    # The Module, Trigger or item, and the name of whom it is meant for.
    subject: str = ""
    target: str = ""

    @property
    def title(self) -> Text:
        subject, who = shown(self.subject), self.target
        if who and self.what == "hack":
            return say("Deploys {module} at {who}", module=subject, who=who)
        if who and self.what == "use":
            return say("Uses {item} on {who}", item=subject, who=who)
        return {
            "aim": say("Aims at {who}", who=who),
            "unjam": say("Clears the jam"),
            "reboot": say("Reboots"),
            "other": say("Does something else"),
            "hack": say("Deploys {module}", module=subject),
            "trigger": say("Triggers {implant}", implant=subject),
            "use": say("Uses {item}", item=subject),
            "retreat": say("Tries to get away"),
            "pass": say("Passes"),
        }[self.what]

    @property
    def text(self) -> Text:
        return full_stop(self.title)


@dataclass(frozen=True)
class ActionLost(Open):
    """A declared deed can no longer be done. `why` is the refusal's text."""

    why: Text

    @property
    def text(self) -> Text:
        return sentences(say("The action is lost."), self.why)


@dataclass(frozen=True)
class Smoked(Open):
    text = say("Smoke fills the place, and every attack is Impaired.")


@dataclass(frozen=True)
class MoraleChecked(Open):
    save: Save
    reasons: tuple[str, ...] = ()

    @property
    def text(self) -> Text:
        if why := listing(map(Term, self.reasons)):
            return self.save.tell(say("The morale save for {reasons}", reasons=why))
        return self.save.tell(say("The morale save"))


@dataclass(frozen=True)
class CoverSet(Open):
    tier: int

    @property
    def text(self) -> Text:
        return (say("Out of cover."), say("Behind light cover."), say("Behind heavy cover."))[
            self.tier
        ]
