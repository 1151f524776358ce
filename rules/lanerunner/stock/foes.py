"""Eight foes, the weakest first, and three encounters.

Only a third crossing puts anyone down, so most have less Vitality than the formula gives.
"""

from rules.lanerunner.stock.gear import attacks
from rules.names import all_own
from rules.stock import DEADLY, EASY, HARD, Foe, Forecast, StockEncounter
from rules.text import N_, say

all_own(N_("Arc prod"), N_("Rotary gun"), N_("Cargo claw"), N_("Cutting blade"))

FOES = {
    N_("Dock Tough"): Foe(
        f"BOD 3, Physical Mastery 4, Vitality 2, {attacks('Pry bar')}, Gear: Rations",
        say("Paid by the hour to stand in a doorway."),
        4,
        Forecast(3, 0, 0),
    ),
    N_("Sentry Drone"): Foe(
        "BOD 1, REF 3, PER 4, Ballistics 6, Physical Mastery 5, Vitality 1, Armour 1, "
        "Attack Arc prod (REF + Ballistics, damage 3, Stunned 1)",
        say("Hovers, warns once, and then shocks."),
        4,
        Forecast(2, 0, 0),
    ),
    N_("Port Guard"): Foe(
        "REF 3, PER 3, Ballistics 5, Physical Mastery 3, Vitality 2, Armour 1, "
        f"{attacks('Carbine')}, Gear: Restraints",
        say("Would rather write you a fine, but has the gun as well."),
        4,
        Forecast(3, 3, 0),
    ),
    N_("Lane Raider"): Foe(
        "BOD 3, DEX 3, REF 3, Ballistics 6, Physical Mastery 4, Vitality 2, Armour 1, "
        f"{attacks('Scattergun', 'Knife')}, Gear: Mag boots",
        say("Boards through the cargo lock, and wants to be gone in ten minutes."),
        4,
        Forecast(4, 18, 2),
    ),
    N_("Hired Marksman"): Foe(
        "DEX 3, REF 3, PER 4, Ballistics 8, Infiltration 6, Physical Mastery 4, Vitality 2, "
        f"{attacks('Long rifle')}, Gear: Scanner",
        say("Hits hard from a gantry, and folds once anyone gets close."),
        3,
        Forecast(2, 13, 1),
    ),
    N_("Rogue Loader"): Foe(
        "BOD 5, REF 1, INT 1, PRE 1, Physical Mastery 7, Vitality 4, Armour 2, "
        "Attack Cargo claw (BOD + Physical Mastery, damage 6 + margin)",
        say("A cargo frame that has been told that people are freight."),
        2,
        Forecast(3, 13, 1),
    ),
    N_("Company Trooper"): Foe(
        "BOD 3, DEX 3, REF 4, PER 3, Ballistics 7, Physical Mastery 4, Military Doctrine 6, "
        f"Vitality 2, Armour 2, {attacks('Carbine')}, Gear: Medkit",
        say("Drilled, armoured and well insured."),
        4,
        Forecast(4, 26, 4),
    ),
    N_("Raider Captain"): Foe(
        "BOD 4, DEX 3, REF 5, INT 3, PER 3, PRE 4, Ballistics 8, Physical Mastery 4, "
        "Cooperation 6, Vitality 4, Armour 2, "
        "Attack Rotary gun (REF + Ballistics, damage 7 + margin), "
        "Attack Cutting blade (BOD + Physical Mastery +3, damage 4, Bleeding 2), Gear: Forged ID",
        say("Leads from the front, in armour taken off the last marine to try."),
        2,
        Forecast(4, 44, 11),
    ),
}

ENCOUNTERS = {
    N_("Shakedown at the docks"): StockEncounter(
        EASY,
        say("Someone wants a berthing fee that is in no tariff."),
        {"Dock Tough": 3, "Port Guard": 1},
        Forecast(3, 0, 0),
    ),
    N_("Boarding party"): StockEncounter(
        HARD,
        say("The cargo lock opens from the outside."),
        {"Lane Raider": 3, "Hired Marksman": 1},
        Forecast(4, 25, 5),
    ),
    N_("The raiders' flagship"): StockEncounter(
        DEADLY,
        say("The bridge is one door away, and they know that you are coming."),
        {"Raider Captain": 1, "Lane Raider": 3},
        Forecast(5, 60, 23),
    ),
}
