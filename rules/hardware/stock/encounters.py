"""Three encounters from the threat index."""

from rules.stock import DEADLY, EASY, HARD, Forecast, StockEncounter
from rules.text import N_, say

ENCOUNTERS = {
    N_("Alley toll"): StockEncounter(
        EASY,
        say("Four locals want whatever is in the bag."),
        {"Street Ganger": 4},
        Forecast(2, 3, 0),
    ),
    N_("Recovery team"): StockEncounter(
        HARD,
        say("The company would like its property back."),
        {"Corpo Operator": 2, "Netrunner": 1},
        Forecast(4, 23, 0),
    ),
    N_("Lockdown"): StockEncounter(
        DEADLY,
        say("The shutters drop, and the building's security wakes up."),
        {"Corpo Operator": 2, "Metalhead Hound": 1, "Aero-Drone": 1},
        Forecast(6, 62, 18),
    ),
}
