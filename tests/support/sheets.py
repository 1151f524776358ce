JIN = (
    "BOD 3, DEX 3, REF 3, INT 3, PER 4, PRE 2, Computing 3, Space Operations 7 (Docking), "
    "Infiltration 5 (Stealth), Armour torso 2"
)
OKORO = "BOD 2, DEX 2, REF 2, INT 3, PER 2, PRE 2, Medicine 9, Cooperation 8, Survival 10"
GUARD = "BOD 4, DEX 4, REF 5, INT 2, PER 2, PRE 2, Infiltration 6, Armour torso 1"

# The buttons of the start card.
CHOICES = ["LaneRunner: a fight", "Blade Runner: a chase", "Hardware: a job"]
