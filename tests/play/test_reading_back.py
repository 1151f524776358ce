"""Whatever the bot prints about a sheet reads back to the same value. The sheets are seeded."""

import re
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from bot import languages
from bot.store.records import Record
from bot.store.unit import Actor
from bot.ui import markup
from bot.views import View
from rules.errors import Refusal
from rules.hardware import catalogue, contractors, inventory, protection, wounds
from rules.hardware.items import Item, Severity
from rules.hardware.stance import Feature, Stance, State
from rules.hardware.threats import THREATS
from rules.lanerunner.terms import LOCATIONS, Aptitude, Attribute, Derived
from rules.messages.language import ENGLISH
from rules.messages.values import words
from rules.pool import Pool
from rules.rundown.dice import Skill
from rules.text.spelling import typed_in
from tests.support.dice import Script

SHEETS = 60
NAMES = ("Old Faithful", "AK-47", "O'Hara's Mk 2", "x*y_z", "@everyone", "Ünï", "Type C", "#9")
# Each has a game's term in it, which must stay as it was typed.
NAMES += ("Omas Pistole", "Ancien Pistolet", "Vieja Pistola", "Stärke und Medizin")


def changed(sheets, sheet, entries):
    for entry in entries:
        with suppress(Refusal):
            sheet = sheets.change(sheet, entry)
    return sheet


def lanerunner(sheets, pick, number):
    entries = (
        f"{pick([*Attribute])} {number(1, 9)}",
        f"{pick([*Aptitude])} {number(1, 12)}",
        f"{pick([*Aptitude])} ({pick(NAMES)}, Triage)",
        f"Cyberware {pick([*Attribute])} {number(1, 3)}",
        f"Armour {pick([*LOCATIONS, 'tail', 'left ear'])} {number(1, 4)}",
        f"Armour {pick([*LOCATIONS, 'tail'])} {number(1, 4)}",
        f"Pool {pick(['Battery', 'Nanite swarm', 'Head'])} {number(0, 3)}/{number(3, 12)}",
        f"{pick([*Derived])} {number(0, 3)}/{number(3, 12)}",
        f"{pick(['Bleeding', 'Fear', 'Inspired', 'Tokens', 'Track', 'Stunned'])} {number(1, 2)}",
        f"{pick(['Impaired', 'Injured'])} {pick([*Attribute])}",
        pick(["Stunned 2 (3 rounds)", "Stunned 1 (until dawn)", "Suffocation 0 (no air)"]),
        pick(["Unconscious", "Treated", "Panicked", "Breathing", "Afflicted thermal left arm 2"]),
        f"Attack {pick(NAMES)} (REF + Ballistics (Rifles) -1, damage d6+1, thermal, Bleeding 1)",
        "Defence (DEX + Infiltration)",
        f"Gear: {pick(NAMES)}, Rope x2",
    )
    return changed(sheets, sheets.create(""), (e for e in entries if number(0, 1)))


def bladerunner(sheets, pick, number):
    entries = (
        *(f"{label} {pick('ABCD')}" for label in ("STR", "EMP", "Armor", "Maneuverability")),
        *(f"{pick([*Skill])} {pick('ABCD')}" for _ in range(2)),
        *(f"{pool} {number(0, 3)}/{number(3, 9)}" for pool in ("Health", "Resolve")),
        f"Attack {pick(NAMES)} ({pick([*Skill])} vs Force, damage {number(1, 4)}, crit d8)",
        "replicant",
        *(f"{label}: {pick(NAMES[:3])}, Limp" for label in ("Gear", "Specialties", "Injuries")),
        f"{pick(['Promotion', 'Humanity', 'Chinyen'])} {number(0, 9)}",
    )
    return changed(sheets, sheets.create(""), (e for e in entries if number(0, 1)))


