"""Contractors: their roles, gear and traits."""

from dataclasses import dataclass, replace

from rules.dice import Dice
from rules.hardware import catalogue
from rules.hardware.catalogue.services import DAY_RATES
from rules.hardware.items import Item
from rules.hardware.sheet import Sheet, roll_up
from rules.names import own
from rules.text import N_, Term, labelled


@dataclass(frozen=True)
class Role:
    day_rate: int
    gear: tuple[Item, ...]


def _gear(name: str, brackets: str = "") -> Item:
    own(name)
    return catalogue.read_item(f"{name} ({brackets})" if brackets else name)


_GEAR = {
    "Local Guide": (
        _gear(N_("Knife"), "d6"),
        _gear(N_("Marked-up street map")),
        _gear(N_("Burner phone")),
    ),
    "Bodyguard": (
        _gear(N_("Pistol"), "d6"),
        _gear(N_("Armored jacket"), "1 Armor"),
        _gear(N_("Medkit")),
    ),
    "Driver": (_gear(N_("Pistol"), "d6"), _gear(N_("Tool roll")), _gear(N_("Spare plates"))),
    "Lockpick": (_gear(N_("Lockpicks")), _gear(N_("Keycard cloner")), _gear(N_("Crowbar"), "d6")),
    "Techie": (_gear(N_("Repair kit")), _gear(N_("Scout drone")), _gear(N_("Cutting torch"), "d6")),
    "Mercenary": (
        _gear(N_("Rifle"), "d8, bulky"),
        _gear(N_("Plate vest"), "2 Armor"),
        _gear(N_("Medkit")),
    ),
    "Hacker": (_gear(N_("Cyberdeck")), _gear(N_("Drugs")), _gear(N_("Blackout"), "d6, hack")),
}
ROLES = {role: Role(rate, _GEAR[role]) for role, rate in DAY_RATES.items()}

# Each is rolled on a d10.
HANDLES = (
    N_("Ash"),
    N_("Brick"),
    N_("Cipher"),
    N_("Dime"),
    N_("Echo"),
    N_("Flint"),
    N_("Gauge"),
    N_("Hex"),
    N_("Ivy"),
    N_("Jolt"),
)
_TRAITS = {
    N_("Look"): (
        N_("a good suit, slept in"),
        N_("old burn scars to the elbow"),
        N_("one cheap, whirring eye"),
        N_("a corporate tattoo, half removed"),
        N_("a raincoat in all weathers"),
        N_("teeth of mismatched chrome"),
        N_("far too young for this"),
        N_("hair that changes colour by the hour"),
        N_("built like a vending machine"),
        N_("a face that nobody remembers"),
    ),
    N_("Manner"): (
        N_("whispers, even outdoors"),
        N_("quotes a price for every favour"),
        N_("always eating"),
        N_("counts the exits aloud"),
        N_("cheerful in the worst moments"),
        N_("answers with questions"),
        N_("calls everyone boss"),
        N_("hums advertising jingles"),
        N_("never sits down"),
        N_("apologises to machines"),
    ),
    N_("Wants"): (
        N_("a ticket out of the city"),
        N_("a sibling's debt cleared"),
        N_("their old job back"),
        N_("a name that people know"),
        N_("one honest friend"),
        N_("a better body"),
        N_("a former employer ruined"),
        N_("a room with a real window"),
        N_("to find a missing partner"),
        N_("to feel anything at all"),
    ),
    N_("Catch"): (
        N_("owes a gang, and is late"),
        N_("talks to the NetCops"),
        N_("freezes at the sight of blood"),
        N_("pockets small things"),
        N_("lied about their experience"),
        N_("will not harm a drone"),
        N_("has an implant that is failing"),
        N_("is working another job tonight"),
        N_("cannot refuse a bet"),
        N_("knows the target personally"),
    ),
}
TRAITS = [
    [own(labelled(Term(name), Term(trait))) for trait in table] for name, table in _TRAITS.items()
]


def hire(role: str, dice: Dice) -> Sheet:
    sheet = roll_up(dice).sheet
    traits = tuple(table[dice.roll(len(table)) - 1] for table in TRAITS)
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
