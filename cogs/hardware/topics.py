"""Hardware in /rules: its rules and rulings."""

from bot.guides import Topic
from bot.scenes.topics import shared_topics, stock_topics
from cogs.hardware.look_up import LOOK_UP
from rules.hardware.contractors import ROLES
from rules.hardware.effects import EFFECTS
from rules.hardware.encounters import REACTIONS
from rules.hardware.items import Severity
from rules.hardware.stock.encounters import ENCOUNTERS
from rules.hardware.wounds import LOCATIONS, TABLES, Sort
from rules.text import Term, Text, join, labelled, say, sentences
from rules.vocabulary import synonyms

_SEVERITIES = join(", ", (join(" ", [f"{n}–{n + 1}", Severity.of(n)]) for n in range(1, 11, 2)))
_RATES = join(
    ", ", (say("{role} {n:,}", role=Term(name), n=role.day_rate) for name, role in ROLES.items())
)
_REACTIONS = join(
    ", ", (say("{reaction} up to {n}", reaction=Term(name), n=n) for name, n in REACTIONS.items())
)


def _describe_table(sort: Sort) -> Text:
    return sentences(*(labelled(severity, row.effect) for severity, row in TABLES[sort].items()))


_CORE = (
    Topic(
        say("Attributes and Stamina"),
        say(
            "Agility (AGL) is speed and poise, Body (BOD) is strength, and Control (CTR) is nerve, "
            "charm and working with machines. Each is 3d6, and any two can be swapped. Stamina "
            "(ST) is 1d6, and soaks harm first."
        ),
    ),
    Topic(
        say("Saves"),
        say(
            "A d20 at or under the Attribute passes. A 1 always does, and a 20 never. Easy keeps "
            "the better of two rolls, and Hard the worse. When two act against or with each other, "
            "the one most at risk saves."
        ),
        say(
            "Saves use current scores. Easy and Hard cancel, so give neither. The bot suggests the "
            "lower score as most at risk, and only the Admin can pick the other."
        ),
    ),
    Topic(
        say("Time, tools and training"),
        say(
            "With all three a task just succeeds. With two it takes a save. With fewer it is "
            "usually impossible."
        ),
    ),
    Topic(
        say("Damage and Wounds"),
        say(
            "Attacks always hit, and of d8+d8 only the higher die counts. Armor (3 at most for "
            "a PC) and Cover (1 or 2) come off, then ST, then BOD. Losing BOD means a save on "
            "what is left. Failure is Critical Damage: a Wound in a slot, or death for an NPC. "
            "By the hit after protection, it is {severities}, or else {lethal}.",
            severities=_SEVERITIES,
            lethal=Severity.LETHAL,
        ),
        say("Exactly 0 ST does nothing to a PC."),
        aliases=[synonyms("critical")],
    ),
    Topic(
        say("Stress and Strain"),
        say(
            "Stress works like damage, through Damping (3 at most), ST and CTR. Failing the save "
            "is Critical Stress, with Strain in a slot. An NPC checks morale instead."
        ),
    ),
    Topic(
        say("Attribute loss"),
        say(
            "Harm outside a fight comes straight off an Attribute. At 0, BOD is death, AGL is "
            "paralysis, and CTR is a breakdown."
        ),
        say("An Attribute at 0 skips the save."),
    ),
    Topic(
        say("Healing and recovery"),
        say(
            "A few minutes bring back ST, and a week with expert care brings back Attributes. A "
            "hospital is quicker, and costs. A medkit stabilizes Critical Damage, and drugs "
            "Critical Stress."
        ),
        say(
            "Each rest includes the shorter ones. A week or a hospital also clears Wounds and "
            "Strain. Being Deprived by a Wound or Strain does not stop the care that lifts it. "
            "Stabilizing heals nothing and frees no slot. A medkit that is used from a sheet is "
            "used up. Nobody rests during a fight."
        ),
        aliases=[synonyms("rest|stabilize")],
    ),
    Topic(
        say("Deprivation and Fatigue"),
        say(
            "Without food, sleep or the like, a PC is Deprived and recovers nothing. Past one day, "
            "each day adds a Fatigue, which fills a slot until a safe night's rest."
        ),
        say(
            "Mark it on the day that the lack begins. Each day that the Admin advances then adds "
            "one."
        ),
    ),
    Topic(
        say("Slots"),
        say(
            "There are ten. A petty item takes none, and a bulky one two. If Fatigue finds none "
            "free, an item is dropped."
        ),
        say(
            "The player picks the item, for Wounds and Strain too. With nothing left to drop, the "
            "rest is kept as overflow, and the Admin is told. Nobody rests until they have picked."
        ),
        aliases=[synonyms("inventory")],
    ),
    Topic(
        say("Reactions"),
        say("When an NPC's attitude is open, roll 2d6: {reactions}.", reactions=_REACTIONS),
    ),
    Topic(
        say("Morale"),
        say(
            "Enemies make a CTR save or flee: once when the first falls, and once at half "
            "strength. A leader's CTR can stand in. A lone foe saves at 0 ST. PCs never do."
        ),
        say(
            "Each trigger fires once, and both at once make one save. Half means that casualties "
            "are at least half the starting size. In a fight the opponents are one group, whose "
            "losses are counted and whose saves are rolled by the bot, on the best CTR left "
            "standing."
        ),
    ),
    Topic(
        say("Contractors"),
        say(
            "Hired help has rolled scores, fitting gear and traits. In Creds a day: {rates}.",
            rates=_RATES,
        ),
        say("The gear and trait tables are the bot's own. One given to a player counts as a PC."),
    ),
    Topic(
        say("Die of Fate"),
        say("To leave something to luck, roll a d6. On 4 or more it goes the PCs' way."),
    ),
    Topic(
        say("Cyberware"),
        say(
            "An implant takes no slot, and lowers maximum CTR by 1. Using its Trigger costs its "
            "die in Stress."
        ),
        say(
            "The cost can be set when installing, and removal restores the maximum only. Without "
            "their Full Body Conversion, they have their old BOD. Where an effect has no stated "
            "length, the Trigger's roll is also its rounds. In a fight a Trigger is an action, but "
            "for Speedware's, Chronoware's and a dodge. An implant that is thrown is not used up."
        ),
        aliases=[synonyms("trigger|implant")],
    ),
    Topic(
        say("Hacks"),
        say(
            "A Module holds one hack and fills a slot. It is stolen or bought, being hard to copy "
            "or make, and running it takes a Cyberdeck and ten seconds. One roll of its die "
            "stresses user and target, and it works if the target loses ST or CTR, or has neither. "
            "NetCops notice. A Deprived or hard-pressed user may have to save on CTR, or risk "
            "Strain, the Module, injury or death."
        ),
        say(
            "A Cyberdeck is a Neural Implant, or anything with that word in its name. Damping "
            "applies. The hack fires whatever the saves say, and the Admin picks any consequence. "
            "For a hack's "
            "length in rounds, /roll its die."
        ),
    ),
    Topic(
        say("Prototypes"),
        say("Unique gear with few uses and a Recharge condition, which its makers will want back."),
        say("The bot counts the uses. The table decides when the condition is met."),
    ),
)

