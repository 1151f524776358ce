"""Transport, housing, food, care, surgery and hired help."""

from rules.hardware.attributes import Attribute
from rules.hardware.catalogue.ware import Ware, book_ware, service
from rules.hardware.items import Item
from rules.hardware.profile import Profile
from rules.names import own
from rules.text import N_


def _vehicle(name: str, price: int, notes: str) -> Ware:
    """Returns a vehicle's entry. Its Armor and slots are not its owner's, so are only notes."""
    return book_ware(Item(name, slots=0, profile=Profile(form="vehicle", notes=own(notes))), price)


TRANSPORT = (
    service(N_("Metro ticket"), 20),
    service(N_("Taxi service"), 100),
    _vehicle(N_("Motorcycle"), 3_000, N_("2 slots")),
    _vehicle(N_("Car"), 8_000, N_("6 slots")),
    _vehicle(N_("Van"), 15_000, N_("10 slots")),
    _vehicle(N_("Armored Car"), 25_000, N_("2 Armor, 6 slots")),
    _vehicle(N_("Armored Van"), 40_000, N_("2 Armor, 10 slots")),
    service(N_("Aerial Taxi service"), 500),
    _vehicle(N_("Helicopter"), 100_000, N_("1 Armor, 6 slots")),
    _vehicle(N_("Attack Helicopter"), 250_000, N_("3 Armor, 6 slots, mounted HMG")),
    _vehicle(N_("Fishing Boat"), 3_000, N_("4 slots")),
    _vehicle(N_("Canal Boat"), 6_000, N_("8 slots")),
    _vehicle(N_("Speed Boat"), 10_000, N_("2 slots")),
)

HOUSING = (
    service(N_("Coffin Hotel"), 25, N_("One night.")),
    service(N_("Luxury Hotel"), 500, N_("One night.")),
    service(N_("Slums Megablock Apartment"), 1_000, N_("One month.")),
    service(N_("Gentrified Megablock Apartment"), 3_000, N_("One month.")),
    service(N_("Corporate Zone Apartment"), 6_000, N_("One month.")),
    service(N_("Luxury Apartment"), 15_000, N_("One month.")),
)

FOOD = (
    service(N_("Kibble"), 2),
    service(N_("Streetfood"), 10),
    service(N_("Diner meal"), 50),
    service(N_("Restaurant meal"), 200),
)

_STAY = N_("One night. The Admin says how many it takes, and /hardware rest does the healing.")
CLINIC = (
    service(N_("Medical Treatment at Hospital"), 500, _STAY),
    service(N_("Therapy in Rehab Unit"), 250, _STAY),
    service(
        N_("Muscular Recomposition"),
        15_000,
        N_("3d6 replaces BOD, high or low."),
        surgery=Attribute.BOD,
    ),
    service(
        N_("Tendon Recalibration"),
        12_000,
        N_("3d6 replaces AGL, high or low."),
        surgery=Attribute.AGL,
    ),
    service(
        N_("Cerebral Overhaul"), 18_000, N_("3d6 replaces CTR, high or low."), surgery=Attribute.CTR
    ),
)

DAY_RATES = {
    N_("Local Guide"): 500,
    N_("Bodyguard"): 500,
    N_("Driver"): 700,
    N_("Lockpick"): 700,
    N_("Techie"): 1_000,
    N_("Mercenary"): 1_500,
    N_("Hacker"): 3_000,
}
_HIRE = N_("One day, before any danger money. The Admin rolls them up with /hardware contractor.")
CONTRACTORS = tuple(service(role, rate, _HIRE) for role, rate in DAY_RATES.items())
