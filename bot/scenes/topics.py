"""The topics of /rules that every game on the board shares, in that game's own numbers."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from bot.guides import Topic
from rules.circumstances.notation import describe, describe_details
from rules.circumstances.values import Effects
from rules.counts import with_count
from rules.stock import Foe, StockEncounter
from rules.text import Term, Text, full_stop, join, listing, say, sentences
from rules.vocabulary import synonyms

_METHOD = say("That is from simulated fights, in which ready-made characters only attack.")


def shared_topics(effects: Effects) -> Iterator[Topic]:
    """Yields those on circumstances and loot and, unless the game has its own, on Aim."""
    yield Topic(
        say("Circumstances"),
        say("The GM says what helps or hinders a roll."),
        say(
            "A GM gives one to the scene with Add, or to characters with Harm, such as {stock}. "
            "It then counts in every roll that it bears on, defences too, but never in what the "
            "rules force, nor in armour or damage. Two of one name do not stack. An attack at "
            "several takes the worst that any has against it. Modifier changes one roll, and a "
            "GM's Adjust changes it afterwards.",
            stock=listing((describe(each, effects.dials) for each in effects.stock[:2]), "or"),
        ),
        aliases=[synonyms("darkness|smoke|modifier|bonus|penalty|situation|exempt")],
        catalogue=True,
    )
    yield Topic(
        say("Surrender and loot"),
        say("The GM says when a fight is over."),
        say(
            "Whoever a GM marks as Surrendered or Fled, under Harm, is out: neither waited for nor "
            "offered as a target. Once a side is all down or out, End scene lists what the NPCs "
            "among them carried, for a player to take or a GM to give. The fled leave nothing."
        ),
        aliases=[synonyms("surrender|loot|out|ending|fight is over")],
        catalogue=True,
    )
    if effects.aim:
        aim, cover, help = (
            describe_details(each, effects.dials)
            for each in (effects.aiming(), effects.in_cover(), effects.helped_by(""))
        )
        yield Topic(
            say("Aim, Take cover and Help"),
            say("Position and help count, by numbers that are the bot's own."),
            say(
                "Each is a turn, under Act. Aim gives {aim}. Take cover "
                "gives {cover}, until they leave it, which is no turn; it does nothing against "
                "stress or fear, and Modifier waives it, as in melee. Help gives an ally {help}.",
                aim=aim,
                cover=cover,
                help=help,
            ),
            aliases=[synonyms("aim|aiming|cover|take cover|assist|helping")],
            catalogue=True,
        )


def stock_topics(
    foes: Mapping[str, Foe],
    encounters: Mapping[str, StockEncounter],
    lines: Callable[[str], Iterable[Text]] = str.splitlines,
) -> Iterator[Topic]:
    """Yields one for each stock foe and encounter, for GMs. `lines` writes out a foe's stats."""
    for name, foe in foes.items():
        book = join("\n", [foe.about, *lines(foe.stats)])
        yield Topic(Term(name), book, sentences(foe, _METHOD), gm_only=True, catalogue=True)
    for name, each in encounters.items():
        met = listing(with_count(Term(foe), n) for foe, n in each.foes.items())
        book = sentences(each.about, full_stop(met))
        yield Topic(Term(name), book, sentences(each, _METHOD), gm_only=True, catalogue=True)
