"""Reads a pasted sheet card, which has totals, slots and sections that a stat line lacks."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from rules.errors import Refusal, within
from rules.hardware import catalogue, inventory, notation, protection, wounds
from rules.hardware.attributes import AT_ZERO
from rules.hardware.items import SLOTS, Implant, Item, Thing
from rules.hardware.labels import FLAGS
from rules.hardware.notation import Sort
from rules.hardware.sheet import PROTECTION_CAP, Sheet
from rules.hardware.stance import COVER, COVER_NAMES, State
from rules.hardware.wear import split_marks
from rules.names import as_name, shown
from rules.numerals import GROUPED, ungrouped
from rules.pool import Pool
from rules.remarks import collect_remarks
from rules.text import as_typed, clean_name, fold, in_english, quote, say, tidy, to_type

SECTIONS = (
    *("Petty", "Vehicles", "Cyberware", "Recharge"),
    *("Scars", "Special rules", "About"),  # Not shown.
)
WORDS = (*SECTIONS, *State, *AT_ZERO.values(), *map(str, COVER_NAMES.values()))
_TOTALS = re.compile(r"Armor ([0-9]{1,2})(?: \(([^()]*)\))? · Damping ([0-9])\b")
_ARMOR_NOTE = re.compile(r"([0-9]{1,2}) (?:(shredded)|against melee|against ranged)")
_SLOTS = re.compile(rf"Slots [0-9]+/{SLOTS}\b")
_SLOT = re.compile(r"(?P<boxes>■{1,2}|⊠) (?P<shown>.+?)(?: \(overflow\))?")
# Lines that are worked out from the others, and so are skipped.
_DERIVED = re.compile(r"□+ [0-9]+ free|↳ .*")
_HIRED = re.compile(rf"(?P<role>.+) · (?P<rate>{GROUPED}|[0-9]{{1,9}}) Creds a day")
_USES = re.compile(r"(?<=\()([0-9]{1,3})/([0-9]{1,3}) uses(?:, )?")


@dataclass
class PastedCard:
    """What only a card states. `rest` holds the lines to read as ordinary stats."""

    rest: list[str] = field(default_factory=list)
    # Whether it is a whole card, which leaves out a score that a threat lacks.
    whole: bool = False
    # Armor, how much more has been shredded, and Damping, all with gear counted in.
    totals: tuple[int, int, int] | None = None
    conditions: list[str] = field(default_factory=list)
    things: list[Thing] = field(default_factory=list)
    role: str = ""
    # The lines under Recharge, Scars and About.
    prose: dict[str, list[str]] = field(default_factory=dict)


def read(text: str) -> PastedCard:
    card = PastedCard()
    if totals := _TOTALS.search(text):
        notes = [_ARMOR_NOTE.fullmatch(note) for note in (totals[2] or "").split(", ") if note]
        if not all(notes):
            raise Refusal("I cannot read the brackets in {typed}.", typed=quote(totals[0]))
        shredded = sum(int(note[1]) for note in notes if note and note[2])
        card.totals = int(totals[1]), shredded, int(totals[3])
        text = text.replace(totals[0], ",", 1)
    top, *slots = _SLOTS.split(text, maxsplit=1)
    card.rest = [line for line in top.splitlines() if line.strip()]
    if not slots:
        return card
    card.whole = True
    if card.rest[1:] and card.rest[1].startswith("ST ") and "/" not in card.rest[0]:
        card.conditions = card.rest.pop(0).split(" · ")
    section = ""
    for line in filter(None, map(tidy, _split_lines(slots[0]))):
        section = _read_line(card, section, line)
    return card


def _split_lines(text: str) -> list[str]:
    if "\n" in text.strip():
        return text.splitlines()
    if re.search(rf"\b(?:{'|'.join(SECTIONS)}|Creds a day)\b", text):
        raise Refusal("On one line, that card's lists run together. Paste it into the form.")
    return re.split(r" (?=[■⊠□↳])", text)


def _read_line(card: PastedCard, section: str, line: str) -> str:
    """Reads one line into `card`, and returns the section that the next line is in."""
    written, wear = split_marks(line)
    if line in SECTIONS:
        return line
    if hired := _HIRED.fullmatch(line):
        card.role = as_name(hired["role"])
        card.rest.append(f"Day Rate {ungrouped(hired['rate'])}")  # Not shown.
        return "About"
    if _DERIVED.fullmatch(line):
        return section
    if section in ("Recharge", "Scars", "About"):
        card.prose.setdefault(section, []).append(as_name(line))
    elif slot := _SLOT.fullmatch(written):
        boxes = slot["boxes"]
        card.things.append(
            _read_burden(slot["shown"]) if boxes == "⊠" else _read_item(slot["shown"], len(boxes))
        )
    elif section == "Cyberware":
        card.things.append(_read_thing(written, "cyberware"))
    elif section in ("Petty", "Vehicles"):
        card.things.append(_read_item(written, 0, vehicle=section == "Vehicles"))
    else:
        card.rest.append(line.partition(":")[0].strip() if section else line)
    if written != line and card.things:
        card.things[-1] = replace(card.things[-1], wear=wear)
    return section


def _read_thing(written: str, sort: Sort | None) -> Thing:
    """Returns the item or implant that a card would show in exactly those words."""
    listed = catalogue.find_ware(written.partition(" (")[0])
    damage = re.sub(r"\((?=d[0-9])", "(damage ", written)
    readings: tuple[Callable[[], Thing | None], ...] = (
        lambda: listed.thing if listed else None,
        lambda: catalogue.read_thing(damage, sort),
        lambda: (Implant if sort == "cyberware" else Item)(as_name(written)),
    )
    for reading in readings:
        # The card shows all that the thing is, so there is nothing to remark on.
        with suppress(Refusal), collect_remarks():
            thing = reading()
            if (
                thing
                and str(thing) in (written, in_english(as_typed(written), {str(thing): thing.text}))
                and isinstance(thing, Implant) == (sort == "cyberware")
            ):
                return thing
    return notation.build(replace(notation.parse(damage), sort=sort))


def _read_item(written: str, slots: int, *, vehicle: bool = False) -> Thing:
    uses = _USES.search(written)
    listed = catalogue.find_ware(written.partition(" (")[0])
    if uses and listed and listed.item and listed.item.uses:
        return replace(listed.item, uses=Pool(int(uses[1]), int(uses[2])), slots=slots)
    bare = _USES.sub("", written).removesuffix(" ()")
    item = _read_thing(bare, "module" if "(Module d" in written else "gear")
    if not isinstance(item, Item):
        raise Refusal("{item} is cyberware, and takes no slot.", item=shown(item.name))
    if uses:
        item = replace(item, kind="prototype", uses=Pool(int(uses[1]), int(uses[2])))
    profile = replace(item.profile, form="vehicle") if vehicle else item.profile
    return replace(item, slots=slots, profile=profile)


def _read_burden(written: str) -> Item:
    if written == inventory.FATIGUE.name:
        return inventory.FATIGUE
    name, _, details = written.removesuffix(")").partition(" (")
    item = wounds.with_named_severity(
        Item(clean_name(as_name(name)), "strain" if "strain" in fold(name) else "wound")
    )
    if item.injury is None:
        return replace(item, name=as_name(written))
    detail, _, place = details.rpartition(", ")
    place = in_english(as_typed(place), {each: shown(each) for each in wounds.LOCATIONS})
    if place not in wounds.LOCATIONS:
        detail, place = details, ""
    return replace(item, injury=replace(item.injury, detail=as_name(detail), place=place))


def apply_to_sheet(sheet: Sheet, card: PastedCard) -> Sheet:
    """Adds all that a card shows to a sheet. What the sheet already has is left unchanged."""
    sheet = _add_things(sheet, card)
    sheet = replace(
        sheet,
        role=sheet.role if sheet.role.startswith(card.role.rstrip("…")) else card.role,
        traits=tuple(card.prose.get("About", sheet.traits)),
        scars=tuple(card.prose.get("Scars", sheet.scars)),
    )
    for line in card.prose.get("Recharge", ()):
        for at, item in enumerate(sheet.items):
            names = "|".join(map(re.escape, (item.name, to_type(shown(item.name)))))
            if found := re.fullmatch(rf"(?:{names}) ?: (.*)", line):
                sheet = sheet.with_item(at, replace(item, recharge=found[1]))
                break
        else:
            raise Refusal("{typed} is the Recharge of nothing that they carry.", typed=quote(line))
    for condition in card.conditions:
        had = {str(each): each for each in (*sheet.conditions, *sheet.fight_conditions)}
        if in_english(as_typed(condition), had) not in had and condition not in had:
            sheet = _add_condition(sheet, condition)
    return _match_totals(sheet, *card.totals) if card.totals else sheet


def _add_things(sheet: Sheet, card: PastedCard) -> Sheet:
    """Adds the card's gear. An implant costs no CTR, since the card's CTR has paid for it."""
    unmatched, before = list(sheet.things), sheet.slots_used
    for thing in card.things:
        alike = [old for old in unmatched if type(old) is type(thing)]
        if same := next((old for old in alike if str(old) == str(thing)), None):
            unmatched.remove(same)
            sheet = sheet.with_wear(same, shredded=thing.wear.shredded, empty=thing.wear.empty)
        elif any(fold(old.name) == fold(thing.name) for old in alike):
            raise Refusal(
                "Their {item} differs from the card's. Drop one of the two.", item=shown(thing.name)
            )
        elif isinstance(thing, Implant):
            sheet = inventory.add_implant(sheet, thing)
        else:
            sheet = replace(sheet, items=(*sheet.items, thing))
    gear = sum(item.slots for item in sheet.items if not item.burden)
    within(say("The slots filled"), gear, 0, max(SLOTS, before))
    return sheet


def _add_condition(sheet: Sheet, condition: str) -> Sheet:
    cover = fold(condition).removesuffix(" cover")  # Not shown.
    if condition in FLAGS:
        flag: dict[str, Any] = {FLAGS[condition]: True}
        return replace(sheet, **flag)
    if condition in {*State}:
        return sheet.with_stance(sheet.stance.gaining(State(condition)))
    if cover in COVER:
        return sheet.with_stance(replace(sheet.stance, cover=COVER.index(cover)))
    raise Refusal(
        "{typed} comes only of a fight, or of a score at 0. Leave it out.", typed=quote(condition)
    )


def _match_totals(sheet: Sheet, armor: int, shredded: int, damping: int) -> Sheet:
    """Sets the sheet's own Armor and Damping so that, with its gear, they match the totals."""
    fitting = protection.with_totals(sheet, armor, shredded)
    damped = (replace(fitting, damping=n) for n in (sheet.damping, *range(PROTECTION_CAP + 1)))
    fitting = next((each for each in damped if protection.damping(each) == damping), fitting)
    if (protection.armor(fitting), protection.damping(fitting)) != (armor, damping):
        raise Refusal(
            "With their gear, they cannot have Armor {armor} and Damping {damping}.",
            armor=armor,
            damping=damping,
        )
    return protection.cap_shredded(fitting)
