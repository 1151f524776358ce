"""Transport, housing, food, care, surgery and hired help."""

from rules.hardware.attributes import Attribute
from rules.hardware.catalogue.ware import Ware, ware_of
from rules.hardware.items import Item
from rules.hardware.profile import Profile


def _vehicle(name: str, price: int, notes: str) -> Ware:
    """Returns a vehicle's entry. Its Armor and slots are not its owner's, so are only notes."""
    return ware_of(Item(name, slots=0, profile=Profile(form="vehicle", notes=notes)), price)


TRANSPORT = (
    Ware("Metro ticket", 20),
    Ware("Taxi service", 100),
    _vehicle("Motorcycle", 3_000, "2 slots"),
    _vehicle("Car", 8_000, "6 slots"),
    _vehicle("Van", 15_000, "10 slots"),
    _vehicle("Armored Car", 25_000, "2 Armor, 6 slots"),
    _vehicle("Armored Van", 40_000, "2 Armor, 10 slots"),
    Ware("Aerial Taxi service", 500),
    _vehicle("Helicopter", 100_000, "1 Armor, 6 slots"),
    _vehicle("Attack Helicopter", 250_000, "3 Armor, 6 slots, mounted HMG"),
    _vehicle("Fishing Boat", 3_000, "4 slots"),
    _vehicle("Canal Boat", 6_000, "8 slots"),
    _vehicle("Speed Boat", 10_000, "2 slots"),
)

HOUSING = (
    Ware("Coffin Hotel", 25, "One night."),
    Ware("Luxury Hotel", 500, "One night."),
    Ware("Slums Megablock Apartment", 1_000, "One month."),
    Ware("Gentrified Megablock Apartment", 3_000, "One month."),
    Ware("Corporate Zone Apartment", 6_000, "One month."),
    Ware("Luxury Apartment", 15_000, "One month."),
)

FOOD = (
    Ware("Kibble", 2),
    Ware("Streetfood", 10),
    Ware("Diner meal", 50),
    Ware("Restaurant meal", 200),
)

_STAY = "One night. The Admin says how many it takes, and /hardware rest does the healing."
CLINIC = (
    Ware("Medical Treatment at Hospital", 500, _STAY),
    Ware("Therapy in Rehab Unit", 250, _STAY),
    Ware("Muscular Recomposition", 15_000, "3d6 replaces BOD, high or low.", surgery=Attribute.BOD),
    Ware("Tendon Recalibration", 12_000, "3d6 replaces AGL, high or low.", surgery=Attribute.AGL),
    Ware("Cerebral Overhaul", 18_000, "3d6 replaces CTR, high or low.", surgery=Attribute.CTR),
)

DAY_RATES = {
    "Local Guide": 500,
    "Bodyguard": 500,
    "Driver": 700,
    "Lockpick": 700,
    "Techie": 1_000,
    "Mercenary": 1_500,
    "Hacker": 3_000,
}
_HIRE = "One day, before any danger money. The Admin rolls them up with /hardware contractor."
CONTRACTORS = tuple(Ware(role, rate, _HIRE) for role, rate in DAY_RATES.items())
