"""Hardware in /help, /rules and the demo."""

from bot.registry import Cue, Guide, Topic
from rules.hardware.contractors import ROLES
from rules.hardware.encounters import REACTIONS
from rules.hardware.harm import severity
from rules.hardware.stats import EXAMPLE

_SEVERITIES = ", ".join(f"{low}–{low + 1} {severity(low)}" for low in range(1, 11, 2))
_RATES = ", ".join(f"{name} {role.day_rate:,}" for name, role in ROLES.items())
_REACTIONS = ", ".join(f"{name} up to {highest}" for name, highest in REACTIONS.items())

TOPICS = (
    Topic(
        "Attributes and Stamina",
        "Agility (AGL) is speed and poise, Body (BOD) is strength, and Control (CTR) is nerve, "
        "charm and working with machines. Each is 3d6, and any two can be swapped. Stamina (ST) "
        "is 1d6, and soaks harm first.",
    ),
    Topic(
        "Saves",
        "A d20 at or under the Attribute passes. A 1 always does, and a 20 never. Easy keeps the "
        "better of two rolls, and Hard the worse. When two act against or with each other, the "
        "one most at risk saves.",
        "Saves use current scores. Easy and Hard cancel, so give neither. The bot suggests the "
        "lower score as most at risk, and only the Admin can pick the other.",
    ),
    Topic(
        "Time, tools and training",
        "With all three a task just succeeds. With two it takes a save. With fewer it is usually "
        "impossible.",
    ),
    Topic(
        "Damage and Wounds",
        "Attacks always hit, and of d8+d8 only the higher die counts. Armor (3 at most for a PC) "
        "and Cover (1 or 2) come off, then ST, then BOD. Losing BOD means a save on what is left. "
        "Failure is Critical Damage: a Wound in a slot, or death for an NPC. By the hit after "
        f"protection, it is {_SEVERITIES}, or else {severity(11)}.",
        "Exactly 0 ST does nothing to a PC. A Wound's effects are the Admin's to narrate.",
    ),
    Topic(
        "Stress and Strain",
        "Stress works like damage, through Damping (3 at most), ST and CTR. Failing the save is "
        "Critical Stress, with Strain in a slot. An NPC checks morale instead.",
    ),
    Topic(
        "Attribute loss",
        "Harm outside a fight comes straight off an Attribute. At 0, BOD is death, AGL is "
        "paralysis, and CTR is a breakdown.",
        "An Attribute at 0 skips the save.",
    ),
    Topic(
        "Healing and recovery",
        "A few minutes bring back ST, and a week with expert care brings back Attributes. A "
        "hospital is quicker, and costs. A medkit stabilizes Critical Damage, and drugs Critical "
        "Stress.",
        "Each rest includes the shorter ones. A week or a hospital also clears Wounds and Strain. "
        "Stabilizing heals nothing, frees no slot, and does not remove the medkit from a sheet.",
    ),
    Topic(
        "Deprivation and Fatigue",
        "Without food, sleep or the like, a PC is Deprived and recovers nothing. Past one day, "
        "each day adds a Fatigue, which fills a slot until a safe night's rest.",
        "Mark it on the day that the lack begins. Each day that the Admin advances then adds one.",
    ),
    Topic(
        "Slots",
        "There are ten. A petty item takes none, and a bulky one two. If Fatigue finds none free, "
        "an item is dropped.",
        "The player picks the item, for Wounds and Strain too. With nothing left to drop, the "
        "rest is kept as overflow, and the Admin is told.",
    ),
    Topic("Reactions", f"When an NPC's attitude is open, roll 2d6: {_REACTIONS}."),
    Topic(
        "Morale",
        "Enemies make a CTR save or flee: once when the first falls, and once at half strength. A "
        "leader's CTR can stand in. A lone foe saves at 0 ST. PCs never do.",
        "Each trigger fires once, and both at once make one save. Half means that casualties "
        "are at least half the starting size.",
    ),
    Topic(
        "Contractors",
        f"Hired help has rolled scores, fitting gear and traits. In Creds a day: {_RATES}.",
        "The gear and trait tables are the bot's own. One given to a player counts as a PC.",
    ),
    Topic(
        "Die of Fate", "To leave something to luck, roll a d6. On 4 or more it goes the PCs' way."
    ),
    Topic(
        "Cyberware",
        "An implant takes no slot, and lowers maximum CTR by 1. Using its Trigger costs its die "
        "in Stress.",
        "The cost can be set when installing. Removal restores the maximum only.",
    ),
    Topic(
        "Hacks",
        "A Module holds one hack and fills a slot. It is stolen or bought, being hard to copy or "
        "make, and running it takes a Cyberdeck and ten seconds. One roll of its die "
        "stresses user and target, and it works if the target loses ST or CTR, or has neither. "
        "NetCops notice. A Deprived or hard-pressed user may have to save on CTR, or risk Strain, "
        "the Module, injury or death.",
        "A Cyberdeck is any item or implant with that word in its name. Damping applies. The hack "
        "fires whatever the saves say, and the Admin picks any consequence.",
    ),
    Topic(
        "Prototypes",
        "Unique gear with few uses and a Recharge condition, which its makers will want back.",
        "The bot counts the uses. The table decides when the condition is met.",
    ),
)

GUIDE = Guide(
    "Hardware",
    "d20 saves, cyberware and hacks",
    (
        ("/save attribute:agl score:11", "a first roll, with no sheet"),
        (
            "/character create game:hardware name:Nix",
            "rolls a character; saves are buttons on the sheet",
        ),
        ("/hardware damage amount:d8", "harm, all the way to the critical save"),
        ("/hardware item add name:Blackout die:d6", "a Module, for /hardware hack"),
    ),
    TOPICS,
    (
        Cue("first", "character create", {"game": "hardware", "name": "Nix", "stats": EXAMPLE}),
        Cue("first", "hardware item add", {"name": "Cyberdeck"}),
        Cue("first", "hardware item add", {"name": "Blackout", "die": "d6"}),
    ),
    "Player 1 has Nix. Try `/save`, `/hardware hack`, and `/character show` with the name `Nix`.",
    rank=3,
)
