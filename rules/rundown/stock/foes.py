"""Eight foes, the weakest first, and three encounters."""

from rules.rundown.stock.gear import attacks
from rules.stock import DEADLY, EASY, HARD, Foe, Forecast, StockEncounter
from rules.text import N_, say

FOES = {
    N_("Market Thief"): Foe(
        f"STR D, AGI B, INT C, EMP D, Mobility B, Stealth C, {attacks('Knife')}, Gear: Umbrella",
        say("Quick, frightened, and better at running than at fighting."),
        4,
        Forecast(3, 1, 0),
    ),
    N_("Club Bouncer"): Foe(
        f"STR A, AGI C, INT D, EMP D, Hand-to-Hand B, Force B, {attacks('Baton')}, Gear: Hip flask",
        say("Has heard what a badge says before, and is not moved."),
        3,
        Forecast(3, 20, 0),
    ),
    N_("Gang Gunman"): Foe(
        "STR C, AGI C, INT D, EMP D, Firearms C, Hand-to-Hand C, "
        f"{attacks('Holdout pistol', 'Knife')}, Gear: Burner phone",
        say("Shoots first, and not very well."),
        4,
        Forecast(3, 2, 0),
    ),
    N_("Crooked Officer"): Foe(
        "STR C, AGI C, INT C, EMP C, Firearms C, Hand-to-Hand C, Connections B, Armor D, "
        f"{attacks('Blaster', 'Baton')}, Gear: Badge, Handcuffs",
        say("Trained where you were, and paid better since."),
        3,
        Forecast(3, 8, 0),
    ),
    N_("Fugitive Labourer"): Foe(
        "replicant, STR A, AGI C, INT C, EMP C, Hand-to-Hand B, Force A, Stamina B, Mobility C, "
        f"{attacks('Baton')}, Gear: Old photograph",
        say("Was built to shift ore, and only wants to be left alone."),
        2,
        Forecast(2, 9, 0),
    ),
    N_("Corporate Security"): Foe(
        "STR B, AGI C, INT C, EMP D, Firearms B, Hand-to-Hand C, Observation C, Armor C, "
        f"{attacks('Blaster')}, Gear: Flashlight",
        say("Has jurisdiction over this floor, and means to keep it."),
        3,
        Forecast(4, 39, 3),
    ),
    N_("Contract Killer"): Foe(
        "STR C, AGI A, INT B, EMP D, Firearms A, Stealth B, Mobility B, Hand-to-Hand C, Armor D, "
        f"{attacks('Rifle', 'Knife')}, Gear: Forged ID, Binoculars",
        say("Picked this roof yesterday."),
        2,
        Forecast(2, 32, 1),
    ),
    N_("Combat Replicant"): Foe(
        "replicant, STR A, AGI A, INT B, EMP C, Firearms B, Hand-to-Hand A, Mobility A, "
        f"Stamina A, Armor C, {attacks('Shotgun', 'Knife')}, Gear: Forged ID",
        say("Back from the colonies, with little time left and nothing to lose."),
        2,
        Forecast(4, 69, 15),
    ),
}

ENCOUNTERS = {
    N_("Trouble at the noodle bar"): StockEncounter(
        EASY,
        say("The witness has friends, and they have finished eating."),
        {"Gang Gunman": 2, "Club Bouncer": 1},
        Forecast(2, 4, 0),
    ),
    N_("Inside job"): StockEncounter(
        HARD,
        say("The officers who meet you at the warehouse did not come to help."),
        {"Crooked Officer": 2, "Corporate Security": 1, "Gang Gunman": 1},
        Forecast(4, 31, 1),
    ),
    N_("Last stand on the roof"): StockEncounter(
        DEADLY,
        say("The fugitives have stopped running."),
        {"Combat Replicant": 1, "Fugitive Labourer": 2},
        Forecast(4, 71, 17),
    ),
}
