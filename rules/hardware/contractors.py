"""Contractors: their roles, gear and traits."""

from dataclasses import dataclass, replace

from rules.dice import Dice
from rules.hardware import catalogue
from rules.hardware.catalogue.services import DAY_RATES
from rules.hardware.items import Item
from rules.hardware.sheet import Sheet, roll_up


@dataclass(frozen=True)
class Role:
    day_rate: int
    gear: tuple[Item, ...]


_GEAR = {
    "Local Guide": ("Knife (d6)", "Marked-up street map", "Burner phone"),
    "Bodyguard": ("Pistol (d6)", "Armored jacket (1 Armor)", "Medkit"),
    "Driver": ("Pistol (d6)", "Tool roll", "Spare plates"),
    "Lockpick": ("Lockpicks", "Keycard cloner", "Crowbar (d6)"),
    "Techie": ("Repair kit", "Scout drone", "Cutting torch (d6)"),
    "Mercenary": ("Rifle (d8, bulky)", "Plate vest (2 Armor)", "Medkit"),
    "Hacker": ("Cyberdeck", "Drugs", "Blackout (d6, hack)"),
}
ROLES = {
    role: Role(rate, tuple(map(catalogue.read_item, _GEAR[role])))
    for role, rate in DAY_RATES.items()
}

# Each is rolled on a d10.
HANDLES = ("Ash", "Brick", "Cipher", "Dime", "Echo", "Flint", "Gauge", "Hex", "Ivy", "Jolt")
TRAITS = {
    "Look": (
        "a good suit, slept in",
        "old burn scars to the elbow",
        "one cheap, whirring eye",
        "a corporate tattoo, half removed",
        "a raincoat in all weathers",
        "teeth of mismatched chrome",
        "far too young for this",
        "hair that changes colour by the hour",
        "built like a vending machine",
        "a face that nobody remembers",
    ),
    "Manner": (
        "whispers, even outdoors",
        "quotes a price for every favour",
        "always eating",
        "counts the exits aloud",
        "cheerful in the worst moments",
        "answers with questions",
        "calls everyone boss",
        "hums advertising jingles",
        "never sits down",
        "apologises to machines",
    ),
    "Wants": (
        "a ticket out of the city",
        "a sibling's debt cleared",
        "their old job back",
        "a name that people know",
        "one honest friend",
        "a better body",
        "a former employer ruined",
        "a room with a real window",
        "to find a missing partner",
        "to feel anything at all",
    ),
    "Catch": (
        "owes a gang, and is late",
        "talks to the NetCops",
        "freezes at the sight of blood",
        "pockets small things",
        "lied about their experience",
        "will not harm a drone",
        "has an implant that is failing",
        "is working another job tonight",
        "cannot refuse a bet",
        "knows the target personally",
    ),
}


def hire(role: str, dice: Dice) -> Sheet:
    sheet = roll_up(dice).sheet
    traits = tuple(f"{name}: {table[dice.roll(len(table)) - 1]}" for name, table in TRAITS.items())
    job = ROLES[role]
    return replace(
        sheet,
        may_swap=False,
        role=role,
        day_rate=job.day_rate,
        items=job.gear,
        traits=traits,
    )


def roll_handle(dice: Dice) -> str:
    return HANDLES[dice.roll(len(HANDLES)) - 1]
