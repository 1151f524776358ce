"""The entries in /rules for each of Hardware's tags, wares and threats."""

from bot.guides import Topic
from rules.hardware import catalogue
from rules.hardware.catalogue import armory
from rules.hardware.catalogue.ware import Ware
from rules.hardware.tags import TAGS
from rules.hardware.threats import INDEX, THREATS
from rules.hardware.wording import format_creds
from rules.names import shown
from rules.text import Term, Text, full_stop, join, labelled, say, sentences


def _ware_topic(ware: Ware, price: Text) -> Topic:
    tags = (*ware.item.size, *ware.item.profile.tags) if ware.item else ()
    tags += ware.implant.profile.tags if ware.implant else ()
    rules = (labelled(tag, TAGS[tag].does) for tag in tags)
    book = sentences(full_stop(ware.text), price, shown(ware.about), *rules)
    return Topic(shown(ware.name), book, catalogue=True)


def _describe_group(face: int, group: str) -> Text:
    threats = join(", ", map(Term, INDEX[group]))
    return say("{n} {group}: {threats}.", n=face, group=Term(group), threats=threats)


LOOK_UP = (
    *(
        Topic(
            meaning.title,
            meaning.does,
            say("It is only shown.") if meaning.fiction else "",
            aliases=(tag,),
            catalogue=True,
        )
        for tag, meaning in TAGS.items()
    ),
    *(
        _ware_topic(
            ware,
            say("It is not for sale.")
            if ware.price is None
            else full_stop(format_creds(ware.price)),
        )
        for ware in catalogue.WARES
        if ware not in armory.SPECIAL_AMMO
    ),
    *(
        _ware_topic(w, say("{creds} more than standard Ammo.", creds=format_creds(w.price or 0)))
        for w in armory.SPECIAL_ROUNDS
    ),
    *(
        Topic(
            Term(name),
            sentences(full_stop(Term(threat.line)), *threat.entry[1:]),
            gm_only=True,
            catalogue=True,
        )
        for name, threat in THREATS.items()
    ),
    Topic(
        say("Threat index"),
        sentences(*(_describe_group(n, group) for n, group in enumerate(INDEX, 1))),
        say("/hardware threat rolls the d4, and then picks within the group with even chances."),
        gm_only=True,
        catalogue=True,
    ),
)
