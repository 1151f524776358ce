"""Implants, Modules, and the two Prototypes."""

from dataclasses import replace

from rules.hardware.catalogue.ware import book_ware, ware
from rules.hardware.items import Item
from rules.hardware.profile import Effect, Profile
from rules.names import own
from rules.text import N_, plural


def count_tools(n: int) -> str:
    """Returns the note of an Omnihand with that many tools."""
    return own(plural(n, "{n} tool", "{n} tools"))


_TOOLS = [count_tools(n) for n in (1, 2, 3)]

CYBERWARE = (
    ware(
        N_("Kinetic Barrier"),
        "Trigger d6",
        10_000,
        N_(
            "2 Armor against ranged attacks, which cannot be shredded. Trigger: 3, until their "
            "next turn."
        ),
        Effect.BARRIER,
    ),
    ware(
        N_("Subdermal Armor"),
        "+1 Armor, cyberware",
        10_000,
        N_("Implanted plates."),
        notes=N_("repairable"),
    ),
    ware(
        N_("Neural Implant"),
        "+1 Damping, cyberware",
        8_000,
        N_("Works as a Cyberdeck."),
        Effect.CYBERDECK,
    ),
    ware(N_("Self ICE"), "+1 Damping, cyberware", 5_000, N_("A personal firewall.")),
    ware(
        N_("Projectile Launch System"),
        "d8, blast, destructive, reload, concealed, cyberware",
        2_500,
        N_("Fires grenades from the forearm."),
    ),
    ware(
        N_("Molly Razors"), "d4+d4, piercing, concealed, cyberware", 1_500, N_("Retractable claws.")
    ),
    ware(
        N_("Arm Blades"), "d8+d8, concealed, cyberware", 4_000, N_("A sword folds out of each arm.")
    ),
    ware(
        N_("Anchor Arms"),
        "d6 unarmed, cyberware",
        8_000,
        N_("BOD saves that come down to sheer strength are Easy."),
    ),
    ware(
        N_("Monowire"),
        "d6, piercing, concealed, cyberware",
        12_500,
        N_("A cutting thread in the hand."),
    ),
    ware(
        N_("Reinforced Tendons"),
        "Trigger d4",
        2_000,
        N_("A fall does no damage if they land upright. Trigger: a huge leap."),
    ),
    ware(
        N_("Adrenal Booster"),
        "cyberware",
        3_500,
        N_("Whenever damage reaches BOD, d6 ST comes back."),
        Effect.ADRENAL,
    ),
    ware(
        N_("Cybereyes"),
        "Trigger d4",
        1_000,
        N_("They zoom and record. Trigger: the next attack has an Edge."),
        Effect.TARGET_LOCK,
    ),
    ware(
        N_("Pain Editor"),
        "Trigger d4",
        2_500,
        N_("Trigger: Wounds and Strain have no effect for a minute, which is 6 rounds."),
        Effect.PAIN_EDITOR,
    ),
    ware(
        N_("Subpocket"),
        "concealed, cyberware",
        500,
        N_("Hides one item that is not bulky inside the body. The item keeps its slot."),
    ),
    replace(
        ware(
            N_("Omnihand"),
            "cyberware",
            500,
            N_("A hand that is a tool. Buy x2 or x3 for more tools."),
        ),
        grades=len(_TOOLS),
    ),
    ware(
        N_("Active Camo"),
        "Trigger d4",
        8_500,
        N_("Unseen while still, until they attack or are damaged. Trigger: on the move too."),
        Effect.CAMO,
    ),
    ware(
        N_("Mind-Holo Projectors"),
        "Trigger d4",
        1_200,
        N_("Trigger: a lifelike image of whatever they picture, within 10 m."),
    ),
    ware(
        N_("Redline"),
        "Trigger d6",
        18_000,
        N_("Trigger: a frenzy. Attacks on them are Impaired, and so are their own ranged attacks."),
        Effect.REDLINE,
    ),
    ware(
        N_("Speedware"),
        "Trigger d8",
        20_000,
        N_("Passes the first-round save. Trigger: one more action."),
        Effect.SPEEDWARE,
    ),
    ware(
        N_("Chronoware"),
        "Trigger d6",
        14_000,
        N_("AGL saves to escape harm are Easy. Trigger: a blast does them no damage."),
        Effect.CHRONOWARE,
    ),
    ware(
        N_("Full Body Conversion"),
        "3 Armor, cyberware",
        100_000,
        N_("A machine body. Maximum CTR is halved, and maximum BOD becomes 20."),
        Effect.CONVERSION,
        notes=N_("repairable"),
    ),
    ware(
        N_("Synthetic Skin"), "cyberware, cost 0", 650, N_("Any shade or design. It costs no CTR.")
    ),
    ware(
        N_("Glamour Hair"), "cyberware, cost 0", 350, N_("It glows in any colour. It costs no CTR.")
    ),
)

MODULES = (
    ware(N_("Ping"), "d4, hack", 1_000, N_("Shows which devices the target is linked to.")),
    ware(N_("Optic Reset"), "d4, hack", 2_000, N_("Blanks the target's cameras or HUD.")),
    ware(
        N_("Worm"),
        "d4, hack",
        1_500,
        N_("Carries hacks on to whatever is near or linked to the target."),
    ),
    ware(
        N_("System Shock"),
        "d6, hack",
        5_000,
        N_("Makes a device restart. A machine takes it as damage."),
        Effect.SYSTEM_SHOCK,
    ),
    ware(
        N_("Overheat"),
        "d6, hack",
        7_000,
        N_("Sets a device alight. The target takes damage, not Stress."),
        Effect.OVERHEAT,
    ),
)

MARTINEZ = N_('Experimental "Martinez" Speedware')
PROTOTYPES = (
    book_ware(
        Item(N_("Flatline Engram"), "prototype", profile=Profile(effect=Effect.ENGRAM)),
        None,
        N_(
            "A dead hacker's mind, run on a Cyberdeck. A hack rolls twice: the lower die is the "
            "user's, and the higher the target's."
        ),
    ),
    ware(
        MARTINEZ,
        "Trigger d8",
        None,
        N_(
            "Army hardware, bolted on down the spine and hard to hide. It is Speedware with a "
            "second Trigger (d10), which dodges one attack outright and moves them up to 40 ft."
        ),
        Effect.MARTINEZ,
    ),
)
