"""Splits typed or pasted stats into scores, gear and description."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

from rules.errors import Unknown
from rules.hardware import catalogue, notation
from rules.hardware.items import Item, Thing
from rules.hardware.notation import Sort
from rules.hardware.stance import Feature
from rules.stats import STATS_LIMIT
from rules.text import bounded, candidates, fold, quote, say, straighten, tidy

# Under one of these titles, a bare name is a thing of that sort.
LISTS: dict[str, Sort | None] = {
    **dict.fromkeys(("gear", "items", "equipment", "inventory", "petty", "weapons", "attacks")),
    **{"cyberware": "cyberware", "implants": "cyberware", "modules": "module", "hacks": "module"},
}
_THOUSANDS = re.compile(r"(?<![0-9/,])[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])")
_SEPARATOR = re.compile(r"(?:[,;|、，·•]|(?<=\)) (?:or|and) )(?![^()]*\))")
_NUMBER_FIRST = re.compile(r"([0-9]+(?:/[0-9]+)?) ([^\W\d]+)\.?")
# Scores that share a part with gear, as in “ST 4 Armor 1 Knife (d6)”.
_SCORES_FIRST = re.compile(r"((?:([^\W\d]+)[ :=]+[+-]?[0-9]+(?:/[0-9]+)?\.? )+)(.+)")
_GEAR_LEAD = re.compile(r"^(?:[-*•■] )?(?:(?:attack|item|weapon):? (?=[^(]))?", re.IGNORECASE)
_LIST = re.compile(rf"({'|'.join(LISTS)})(?::? (?=[^(])|:?$)", re.IGNORECASE)
# Another game's score, which would pass for a weapon.
_RATING = re.compile(r".+ (?:a ?\(d12|b ?\(d10|c ?\(d8|d ?\(d6)\)")
_LETTERS = (" a", " b", " c", " d")
_GEAR = re.compile(r"(?:[^ ()]+ ){1,5}\([^()]*\bd[0-9][^()]*\)\.?")
# How the threat index words the special rules that it gives no name.
_WORDINGS = {
    Feature.HARDENED: r"^hardened\b",
    Feature.EVASIVE: r"ranged attacks (against|on) (them|it) are impaired",
    Feature.IMMOBILE: r"^cannot move\.?$",
    Feature.LUMBERING: r"targets that moved\b.*\bimpaired",
    Feature.FIXATED: r"\btarget lock\b",
    Feature.BLOODLETTER: r"^critical damage:.*\bdeprived\b.*\bblood",  # Not shown.
    Feature.HIJACKER: r"^critical damage:.*\bhijacked\b",  # Not shown.
    Feature.MUGGER: r"^critical damage:.*\bmugged\b",  # Not shown.
}


@dataclass
class StatLine:
    scores: list[str] = field(default_factory=list)
    gear: list[Thing] = field(default_factory=list)
    # Names written as `Knife (none)`.
    removed: list[str] = field(default_factory=list)
    # Whether it has the number before the name, as a threat's line does.
    threat: bool = False
    # The sentences under a threat's line.
    about: list[str] = field(default_factory=list)

    @property
    def features(self) -> list[Feature]:
        """The special rules that those sentences give."""
        said = [fold(sentence) for sentence in self.about]
        return [f for f, words in _WORDINGS.items() if any(re.search(words, s) for s in said)]


def split(text: str, labels: Iterable[str], owned: Iterable[Thing] = ()) -> StatLine:
    """Splits stats. A line that is exactly how the form wrote an `owned` thing is that thing."""
    known, names = {str(notation.write(thing)): thing for thing in owned}, set(map(fold, labels))
    found, title = StatLine(), ""
    for line in filter(None, map(tidy, bounded(say("Stats"), text, STATS_LIMIT).splitlines())):
        if line in known:
            found.gear.append(known[line])
        elif found.about and found.about[-1][-1] not in ".!?)" and line[0].islower():
            found.about[-1] += f" {line}"  # A PDF wraps its sentences.
        elif found.threat and not title and _is_sentence(line, names):
            found.about.append(line)
        elif _LIST.fullmatch(line):
            title = fold(line).rstrip(":")
        else:
            listing = title
            line = _THOUSANDS.sub(lambda number: number[0].replace(",", ""), line)
            for part in map(str.strip, _SEPARATOR.split(line)):
                if (opens := _LIST.match(part)) and not catalogue.find_ware(
                    part.partition(" (")[0]
                ):
                    listing, part = fold(opens[1]), part[opens.end() :]
                _classify_part(found, part, names, listing)
    return found


def _is_sentence(line: str, names: Collection[str]) -> bool:
    first = _SEPARATOR.split(line)[0].strip()
    label = re.sub(r"[ :=]*[+-]?[0-9/]*\.?$", "", fold(first))
    entry = label in names or _NUMBER_FIRST.fullmatch(first) or catalogue.find_ware(first)
    if entry or _GEAR.fullmatch(first) or (_LIST.match(first) and ":" in first):
        return False
    words = re.findall(r"[^\W\d]+", re.sub(r"\([^()]*\)", "", line))
    return len(words) > (1 if line.endswith((".", "!")) else 4)


def _classify_part(found: StatLine, part: str, names: Collection[str], listing: str) -> None:
    mixed = _SCORES_FIRST.fullmatch(part) if "(" in part else None
    if mixed and fold(mixed[2]) in names:
        found.scores.append(mixed[1])
        part = mixed[3]
    name = _GEAR_LEAD.sub("", part, count=1)
    label = fold(name).partition("(")[0].strip()
    entry = catalogue.find_ware(name)
    if _RATING.fullmatch(fold(name)) or (label[-2:] in _LETTERS and label[:-2] in names):
        raise Unknown("{typed} is a rating, and Hardware's scores are numbers.", typed=quote(name))
    if fold(name).endswith("(none)"):  # Not shown.
        found.removed.append(name.rpartition("(")[0].strip())
    elif flipped := _NUMBER_FIRST.fullmatch(straighten(name)):
        found.scores.append(f"{flipped[2]} {flipped[1]}")
        found.threat = True
    elif entry and entry.thing and not listing:
        found.gear.append(entry.thing)
    elif "(" in straighten(name) and label not in names:
        found.gear += [
            _read_list_entry(each, listing) for each in re.split(r"(?<=\)) (?=\w.*\)$)", name)
        ]
    elif re.search(r"\w d[0-9]", name) or (listing and (entry or _is_name(label, names))):
        found.gear.append(_read_list_entry(name, listing))
    else:
        found.scores.append(part)


def _is_name(text: str, names: Collection[str]) -> bool:
    """Returns whether a list's entry can only be a thing. A number at its end could be a count."""
    scored = re.search(r"[0-9]\.?$|^[0-9]+x? ", text)
    return (
        any(map(str.isalpha, text)) and not scored and not candidates(text, {n: n for n in names})
    )


def _read_list_entry(text: str, listing: str) -> Thing:
    entry = catalogue.find_ware(text)
    sort = LISTS.get(listing)
    own = entry.thing if entry else None
    thing = (
        own if own and sort in (None, catalogue.sort_of(own)) else catalogue.read_thing(text, sort)
    )
    return replace(thing, slots=0) if listing == "petty" and isinstance(thing, Item) else thing
