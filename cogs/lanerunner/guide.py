"""LaneRunner in /help, /rules and the demo, and the fight that it offers at the start."""

from bot.guides import Cue, Guide, Topic
from bot.scenes import lifecycle
from bot.scenes.topics import shared_topics, stock_topics
from bot.start import Opening
from bot.table import Table
from bot.ui.card import Show
from bot.ui.pictures import Face
from rules.lanerunner import stats
from rules.lanerunner.effects import EFFECTS
from rules.lanerunner.stats_lines import form_lines
from rules.lanerunner.status import RULES, Name, Recovery, Status
from rules.lanerunner.status_changes import recovery_test
from rules.lanerunner.stock.foes import ENCOUNTERS, FOES
from rules.lanerunner.terms import Aptitude
from rules.text import Text, bracketed, join, listing, say, sentences, signed
from rules.vocabulary import synonyms

ACCENT = "#38bdf8"
_STATUS_RULINGS = {
    Name.IMPAIRED: say(
        "X counts that Attribute's Impairments, and sets only the First Aid penalty. Each one "
        "marks the track, also when given by hand. First Aid takes one mark off."
    ),
    Name.INJURED: say(
        "The Injury goes to the third Impairment's Attribute or, if that is Injured, to the first "
        "of its pool's three that is not."
    ),
    Name.BLEEDING: say("It ignores armour, and a second dose adds to the first."),
    Name.AFFLICTED: say("Each type and location is a status of its own."),
    Name.SUFFOCATION: say(
        "It starts at 0, and is compared with the current Body dice at each tick. The character "
        "wakes once it is below that."
    ),
    Name.EXHAUSTION: say(
        "Its rerolls come first, by themselves: plain successes before 1s, left to right, each "
        "die once. Spare points lapse, unless a higher TN then gives them a die. Doses add up, "
        "and only whole eights of hours count."
    ),
    Name.STUNNED: say(
        "One success avoids it. First Aid lowers it by 1. A duration is a number of rounds, 1 by "
        "default, or words that the GM counts down with /status recover. A second dose leaves the "
        "higher level and the longer duration, and words outlast rounds."
    ),
    Name.FEAR: say(
        "Its Impairments last as long as the level and mark no track. The Panic Check comes once, "
        "on reaching 2 or 3. Failure is Panicked; success gives the choice of Enraged (house rule "
        "panic-success), until the scene ends or the Fear falls below 2."
    ),
    Name.PANICKED: say("It replaces Enraged. Mark a roll as the escape to lift the −2."),
    Name.ENRAGED: say("It replaces Panicked. Mark a roll as the attack to lift the −2."),
    Name.INSPIRED: say(
        "Free rerolls are spent before tokens. It ends at 0 tokens, and “higher” compares with "
        "the level that was granted. Willpower stops at its maximum."
    ),
}
_GLOSSES = {
    Aptitude.BALLISTICS: say("shooting"),
    Aptitude.BIOENGINEERING: say("living and grown things"),
    Aptitude.COMPUTING: say("using and cracking computers"),
    Aptitude.COOPERATION: say("talking and leading"),
    Aptitude.CULTURE: say("peoples and their arts"),
    Aptitude.ENGINEERING: say("building and fixing"),
    Aptitude.INFILTRATION: say("getting in unseen"),
    Aptitude.INSTITUTIONS: say("law and bureaucracy"),
    Aptitude.MANIPULATION: say("lies and leverage"),
    Aptitude.MEDICINE: say("healing"),
    Aptitude.MILITARY_DOCTRINE: say("soldiering"),
    Aptitude.PHYSICAL_MASTERY: say("athletics and poise"),
    Aptitude.PILOTING: say("driving and flying"),
    Aptitude.REASON: say("working things out"),
    Aptitude.SCIENCES: say("research"),
    Aptitude.SPACE_OPERATIONS: say("crewing ships and stations"),
    Aptitude.SURVIVAL: say("staying alive in the wild"),
    Aptitude.XENOLOGY: say("the alien"),
}
_WITHOUT_A_CHECK = {
    Name.RESTRAINED: say("getting free"),
    Name.EXHAUSTION: say("rest, at eight hours a point"),
}


def _describe_recovery(recovery: Recovery) -> Text:
    modifier = "−X" if recovery.modifier is None else signed(recovery.modifier)
    test = recovery_test(Status(Name.BLEEDING), recovery).written(modifier)
    if recovery.at_level is None:
        return test
    if recovery.relief == "to level 1":
        return say("at level {n}, {test} (down to level 1)", n=recovery.at_level, test=test)
    return say("at level {n}, {test}", n=recovery.at_level, test=test)