def hardware(sheets, pick, number):
    dice = Script(seed=number(0, 999))
    hired = contractors.hire(pick([*contractors.ROLES]), dice)
    sheet = pick([pick([*THREATS.values()]).sheet, hired, sheets.create("AGL 9 BOD 9 CTR 18 ST 4")])
    brackets = ("d6", "d8, bulky", "1 Armor", "petty", "d4, hack", "Trigger d6", "gear", "signed")
    entries = (
        f"{pick(['AGL', 'BOD', 'CTR', 'ST'])} -{number(1, 20)}",
        f"Creds {number(0, 10**6)}",
        *(f"{pick(NAMES)} ({pick(brackets)})" for _ in range(2)),
        pick(["Armor 1", "Damping 1", "Fatigue 2", "Deprived", "Critical Damage", *Feature]),
    )
    sheet = changed(sheets, sheet, (e for e in entries if number(0, 1)))
    sort = pick(["wound", "strain"])
    hurt = wounds.make_injury(sort, pick([*Severity]), pick(["", *wounds.COLUMNS[sort]]))
    things = [pick([ware.thing for ware in catalogue.WARES if ware.thing]) for _ in range(5)]
    things += [replace(hurt, injury=replace(hurt.injury, place=pick(["", *wounds.LOCATIONS])))]
    things += [Item("Black box", "prototype", number(0, 2), 0, Pool(1, 3), "Steal: a core")]
    for thing in (thing for thing in things if number(0, 1)):
        with suppress(Refusal):
            sheet = inventory.acquire(sheet, thing).sheet
    if not number(0, 3):
        stance = Stance(number(0, 2), states=(pick([*State]),))
        for thing in sheet.things[:1]:
            sheet = sheet.with_wear(thing, empty=True, jammed=len(sheet.things) > 3)
        sheet = replace(protection.shred(sheet).sheet, stance=stance, scars=("Tic",))
    return sheet


@pytest.mark.parametrize(
    "code", ["en", *(pytest.param(code, marks=pytest.mark.long) for code in languages.CODES[1:])]
)
@pytest.mark.parametrize("make", [lanerunner, bladerunner, hardware])
async def test_a_sheet_reads_back_from_its_card_and_its_form(table, make, code):
    bot, random, language = table.env.bot, Random(make.__name__), languages.load(code)
    sheets = bot.registry.sheets[make.__name__]

    async def card(sheet, language=language):
        """As a phone copies it, in Markdown."""
        character = Record(sheets.kind, "k", sheet, 1, 0, "Guard 1", "public", 1, 1)
        with bot.store.server(table.guild.id) as server:
            at = bot.new_table(server, Actor(table.guild.id, table.channel.id, 1))
            drawn = await bot.registry.of(View)[sheets.kind.name].draw(at, character)
        fields = (text for field in drawn.fields if field[1] for text in field)
        body = (markup.markdown(text, language) for text in (drawn.title, *drawn.lines, *fields))
        return "\n".join((words(drawn.heading, language), *body))

    for _ in range(SHEETS):
        sheet = make(sheets, random.choice, random.randint)
        markdown, english = await card(sheet), await card(sheet, ENGLISH)
        shown = re.sub(r"\\(.)|\*\*", lambda found: found[1] or "", markdown)
        form = {field.key: words(field.value, language) for field in sheets.form(sheet)}
        with typed_in(language):
            for text in (markdown, shown, shown.split("\n", 2)[2]):
                assert sheets.read_changes(sheet, text).value == sheet, text
                assert await card(sheets.read(text, npc=True).value, ENGLISH) == english, text
            if make is not hardware:  # Its lists of names need their line breaks.
                flat = sheets.read(shown.replace("\n", " ")).value
                assert await card(flat, ENGLISH) == english, shown
            assert await card(sheets.read_form(sheet, form).value, ENGLISH) == english
            # With no sheet to compare its lines with, as when each has been edited.
            anew = sheets.read(form).value
        assert anew == sheets.read({f.key: str(f.value) for f in sheets.form(sheet)}).value, form
