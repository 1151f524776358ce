"""The words and dice with which cards tell what was declared, and what came of it."""

from collections.abc import Iterable, Mapping, Sequence

from bot import roster
from bot.ui.pictures import Face
from cogs.hardware.records import Block, Character
from rules.events import Outcome
from rules.hardware.deeds import Deed
from rules.hardware.events.combat import AttackRolled
from rules.hardware.events.hacks import StressRolled
from rules.hardware.events.harm import Protected, StateGained, Verdict
from rules.hardware.events.sheet import Rolled
from rules.hardware.turn import Entry
from rules.text import clip, count, listing


def dice_faces(happened: Iterable[object]) -> tuple[Face, ...]:
    """Returns the dice of attacks, hacks and Triggers, which are rolled in the open."""
    faces: list[Face] = []
    for event in happened:
        if isinstance(event, AttackRolled) and not event.aimed:
            faces += map(Face, event.sizes, event.faces)
        elif isinstance(event, Rolled | StressRolled):
            faces += (Face(event.size, number) for number in event.faces)
    return tuple(faces)


_FIXED_PHRASES = {
    "unjam": "clears a jam",
    "reboot": "reboots",
    "retreat": "retreats",
    "other": "does something else",
    "pass": "passes",
}


def name_side(pcs: bool) -> str:
    return "the PCs'" if pcs else "the opponents'"


def describe_deed(declared: Deed, targets: Sequence[Character]) -> str:
    names = listing(target.name for target in targets if target.key != declared.by)
    at = f" {'on' if declared.sort == 'use' else 'at'} {names}" if names else ""
    if attack := declared.attack:
        notes = [attack.mode * (attack.mode != "single"), attack.ammo, "Impaired" * attack.impaired]
        notes += [count(attack.edges, "Edge") * bool(attack.edges), "close range" * attack.close]
        weapons = " and ".join(filter(None, (attack.weapon, attack.second)))
        return " · ".join(filter(None, (f"{weapons}{at}", *notes)))
    verbs = {"aim": "aims", "hack": "deploys", "trigger": "triggers", "use": "uses"}
    return (
        _FIXED_PHRASES.get(declared.sort) or f"{verbs[declared.sort]} {declared.what}".strip() + at
    )


def _summarize_entry(name: str, entry: Entry) -> str:
    """Describes the worst that happened to someone, or else how much harm got through."""
    steps = Outcome(None, entry.events)
    if verdicts := [event.verdict for event in entry.events if isinstance(event, Verdict)]:
        return f"{name}: {verdicts[-1]}"
    if not entry.suffered:
        return ""
    if taken := sum(event.taken for event in steps.of(Protected)):
        return f"{name} takes {taken}"
    gained = steps.of(StateGained)
    return f"{name}: {gained[0].state}" if gained else f"{name} is unharmed"


def make_block(entry: Entry, character: Character) -> Block:
    lines = Outcome(None, entry.events).lines(veiled=roster.is_npc(character))
    return Block(character.name, lines, entry.suffered, dice_faces(entry.events))


def make_headline(entries: Sequence[Entry], participants: Mapping[str, Character]) -> str:
    said = list(
        filter(None, (_summarize_entry(participants[entry.key].name, entry) for entry in entries))
    )
    if not said and len(entries) == 1:
        said = [f"{participants[entries[0].key].name}: {entries[0].events[0].text.rstrip('.')}"]
    return clip(" · ".join(said), 200) or "No harm is done"
