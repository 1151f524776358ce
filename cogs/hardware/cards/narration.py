"""The words and dice with which cards tell what was declared, and what came of it."""

from collections.abc import Iterable, Mapping, Sequence

from bot import roster
from bot.ui.pictures import Face
from cogs.hardware.records import Block, Character
from rules.circumstances.notation import describe_setting
from rules.events import Outcome
from rules.hardware.attacks import Attack
from rules.hardware.attributes import Attribute
from rules.hardware.deeds import Deed
from rules.hardware.effects import DIALS
from rules.hardware.events.combat import Acted, AttackRolled
from rules.hardware.events.hacks import StressRolled
from rules.hardware.events.harm import Protected, StateGained, Verdict
from rules.hardware.events.sheet import Rolled
from rules.hardware.tags import Tag
from rules.hardware.turn import Entry
from rules.names import shown
from rules.text import Text, join, labelled, listing, plural, say, shorten


def dice_faces(happened: Iterable[object]) -> tuple[Face, ...]:
    """Returns the dice of attacks, hacks and Triggers, which are rolled in the open."""
    faces: list[Face] = []
    for event in happened:
        if isinstance(event, AttackRolled) and not event.aimed:
            faces += map(Face, event.sizes, event.faces)
        elif isinstance(event, Rolled | StressRolled):
            faces += (Face(event.size, number) for number in event.faces)
    return tuple(faces)


def label_save(attribute: Attribute, who: str) -> Text:
    """Returns the label of a save's button, which names the saver if there could be several."""
    return say("{who} saves", who=who) if who else say("Save {attribute}", attribute=attribute)


def _describe_attack(attack: Attack, names: Text) -> Text:
    weapons = listing(shown(name) for name in (attack.weapon, attack.second) if name)
    notes = [
        say("{weapon} at {target}", weapon=weapons, target=names) if names else weapons,
        Tag(attack.mode).text if attack.mode != "single" else "",
        shown(attack.ammo),
        say("Impaired") if attack.impaired else "",
        plural(attack.edges, "{n} Edge", "{n} Edges") if attack.edges else "",
        say("close range") if attack.close else "",
    ]
    return join(" · ", notes)


def describe_deed(declared: Deed, targets: Sequence[Character]) -> Text:
    names = listing(target.name for target in targets if target.key != declared.by)
    if declared.attack:
        picked = (describe_setting(sort, n, DIALS) for sort, n in declared.picks.settings.items())
        return join(" · ", [_describe_attack(declared.attack, names), *picked])
    what = shown(declared.what)
    if names and declared.sort == "aim":
        return say("aims at {who}", who=names)
    if names and declared.sort == "hack":
        return say("deploys {module} at {who}", module=what, who=names)
    if names and declared.sort == "use":
        return say("uses {item} on {who}", item=what, who=names)
    return {
        "aim": say("aims"),
        "hack": say("deploys {module}", module=what),
        "trigger": say("triggers {implant}", implant=what),
        "use": say("uses {item}", item=what),
        "unjam": say("clears a jam"),
        "reboot": say("reboots"),
        "retreat": say("retreats"),
        "other": say("does something else"),
        "pass": say("passes"),
    }[declared.sort]


def _summarize_entry(name: str, entry: Entry) -> Text:
    """Describes the worst that happened to someone, or else how much harm got through."""
    steps = Outcome(None, entry.events)
    if verdicts := [event.verdict for event in entry.events if isinstance(event, Verdict)]:
        return labelled(name, verdicts[-1])
    if not entry.suffered:
        return ""
    if taken := sum(event.taken for event in steps.of(Protected)):
        return say("{who} takes {n}", who=name, n=taken)
    gained = steps.of(StateGained)
    return labelled(name, gained[0].state) if gained else say("{who} is unharmed", who=name)


def make_block(entry: Entry, character: Character) -> Block:
    lines = Outcome(None, entry.events).lines(veiled=roster.is_npc(character))
    return Block(character.name, lines, entry.suffered, dice_faces(entry.events))


def make_headline(entries: Sequence[Entry], participants: Mapping[str, Character]) -> Text:
    said = join(" · ", (_summarize_entry(participants[e.key].name, e) for e in entries))
    if not said and len(entries) == 1:
        name, first = participants[entries[0].key].name, entries[0].events[0]
        said = labelled(name, first.title if isinstance(first, Acted) else first)
    return shorten(said, 200) or say("No harm is done")
