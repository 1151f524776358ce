"""Rundown in /help, /rules and the demo."""

from collections.abc import Iterator

from bot.guides import Cue, Guide, Topic
from bot.scenes.topics import shared_topics, stock_topics
from rules.rundown import attack, stats
from rules.rundown.chase import COLLATERAL_BANDS, ENDINGS, ending_bands
from rules.rundown.dice import ATTRIBUTE_NAMES, Skill
from rules.rundown.effects import EFFECTS
from rules.rundown.stats import EXAMPLE
from rules.rundown.stock.foes import ENCOUNTERS, FOES
from rules.text import Term, join, labelled, listing, say, sentences
from rules.vocabulary import synonyms

ACCENT = "#f783c0"


def _ending_topics() -> Iterator[Topic]:
    for ending, lowest, highest in ending_bands():
        band = f"{lowest}–{highest}" if lowest < highest else highest
        outcome = say("The outcome at LEAD {band}.", band=band)
        yield Topic(ending.text, sentences(outcome, ENDINGS[ending][1]))


_SKILLS = join(
    "; ",
    (
        labelled(Term(name), listing(s for s in Skill if s.attribute is attribute))
        for name, attribute in ATTRIBUTE_NAMES.items()
    ),
)
_COLLATERAL_COSTS = sentences(
    *(labelled(f"{top - 1}–{top}", cost) for top, _, cost in COLLATERAL_BANDS[1:])
)
_LEFT_TO_THE_RPG = say("Rundown leaves these to the Blade Runner RPG.")

