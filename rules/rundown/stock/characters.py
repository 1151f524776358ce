"""Six ready-made characters."""

from rules.rundown.dice import Skill
from rules.rundown.stock.gear import attacks
from rules.stock import ReadyMade
from rules.text import say

READY_MADE = (
    ReadyMade(
        "Marit Osei",
        say("Detective"),
        Skill.OBSERVATION.text,
        say("Nineteen years on the night shift, and one case that never closed."),
        "STR C, AGI B, INT A, EMP C, Observation A, Firearms B, Insight C, Connections C, "
        f"Mobility C, Armor D, Promotion 2, Chinyen 1, {attacks('Blaster')}, "
        "Gear: Badge, Evidence kit, Hip flask; Specialties: Scientist",
    ),
    ReadyMade(
        "Calder Nwosu",
        say("Replicant enforcer"),
        Skill.HAND_TO_HAND.text,
        say("Issued to the department a year ago, with a childhood that feels real."),
        "replicant, STR A, AGI B, INT C, EMP C, Hand-to-Hand A, Force B, Stamina B, Firearms C, "
        f"Mobility C, Armor C, Humanity 1, {attacks('Blaster', 'Baton')}, "
        "Gear: Badge, Handcuffs, Old photograph; Specialties: Martial Arts",
    ),
    ReadyMade(
        "Yelena Paquette",
        say("Interviewer"),
        Skill.INSIGHT.text,
        say("Has run two thousand empathy tests, and will not sit for one."),
        "STR C, AGI C, INT B, EMP A, Insight A, Manipulation B, Observation C, Firearms C, "
        f"Medical Aid C, Armor D, Promotion 1, Humanity 1, Chinyen 1, {attacks('Blaster')}, "
        "Gear: Badge, Field recorder, Umbrella; Specialties: Interrogator",
    ),
    ReadyMade(
        "Tomo Ibarrola",
        say("Spinner pilot"),
        Skill.DRIVING.text,
        say("Flew ambulances over the flood districts, and still takes those shortcuts."),
        "STR C, AGI A, INT B, EMP C, Maneuverability B, Driving A, Mobility B, Firearms C, "
        f"Medical Aid B, Tech C, Armor D, Chinyen 2, {attacks('Blaster')}, "
        "Gear: Badge, Spinner keys, Medkit; Specialties: Flyer",
    ),
    ReadyMade(
        "Sable Achterberg",
        say("Replicant sharpshooter"),
        Skill.FIREARMS.text,
        say("Built for a war off-world that ended before the ship left."),
        "replicant, STR B, AGI A, INT B, EMP D, Firearms A, Stealth B, Mobility B, Observation C, "
        f"Armor D, Promotion 1, {attacks('Blaster', 'Knife')}, "
        "Gear: Badge, Binoculars, Flashlight; Specialties: Sharpshooter",
    ),
    ReadyMade(
        "Jun Delacroy",
        say("Fixer"),
        Skill.CONNECTIONS.text,
        say("Worked under cover in the markets for so long that both sides send gifts."),
        "STR C, AGI B, INT C, EMP A, Connections A, Manipulation B, Stealth C, Firearms C, Tech C, "
        f"Armor D, Chinyen 3, {attacks('Blaster', 'Knife')}, "
        "Gear: Badge, Burner phone, Lockpicks; Specialties: Insider",
    ),
)