_COMBAT = (
    Topic(
        say("Combat rounds"),
        say(
            "The sides alternate, PCs first, and six rounds make a minute. Only PCs who pass an "
            "AGL save get the very first turn. A turn is one action plus 10 m of movement. The "
            "whole side says what it does, and then all of that is rolled and happens at once."
        ),
        say(
            "A turn resolves when its last member has declared or passed, or at the Admin's "
            "Resolve. Dice are drawn in the order declared, and declaring again replaces the "
            "first. Speedware passes the first save with no die. Slow armour fails it, and so does "
            "a slow weapon that is first on the sheet; any other slow weapon waits for the next "
            "turn. Outside a fight, an attack resolves at once."
        ),
        aliases=[synonyms("initiative|turn|fight|declare")],
    ),
    Topic(
        say("Attacks and Assist"),
        say(
            "Everyone who attacks one target rolls into one pool. Any 4 or more can be given up as "
            "an Assist, which adds 1. The highest die that is left is the attack, and brings its "
            "tags."
        ),
        say(
            "The bot takes whichever arrangement does most harm. A dual wield puts in its higher "
            "die, and autofire both. A blast is rolled for each target that the attacker picks."
        ),
        aliases=[synonyms("pool|dual wield")],
    ),
    Topic(
        say("Edge, Impaired and Aim"),
        say(
            "Each Edge makes the die one size larger, up to d12. An Impaired attack rolls d4 "
            "whatever its Edges, as when its target is far off or an enemy is beside the shooter. "
            "After a turn spent aiming, the next attack on that target deals its maximum."
        ),
        say(
            "Aim gives the die's highest face, after Edges. What depends on range or movement is a "
            "switch on the attack. In /attack, a modifier is that many Edges or, below 0, Impaired."
        ),
        aliases=[synonyms("range|advantage")],
    ),
    Topic(
        say("Cover"),
        say(
            "Light cover takes 1 off damage and heavy cover 2, on top of Armor. Being attacked "
            "wears it down a tier. Heavy cover also Impairs its user's own attacks."
        ),
        say(
            "It wears down once for each pool, and by 2 if any attack in that is destructive. "
            "Taking cover is part of a move, and not an action."
        ),
    ),
    Topic(
        say("Armor and Damping"),
        say(
            "Armor comes off damage, and Damping off Stress. Neither can pass 3, but the Armor of "
            "a Hardened threat can reach 5."
        ),
        say(
            "Both add up from gear and cyberware, on top of any typed value. Of body armours, "
            "which the book writes with no plus, only the best counts. Shredded Armor stays lost "
            "until it is repaired from the sheet. Body armour is shredded first, and a piece's "
            "wear goes with it."
        ),
        aliases=[synonyms("armour|protection")],
    ),
    Topic(
        say("Ammo"),
        say(
            "One Ammo fills a slot, and serves any gun of its group. After a fight, each gun that "
            "was fired takes an AGL save, Hard after autofire, and a failure spends one. Changing "
            "to another sort in a fight spends the one that was loaded."
        ),
        say(
            "A gun starts loaded. With no Ammo to spend it is empty, until there is some. Whoever "
            "has a fired gun when the fight ends makes its check. NPCs count none. Attachments "
            "serve every gun that their owner carries."
        ),
        aliases=[synonyms("reloading|ammunition")],
    ),
    Topic(
        say("Retreat"),
        say("Getting away takes an AGL save, and somewhere safe to go."),
        say(
            "It is an action. Whoever passes is out of the fight, and the Admin judges the place. "
            "A PC is back when the fight ends."
        ),
        aliases=[synonyms("flee|run")],
    ),
    Topic(
        say("Squads"),
        say(
            "A crowd of like fighters is one Squad. Critical Damage routs or weakens it, and BOD 0 "
            "destroys it. One person's attacks on it are Impaired unless they are blasts. Its "
            "attacks on individuals are blasts, with an Edge."
        ),
        say(
            "Put Squad in an NPC's stats. For a Squad that is only weakened, /status remove fled "
            "brings it back."
        ),
    ),
    Topic(
        say("Wound table"),
        _describe_table("wound"),
        say(
            "The bot applies Impaired, Deprived and the death, and shows the rest. A d8 on a "
            "button gives the location: {places}.",
            places=join(", ", map(Term, LOCATIONS)),
        ),
    ),
    Topic(
        say("Strain table"),
        _describe_table("strain"),
        say("The bot applies Deprived and the two rolls, and shows the rest."),
    ),
    Topic(
        say("Scars"),
        say(
            "When the last Wound has healed, the worst of them leaves a scar: a roll that can "
            "raise maximum ST or an Attribute, or with two 1s lower the Attribute. Strain does the "
            "same, and the worst of it changes who they are."
        ),
        say(
            "It is rolled on a button. What it does to the mind is written on the sheet, for the "
            "table to play."
        ),
    ),
    Topic(
        say("Creds and the market"),
        say("Everything has its price in Creds. A Prototype cannot be bought."),
        say(
            "A sheet starts with 0. An order that cannot be paid for or carried is refused whole. "
            "Whatever has no numbers is carried, and narrated."
        ),
        aliases=[synonyms("shop|money|prices")],
    ),
)


TOPICS = (*_CORE, *_COMBAT, *shared_topics(EFFECTS), *LOOK_UP, *stock_topics({}, ENCOUNTERS))