def _status_topic(name: Name) -> Topic:
    rule = RULES[name]
    scene = say("the end of the scene") if rule.ends_with_scene else ""
    ways = join(
        "; ", [scene, *map(_describe_recovery, rule.recoveries), _WITHOUT_A_CHECK.get(name)]
    )
    book = sentences(rule.describe("X"), say("Recovery: {ways}.", ways=ways) if ways else "")
    return Topic(name.text, book, _STATUS_RULINGS.get(name, ""))


TOPICS = (
    Topic(
        say("Checks"),
        say(
            "Roll a d12 for each point of the Attribute, against the Aptitude as target number "
            "(TN). A face at or under it is a success, a 1 is two, and a 12 takes one away and "
            "brings a side effect. One success passes, unless the test says [N]."
        ),
        say(
            "Modifiers are added up, and then the TN is held to 1–11. A negative total counts as "
            "0. BOD, DEX and REF make a check physical; INT, PER and PRE make it mental. Only a "
            "GM rolls for someone unconscious."
        ),
    ),
    Topic(
        say("Attributes"),
        say(
            "They say how you act, and any of them can go with any Aptitude: Body (force and "
            "stamina), Dexterity (fine control), Reflexes (quickness), Intellect (thinking it "
            "through), Perception (noticing) and Presence (sway over people). From 1 to 5 they "
            "are weak, average, above average, good and excellent."
        ),
        say("One never set is 2, and a GM can go past 5. Cyberware adds dice, up to a pool of 20."),
    ),
    Topic(
        say("Aptitudes"),
        say(
            "They say what you have learned: {aptitudes}. In steps of two up to 10, you are "
            "barely capable, trained, capable, expert and masterful.",
            aptitudes=listing(bracketed(a, _GLOSSES[a]) for a in Aptitude),
        ),
        say("One never set is 1, and a GM can go past 10."),
    ),
    Topic(
        say("Derived values"),
        say(
            "Vitality is half of BOD + DEX + REF, Willpower half of INT + PER + PRE, and "
            "Bandwidth half of REF + INT + PER. Firewall is 4 plus half of Computing. Halves "
            "round up."
        ),
        say(
            "They use natural scores, and do not shrink with an Impairment. No rule fires on "
            "Bandwidth, Firewall or cybernetic pools."
        ),
    ),
    Topic(
        say("Rerolls"),
        say(
            "A reroll changes one die, any die, even one already rerolled, and the last face "
            "counts. A fitting Specialization gives one; gear and help can give more."
        ),
        say(
            "A Specialization counts once a check, and lacking it blocks nothing. With no sheet, "
            "the one that you name is taken on trust. A roll is final at Keep, or with nothing "
            "left to reroll with. What hangs on it applies then, and a GM's Adjust takes that "
            "back."
        ),
    ),
    Topic(
        say("Opposed checks"),
        say(
            "Both sides roll, and the most successes win. On a tie the active side makes no "
            "progress."
        ),
        say(
            "The active side finishes its rerolls first. Both sides suffer their 12s, and a "
            "skipped side has 0 successes. If a side leaves or is knocked out before rolling, or "
            "the scene ends, there is no result."
        ),
    ),
    Topic(
        say("Attacks"),
        say(
            "An attack is an opposed check, and on a tie it misses. The book lists no weapons, "
            "and sets no order of turns."
        ),
        say(
            "The defence is the attack's vs test, else the target's Defence, else Reflexes + "
            "Physical Mastery, and a player may pick another Attribute (house rule defence). "
            "Against someone unconscious or unaware, one success hits. Several targets face one "
            "roll of the attack and its damage, and each defends alone. Damage lands on the torso "
            "unless aimed. The attack's status is given if any damage gets past armour, or if it "
            "deals none. Enraged does not hinder it. An NPC defends at once, and the bot spends "
            "its rerolls, as it does on a spawned NPC's attack."
        ),
        aliases=[synonyms("defence|defense|weapons|combat|initiative|turn order")],
    ),
    Topic(
        say("Collective checks"),
        say("In a test marked [N collective], several characters add their successes together."),
        say(
            "Each rolls once a pass, with their own scores and rerolls. The caller or a GM closes "
            "it, or opens another pass. Any check can be collective. A recovery applies as soon "
            "as its final rolls are enough, and its patient can close it too."
        ),
    ),
    Topic(
        say("Damage"),
        say(
            "Physical and thermal damage wear down Vitality; stress and fear, Willpower. At 0 a "
            "pool refills, the excess carries over, and an Attribute is Impaired. One hit can do "
            "that several times. Each point of armour stops 1 damage, on its own location only."
        ),
        say(
            "Exactly 0 counts as crossing. Armour comes off once a hit, and never shields "
            "Willpower. The Impairment is one of that pool's three Attributes (house rule "
            "impaired-attribute). A spawned NPC takes it at once in the highest that is not yet "
            "Impaired, and a GM can move it with Adjust."
        ),
    ),
    Topic(
        say("Impairment track"),
        say(
            "The third Impairment knocks a character out for the rest of the scene, and leaves an "
            "Injury. Three Injuries usually end a career."
        ),
        say(
            "Both pools mark one track, which starts afresh after its third mark and when the "
            "scene ends (house rule track-clears). Retirement is a notice, and blocks nothing."
        ),
    ),
    Topic(
        say("Treatment"),
        say("Field treatment works once a scene. Anything more takes longer care."),
        say(
            "It is once for each patient, for the amount that you enter. Status recoveries do not "
            "use it up, nor does a full pool, and no pool refills by itself."
        ),
    ),
    Topic(
        say("Rounds and scenes"),
        say("Some statuses act at the end of each round, and some last until the scene ends."),
        say(
            "A round ticks Bleeding, Afflicted, Suffocation and durations, in that order, even in "
            "the round that they were gained, and on the unconscious. A status gained twice keeps "
            "the higher level unless it adds up. Penalties from different statuses add. A test, a "
            "recovery or an attack that is still open when its scene ends comes to nothing."
        ),
    ),
    *map(_status_topic, Name),
    *shared_topics(EFFECTS),
    *stock_topics(FOES, ENCOUNTERS, lambda typed: form_lines(stats.stat_block(typed))),
)

