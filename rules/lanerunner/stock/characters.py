"""Six ready-made characters."""

from rules.lanerunner.stock.gear import attacks
from rules.lanerunner.terms import Aptitude
from rules.stock import ReadyMade
from rules.text import say

READY_MADE = (
    ReadyMade(
        "Dessa Okwara",
        say("Marine"),
        Aptitude.BALLISTICS.text,
        say("Left the fleet after refusing an order, and kept the armour."),
        "BOD 4, DEX 3, REF 4, INT 2, PER 3, PRE 2, Ballistics 8 (Rifles), Physical Mastery 6, "
        "Military Doctrine 6 (Boarding), Survival 4, Medicine 3, Armour 2, "
        f"{attacks('Carbine', 'Knife')}, Gear: Mag boots, Restraints, Rations",
    ),
    ReadyMade(
        "Ilo Brankovic",
        say("Pilot"),
        Aptitude.PILOTING.text,
        say("Owes three ports money, and can outrun all of their collectors."),
        "BOD 2, DEX 4, REF 4, INT 3, PER 3, PRE 2, Piloting 8 (Freighters), "
        "Space Operations 6 (Docking), Ballistics 6, Physical Mastery 4, Engineering 3, Armour 1, "
        f"{attacks('Pistol')}, Gear: Vacuum suit, Hand terminal, Flare",
    ),
    ReadyMade(
        "Wenna Tarrasch",
        say("Ship's doctor"),
        Aptitude.MEDICINE.text,
        say("Ran a clinic on a mining moon until the company closed both."),
        "BOD 2, DEX 4, REF 3, INT 4, PER 3, PRE 2, Medicine 8 (First Aid, Surgery), "
        "Bioengineering 6, Cooperation 5, Ballistics 5, Physical Mastery 4, Armour 1, "
        f"{attacks('Pistol', 'Stunner')}, Gear: Medkit x2, Scanner, Sample case",
    ),
    ReadyMade(
        "Baxi Underhay",
        say("Engineer"),
        Aptitude.ENGINEERING.text,
        say("Grew up in a scrapyard in orbit, and trusts nothing that is new."),
        "BOD 4, DEX 3, REF 2, INT 4, PER 3, PRE 2, Engineering 8 (Field Repair), "
        "Space Operations 6 (Spacewalks), Physical Mastery 6, Computing 4, Sciences 3, Armour 1, "
        f"{attacks('Plasma cutter', 'Pry bar')}, Gear: Toolkit, Hull patch x2",
    ),
    ReadyMade(
        "Suvi Anantharam",
        say("Infiltrator"),
        Aptitude.INFILTRATION.text,
        say("Tested station security for a living, then stopped handing in the reports."),
        "BOD 2, DEX 4, REF 3, INT 4, PER 4, PRE 1, Infiltration 8 (Stealth, Locks), "
        "Computing 7 (Intrusion), Ballistics 5, Physical Mastery 5, Reason 4, Armour 1, "
        f"{attacks('Pistol', 'Knife')}, Gear: Lock bypass, Hand terminal, Forged ID",
    ),
    ReadyMade(
        "Oduya Castellane",
        say("Captain"),
        Aptitude.COOPERATION.text,
        say("A former customs officer, who knows which forms nobody reads."),
        "BOD 3, DEX 2, REF 3, INT 3, PER 3, PRE 4, Cooperation 8 (Leadership), "
        "Institutions 6 (Customs), Manipulation 5, Ballistics 5, Physical Mastery 4, Culture 4, "
        f"Armour 1, {attacks('Scattergun')}, Gear: Hand terminal, Headlamp, Rations",
    ),
)
