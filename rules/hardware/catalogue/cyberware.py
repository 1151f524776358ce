"""Implants, Modules, and the two Prototypes."""

from dataclasses import replace

from rules.hardware.catalogue.ware import ware, ware_of
from rules.hardware.items import Item
from rules.hardware.profile import Effect, Profile

CYBERWARE = (
    ware(
        "Kinetic Barrier (Trigger d6)",
        10_000,
        "2 Armor against ranged attacks, which cannot be shredded. Trigger: 3, until their next "
        "turn.",
        Effect.BARRIER,
    ),
    ware("Subdermal Armor (+1 Armor, repairable, cyberware)", 10_000, "Implanted plates."),
    ware(
        "Neural Implant (+1 Damping, cyberware)", 8_000, "Works as a Cyberdeck.", Effect.CYBERDECK
    ),
    ware("Self ICE (+1 Damping, cyberware)", 5_000, "A personal firewall."),
    ware(
        "Projectile Launch System (d8, blast, destructive, reload, concealed, cyberware)",
        2_500,
        "Fires grenades from the forearm.",
    ),
    ware("Molly Razors (d4+d4, piercing, concealed, cyberware)", 1_500, "Retractable claws."),
    ware("Arm Blades (d8+d8, concealed, cyberware)", 4_000, "A sword folds out of each arm."),
    ware(
        "Anchor Arms (d6 unarmed, cyberware)",
        8_000,
        "BOD saves that come down to sheer strength are Easy.",
    ),
    ware("Monowire (d6, piercing, concealed, cyberware)", 12_500, "A cutting thread in the hand."),
    ware(
        "Reinforced Tendons (Trigger d4)",
        2_000,
        "A fall does no damage if they land upright. Trigger: a huge leap.",
    ),
    ware(
        "Adrenal Booster (cyberware)",
        3_500,
        "Whenever damage reaches BOD, d6 ST comes back.",
        Effect.ADRENAL,
    ),
    ware(
        "Cybereyes (Trigger d4)",
        1_000,
        "They zoom and record. Trigger: the next attack has an Edge.",
        Effect.TARGET_LOCK,
    ),
    ware(
        "Pain Editor (Trigger d4)",
        2_500,
        "Trigger: Wounds and Strain have no effect for a minute, which is 6 rounds.",
        Effect.PAIN_EDITOR,
    ),
    ware(
        "Subpocket (concealed, cyberware)",
        500,
        "Hides one item that is not bulky inside the body. The item keeps its slot.",
    ),
    replace(
        ware("Omnihand (cyberware)", 500, "A hand that is a tool. Buy x2 or x3 for more tools."),
        grades=3,
    ),
    ware(
        "Active Camo (Trigger d4)",
        8_500,
        "Unseen while still, until they attack or are damaged. Trigger: on the move too.",
        Effect.CAMO,
    ),
    ware(
        "Mind-Holo Projectors (Trigger d4)",
        1_200,
        "Trigger: a lifelike image of whatever they picture, within 10 m.",
    ),
    ware(
        "Redline (Trigger d6)",
        18_000,
        "Trigger: a frenzy. Attacks on them are Impaired, and so are their own ranged attacks.",
        Effect.REDLINE,
    ),
    ware(
        "Speedware (Trigger d8)",
        20_000,
        "Passes the first-round save. Trigger: one more action.",
        Effect.SPEEDWARE,
    ),
    ware(
        "Chronoware (Trigger d6)",
        14_000,
        "AGL saves to escape harm are Easy. Trigger: a blast does them no damage.",
        Effect.CHRONOWARE,
    ),
    ware(
        "Full Body Conversion (3 Armor, repairable, cyberware)",
        100_000,
        "A machine body. Maximum CTR is halved, and maximum BOD becomes 20.",
        Effect.CONVERSION,
    ),
    ware("Synthetic Skin (cyberware, cost 0)", 650, "Any shade or design. It costs no CTR."),
    ware("Glamour Hair (cyberware, cost 0)", 350, "It glows in any colour. It costs no CTR."),
)

MODULES = (
    ware("Ping (d4, hack)", 1_000, "Shows which devices the target is linked to."),
    ware("Optic Reset (d4, hack)", 2_000, "Blanks the target's cameras or HUD."),
    ware("Worm (d4, hack)", 1_500, "Carries hacks on to whatever is near or linked to the target."),
    ware(
        "System Shock (d6, hack)",
        5_000,
        "Makes a device restart. A machine takes it as damage.",
        Effect.SYSTEM_SHOCK,
    ),
    ware(
        "Overheat (d6, hack)",
        7_000,
        "Sets a device alight. The target takes damage, not Stress.",
        Effect.OVERHEAT,
    ),
)

PROTOTYPES = (
    ware_of(
        Item("Flatline Engram", "prototype", profile=Profile(effect=Effect.ENGRAM)),
        None,
        "A dead hacker's mind, run on a Cyberdeck. A hack rolls twice: the lower die is the "
        "user's, and the higher the target's.",
    ),
    ware(
        'Experimental "Martinez" Speedware (Trigger d8)',
        None,
        "Army hardware, bolted on down the spine and hard to hide. It is Speedware with a second "
        "Trigger (d10), which dodges one attack outright and moves them up to 40 ft.",
        Effect.MARTINEZ,
    ),
)