DEMO_SHEETS = {
    "Jin": "BOD 3, DEX 3, REF 3, INT 3, PER 4, PRE 2, Computing 3, Space Operations 7 (Docking), "
    "Infiltration 5 (Stealth), Ballistics 6, Physical Mastery 5, Armour torso 2, "
    "Attack Rifle (REF + Ballistics, damage 3 + margin, rerolls 1)",  # Not shown.
    "Okoro": "BOD 2, DEX 3, REF 2, INT 4, PER 3, PRE 3, Medicine 7 (First Aid, Therapy), "
    "Cooperation 6 (Leadership), Physical Mastery 4, Ballistics 6, "
    "Attack Pistol (DEX + Ballistics, damage d4+3), Attack Stunner (DEX + Ballistics, Stunned 2)",
    "Guard": "BOD 3, DEX 2, REF 3, INT 2, PER 3, PRE 2, Ballistics 5, Infiltration 4, "
    "Physical Mastery 3, Vitality 1, Armour torso 1, "
    "Attack Carbine (REF + Ballistics, damage 4)",  # Not shown.
}


def _create_options(name: str) -> dict[str, str]:
    return {"game": "lanerunner", "name": name, "stats": DEMO_SHEETS[name]}


GUIDE = Guide(
    "LaneRunner",
    say("d12 checks, rerolls, contests, fights, harm and statuses"),
    (
        ("/check test:4d12 tn 7", say("A first roll, with no sheet.")),
        ("/character create game:lanerunner name:Sol", say("A whole sheet, in one form.")),
        ("/check test:Medicine", say("Pick an Attribute, then tap a die to reroll it.")),
        ("/call test:Survival −2", say("As GM, ask everyone for a check.")),
        (
            "/npc save name:Thug stats:Attack Club (BOD + Physical Mastery +3, damage 2)",
            say("As GM, a foe."),
        ),
        ("/npc spawn name:Thug count:2", say("As GM, a board to fight from, by tapping.")),
    ),
    TOPICS,
    (
        Cue("first", "character create", _create_options("Jin")),
        Cue("first", "macro save", {"name": "Dock", "roll": "PER + Space Operations −1"}),
        Cue("second", "character create", _create_options("Okoro")),
        Cue("gm", "character create", {**_create_options("Guard"), "npc": True}),
        Cue("gm", "npc save", {"name": "Guard"}),
        Cue("gm", "npc encounter", {"name": "Patrol", "npcs": "Guard x2"}),
    ),
    say(
        "Three guards hold Dock 9 against Jin and Okoro. Tap **Attack** and a guard, and then any "
        "die to reroll it. The GM taps **Attack** to shoot back, or **Add** to cut the lights."
    ),
    accent=ACCENT,
    rank=1,
)


async def _start_demo_fight(table: Table) -> list[Show]:
    guard = stats.stat_block(DEMO_SHEETS["Guard"])
    return [Show(await lifecycle.start_demo(table, "lanerunner", "Dock 9", "Guard", guard, 3))]


OPENING = Opening(GUIDE, say("a fight"), Face(12, 1), _start_demo_fight)