TOPICS = (
    Topic(
        say("The round"),
        say(
            "The rung is revealed, the prey rolls, and then the pursuers in any order. A side's "
            "total is its best Runner, plus all its Pressure, plus any banks spent. LEAD falls by "
            "the pursuers' total less the prey's. The chase ends at LEAD 0 or 8, or after round 6."
        ),
        say(
            "Whoever has not declared at Resolve is rolled as a Runner, unless skipped. LEAD moves "
            "by the whole net (house rule max-swing). With no prey left it is ENGAGED; with no "
            "pursuer, LOST, BUT at best. The GM confirms either, unless that round took LEAD to 0 "
            "or 8, which ends the chase as usual. Someone who is Broken rolls nothing more, and "
            "goes out at Resolve; a role that they had rolled still counts."
        ),
    ),
    Topic(
        say("Runner"),
        say("Roll Mobility or Driving. The side's best result moves LEAD, at no cost."),
    ),
    Topic(
        say("Pressure"),
        say(
            "Roll Firearms, Manipulation or Connections. Every success moves LEAD, and adds 1 "
            "Collateral."
        ),
    ),
    Topic(
        say("Spotter"),
        say(
            "Roll Observation. Each success negates a Toll, removes 1 of this round's Collateral, "
            "gives an ally an advantage die, or reveals the next rung."
        ),
        say(
            "An ally's Toll can be negated before or after it fails, which gives back the roll and "
            "cancels its Collateral. Advantage is for the ally's next role roll. Leftovers remove "
            "Collateral, and then lapse. A spend that could do nothing is not offered."
        ),
    ),
    Topic(
        say("Cutter"),
        say(
            "Roll Mobility or Driving, and bank the successes for one later burst. With none, "
            "the bank is lost and the Cutter is out for a round."
        ),
        say(
            "A bank is personal and adds up. It is spent in a later round, beside any role roll. A "
            "failed Toll keeps it, and a failed Cutter roll loses it even as it is being spent."
        ),
    ),
    Topic(
        say("Gambit"),
        say(
            "Once a chase, make a role roll at disadvantage. Success doubles it. Failure puts you "
            "out of the chase, with a consequence that suits the terrain, and adds 1 Collateral."
        ),
        say(
            "A failed Toll does not use it up. It doubles Pressure's bill too, but never an older "
            "bank. Being out applies when the round resolves, so it can still be pushed."
        ),
    ),
    Topic(
        say("Tolls and Tilts"),
        say(
            "A Toll is a roll to pass, or lose the round's roll. Failing one on a crowded rung "
            "adds 1 Collateral. A Tilt gives the side that the ground favours an extra die."
        ),
        say(
            "A Toll needs one success, with the rung's skill or else the layer's. Mobility and "
            "Driving both mean each side's own layer. A Tilt helps role rolls only."
        ),
    ),
    Topic(
        say("The NPC side"),
        say("It makes one roll a round, however many play. A real edge is an advantage die."),
        say(
            "It is one participant, with one Gambit and one bank. “One roll” is read as the role "
            "roll, so it faces Tolls too (house rule npc-tolls). Its Collateral joins the one "
            "total."
        ),
    ),
    Topic(
        say("Collateral"),
        sentences(
            say("It stops at 6, changes no roll, and is paid after the chase."), _COLLATERAL_COSTS
        ),
        say(
            "A round adds what it generated, less what Spotters removed, times the rate, even if "
            "it ends the chase or is cut short. Halves carry, and round up at the end."
        ),
    ),
    Topic(
        say("Terrain"),
        say(
            "On foot: Mobility, LEAD 3–4. In vehicles: Driving, LEAD 4, Collateral doubled. In "
            "spinners: Driving, LEAD 5, Collateral halved but severe. In a mixed chase each side "
            "rolls for its own layer, and the higher rate applies."
        ),
        say(
            "The prey's layer sets the starting LEAD. A passenger takes Pressure or Spotter, "
            "shares the driver's Toll, and goes out with a driver who is Broken or fails a Gambit. "
            "A Broken driver fails the Toll unrolled, at no Collateral. Nobody gets in or out once "
            "the driver has rolled that round."
        ),
    ),
    Topic(
        say("Overtime"),
        say(
            "After round 6 the GM may call up to three more, with no new rungs. Each begins with "
            "LEAD falling by 1, and Collateral is doubled."
        ),
        say(
            "Rung 6 repeats, whole. A tick to 0 is ENGAGED at once. The GM may stop after any of "
            "them, and Gambits do not refresh."
        ),
    ),
    Topic(
        say("Outcomes"),
        say(
            "The final LEAD picks one of five, and each sets up a further scene. When pursuers "
            "fail, it is usually LOST, BUT."
        ),
    ),
    *_ending_topics(),
    Topic(
        say("Blade Runner dice"),
        _LEFT_TO_THE_RPG,
        say(
            "A is a d12, B a d10, C a d8 and D a d6. Roll the attribute and the skill: 6–9 is a "
            "success, and 10 or more is two. Advantage copies the smaller die and disadvantage "
            "removes it; they cancel, and never stack. {skills}. Driving uses the vehicle's "
            "Maneuverability. Unless set, a skill is D, and an attribute or vehicle is C.",
            skills=_SKILLS,
        ),
    ),
    Topic(
        say("Push"),
        say("Rundown leaves this to the Blade Runner RPG."),
        say(
            "A push rerolls each 2–5 and, by choice, a 6–9 on a d10 or d12. Humans push once, "
            "replicants twice, NPCs never. Each 1 then costs a point: Health for a human on "
            "Strength or Agility, and otherwise Resolve; on Driving the GM decides. At 0 you are "
            "Broken, and out of a chase. With no sheet, the cost is only shown. A Toll can be "
            "pushed until the role roll, and that until a success is spent. The prey cannot push "
            "once a pursuer has rolled."
        ),
    ),
    Topic(
        say("Health and Resolve"),
        _LEFT_TO_THE_RPG,
        say(
            "Health is a quarter of the Strength and Agility die sizes together, and Resolve the "
            "same of Intelligence and Empathy, rounded up. Replicants get +2 Health and −2 "
            "Resolve."
        ),
    ),
    Topic(
        say("Blade Runner attacks"),
        _LEFT_TO_THE_RPG,
        say(
            "An attack is a skill roll. One success deals the weapon's damage, and each further "
            "one adds 1. With `vs`, the target rolls that skill and only the difference counts. "
            "Against several targets it is rolled once. It lapses on a target who falls or leaves "
            "before it lands. Someone who was Broken already does not oppose it. The bot keeps no "
            "order of turns: the board only marks who has acted."
        ),
        aliases=[synonyms("initiative|turn order|combat")],
    ),
    Topic(
        say("Armor and Broken"),
        _LEFT_TO_THE_RPG,
        say(
            "Armor rolls two dice of its rating, with no push, and each success stops 1 damage. "
            "Damage comes off Health, and stress off Resolve. At 0 in either, a character is "
            "Broken: they cannot attack, push or take a role until they are healed, and roll only "
            "Stamina or what a GM calls for."
        ),
        aliases=[synonyms("armour|stress")],
    ),
    Topic(
        say("Critical injuries"),
        _LEFT_TO_THE_RPG,
        say(
            "Two or more successes are a critical injury, whatever Armor stops. So is damage that "
            "takes Health to 0, or gets through to someone who is Broken. It rolls one crit die "
            "for each success past the first, and at least one. It stays on the sheet, where "
            "Injuries lets a GM name it from the book's tables and give it a disadvantage, until "
            "it is marked as healed."
        ),
        aliases=[synonyms("crit")],
    ),
    Topic(
        say("Opposed rolls"),
        _LEFT_TO_THE_RPG,
        say(
            "The active side needs more successes. Only it may push, and it does so before the "
            "other side rolls. Unless another skill is named, Insight and Manipulation oppose each "
            "other, as do Stealth and Observation, and any other skill opposes itself."
        ),
    ),
    *shared_topics(EFFECTS),
    *stock_topics(FOES, ENCOUNTERS, lambda typed: stats.lines(stats.stat_block(typed))),
)

# The demo types these, so they are English.
_KADE = f"{EXAMPLE}, {attack.EXAMPLE}, Armor C"  # Not shown.
_VEY = (
    "STR C, AGI B, INT A, EMP B, Observation A, Firearms B, Driving B, Mobility C, "
    f"{attack.EXAMPLE}"  # Not shown.
)

GUIDE = Guide(
    "Rundown",
    say("chases for the Blade Runner RPG"),
    (
        ("/chase start", say("A chase that is ready to run; players tap Join, and you tap Begin.")),
        (
            "/chase start terrain:vehicle npc_side:pursuers",
            say("The players are the prey."),
        ),
        (
            "/character create game:bladerunner name:Moss",
            say("A sheet, though two ratings will do."),
        ),
        (
            "/br skill:firearms dice:B+C",
            say("A roll outside a chase, with Push."),
        ),
    ),
    TOPICS,
    (
        Cue("first", "character create", {"game": "bladerunner", "name": "Kade", "stats": _KADE}),
        Cue("second", "character create", {"game": "bladerunner", "name": "Vey", "stats": _VEY}),
    ),
    say(
        "Kade and Vey are after a courier, and you run the chase. Tap **Runner** for the prey, "
        "then a role for yourself, then **Resolve**. At LEAD 0 you have them."
    ),
    accent=ACCENT,
    game="bladerunner",
    rank=2,
)
