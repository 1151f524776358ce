"""Splits typed or pasted stats into scores, gear and description."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from rules.errors import Refusal, Unknown
from rules.hardware import listed_gear, notation
from rules.hardware.items import Thing
from rules.hardware.labels import ALL_LABELS, NUMBERED, SCORES, pattern_of
from rules.hardware.listed_gear import LISTS, market_thing
from rules.hardware.stance import Feature
from rules.mistakes import possible_mistake
from rules.numerals import DIE, split_list, without_thousands
from rules.remarks import remark, remark_unapplied
from rules.stats import NUMBER, STATS_LIMIT, Purpose, is_note
from rules.text import (
    NAME_LIMIT,
    as_typed,
    bounded,
    candidates,
    fold,
    nearest,
    quote,
    say,
    straighten,
    tidy,
)

_NAMES = {fold(name): name for name in ALL_LABELS}
_SEPARATOR = re.compile(r"(?:,(?! ?\(1?d[0-9])|[;|、，·•])(?![^()]*\))")
_MONEY = pattern_of("Creds", "Day Rate")
_AMOUNT = r"[0-9]{1,9}(?:/[0-9]{1,9})?"
_SCORE = re.compile(
    rf"(?P<entry>(?P<n>{_AMOUNT}) ?(?P<label>{NUMBERED})|(?:{NUMBERED})[ :=]*+{NUMBER})"
    r"(?: ?\((?P<aside>[^()]*)\))?\.?(?: [-/](?= [^\W\d]{2}| [0-9]+ ?[^\W\d]))?(?: |$)",
    re.IGNORECASE,
)
# A threat's line has a number before the name of a score, or has Cairn's HP.
_THREAT = re.compile(
    rf"(?:^|[,;|·•] ?)(?:{_AMOUNT} ?(?:{pattern_of(*SCORES)})\b(?![ :=]*[0-9]+(?:[,.]|$))"
    rf"|(?:HP|Hit Protection)[ :=]*[0-9])|^{_AMOUNT} ?(?:{NUMBERED}) {_AMOUNT} ?[^\W\d]",
    re.IGNORECASE | re.MULTILINE,
)
# A name, its brackets and its count, up to whatever joins the next one on.
_BRACKETED = re.compile(
    r"(?P<gear>[^()]+?(?: ?\([^()]*\))+(?: ?[x×] ?[0-9]+\b)?)\.?(?: (?:(?:or|and|then|[+&/]) )?|$)",
    re.IGNORECASE,
)
_GEAR_LEAD = re.compile(
    r"^(?:[-*•■] |or |and |(?:treat )?as )?"
    rf"(?:(?:attack|item|weapon)(?: ?:)? (?=[^(])(?!{DIE}\b))?",
    re.IGNORECASE,
)
_LEADS = (*LISTS, "attack", "item", "weapon")
_LIST = re.compile(rf"({'|'.join(LISTS)})(?: ?:)?(?: (?=[^(])|$)", re.IGNORECASE)
# Another game's score, which would pass for a weapon.
_RATING = re.compile(r".+ (?:a ?\(d12|b ?\(d10|c ?\(d8|d ?\(d6)\)")
_LETTERS = (" a", " b", " c", " d")
_WEAPON = re.compile(r"(?:[^ ()]+ ){1,5}\([^()]*\b[0-9]*d[0-9][^()]*\)\.?", re.IGNORECASE)
_ARMED = re.compile(rf"(?:[^()]*[,;] ?)?(?:damage |dmg )?(?:{DIE}|\+?[0-9] armou?r)", re.IGNORECASE)
_UNBRACKETED = re.compile(rf"\w(?::? | ?\[| [-–—] ){DIE}\b", re.IGNORECASE)
# Words that open the description of an ability, which runs to the end of its line.
_ABILITY = re.compile(r"[^()]+(?::| [-–—]) [^(]")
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
    # Whether it is written as a threat's line is.
    threat: bool = False
    scores: list[str] = field(default_factory=list)
    gear: list[Thing] = field(default_factory=list)
    # Names written as `Knife (none)`.
    removed: list[str] = field(default_factory=list)
    # The description, which is only shown unless it is one of the index's special rules.
    about: list[str] = field(default_factory=list)

    @property
    def features(self) -> list[Feature]:
        """The special rules that the description gives."""
        said = [fold(sentence) for sentence in self.about]
        return [f for f, words in _WORDINGS.items() if any(re.search(words, s) for s in said)]


def split(text: str, purpose: Purpose, owned: Iterable[Thing] = ()) -> StatLine:
    """Splits stats. A line that is exactly how the form wrote an `owned` thing is that thing."""
    known = {str(notation.write(thing)): thing for thing in owned}
    lines = list(filter(None, map(tidy, bounded(say("Stats"), text, STATS_LIMIT).splitlines())))
    typed = (re.sub(r"\([^()]*\)", "", straighten(line)) for line in lines if line not in known)
    found = StatLine(threat=any(map(_THREAT.search, typed)))
    title, wrapped = "", False
    for line in lines:
        goes_on = wrapped and line[0].islower() and not _is_entry(line)
        wrapped = False
        if line in known:
            found.gear.append(known[line])
        elif goes_on or (found.threat and not title and _is_sentence(line)):
            found.about.append(f"{found.about.pop()} {line}" if goes_on else line)
            wrapped = line[-1] not in ".!?)"  # A PDF wraps its sentences.
            if re.search("[0-9]", line) and not StatLine(about=found.about[-1:]).features:
                _remark_on_note(line)
        elif _LIST.fullmatch(line):
            title = fold(line).rstrip(" :")
        elif purpose == "block" and lines[1:] and not title and _is_note(line):
            found.about.append(line)
            _remark_on_note(line)
        else:
            _LineReader(found, title, loose=found.threat and purpose != "change").read(line)
    return found


def _remark_on_note(words: str) -> None:
    remark(say("{typed} is kept as a note, and is not applied.", typed=quote(words)))


def _is_entry(line: str) -> bool:
    """Returns whether a line opens with a score, with gear, or with the title of a list."""
    first = "".join(split_list(_SEPARATOR, line)[:1])
    score = _SCORE.match(straighten(first))
    rest = straighten(first)[score.end() :] if score else first
    weapon = _BRACKETED.match(rest)
    return bool(
        _label_of(rest) in ("", *_NAMES)
        or (score and _SCORE.match(rest))
        or market_thing(listed_gear.take_count(rest)[0])
        or (weapon and _WEAPON.fullmatch(weapon["gear"]) and rest.rstrip(".").endswith(")"))
        or (_LIST.match(rest) and ":" in rest)
    )


def _is_sentence(line: str) -> bool:
    words = re.findall(r"[^\W\d]+", re.sub(r"\([^()]*\)", "", line))
    scores = sum(bool(_SCORE.match(straighten(part))) for part in split_list(_SEPARATOR, line))
    wordy = len(words) > (1 if line.endswith((".", "!")) else 4)
    scored = scores > 1 or (_SCORE.match(straighten(line)) and not line.endswith((".", "!")))
    return wordy and not scored and not _is_entry(line)


def _is_note(line: str) -> bool:
    return is_note(line, (*_NAMES, *LISTS)) and not re.search("[0-9]", line) and not _is_entry(line)


def _label_of(part: str) -> str:
    return re.sub(r"[ :=]*[+-]?[0-9/]*\.?$", "", fold(part))


class _LineReader:
    """Reads the entries on one line. With `loose`, words that are no entry are a description."""

    def __init__(self, found: StatLine, listing: str, *, loose: bool) -> None:
        self.found, self.listing, self.loose = found, listing, loose
        # Whether only scores have come so far. Later, `2 STR damage` is no score.
        self.opening = True
        self.notes: list[str] = []

    def read(self, line: str) -> None:
        if self.loose and "](" in line:
            raise Refusal("I cannot read the link in {typed}. Take it out.", typed=quote(line))
        self.opening = len(_SCORE.findall(_SEPARATOR.sub(" ", straighten(line)))) > 1
        for part in split_list(_SEPARATOR, line):
            if self.notes and _ABILITY.match(self.notes[-1]):
                self.notes[-1] += f", {part}"
                continue
            with possible_mistake():
                while part:
                    part = self._read_start(part)
        self.found.about += self.notes
        for note in self.notes:
            _remark_on_note(note)

    def _read_start(self, part: str) -> str:
        """Reads the scores or the one thing that the part opens with, and returns the rest."""
        # A translated title needs its colon, since many names begin as “Arme de poing” does.
        word = re.match(r"(\w+) [^:]", part)
        named = bool(word and fold(word[1]) in _LEADS and as_typed(word[1]) != word[1])
        if (opens := _LIST.match(part)) and not (named or market_thing(part.partition(" (")[0])):
            self.listing = fold(opens[1])
            return part[opens.end() :]
        if (rest := self._read_scores(part)) is not None:
            return rest
        whole = named or market_thing(listed_gear.take_count(part)[0].partition(" (")[0])
        name = re.sub(r", ?\(", " (", part if whole else _GEAR_LEAD.sub("", part, count=1))
        first = _BRACKETED.match(name)
        if self.loose and not self.listing and self._is_description(name):
            self.opening = False
            self.notes.append(part)
        elif first and first.end() < len(name):
            self._read_entry(first["gear"])
            return name[first.end() :]
        else:
            self._read_entry(name)
        return ""

    def _read_scores(self, part: str) -> str | None:
        """Reads a run of scores, with or without commas, and returns what follows it."""
        rest, run = without_thousands(straighten(part), _MONEY), []
        while score := _SCORE.match(rest):
            if len(rest) <= NAME_LIMIT and market_thing(listed_gear.take_count(rest)[0]):
                break  # As in “2 Armor Piercing Rifle Ammo”.
            run.append(score)
            rest = rest[score.end() :]
        if not run or (self.loose and not self.opening and self._is_description(rest)):
            return None
        for score in run:
            entry = f"{score['label']} {score['n']}" if score["n"] else score["entry"]
            self.found.scores.append(entry)
            if score["aside"]:
                remark_unapplied(score["aside"], quote(score["entry"]))
        # What follows is a name, which stays as it was typed.
        return " ".join(part.split()[-len(rest.split()) :]) if rest else ""

    def _is_description(self, text: str) -> bool:
        """Returns whether the text is neither gear nor a try at a score, such as `12-15 STR`."""
        name, bracket, details = straighten(text).partition("(")
        words = re.findall(r"[^\W\d]+", re.sub(DIE, "", name, flags=re.IGNORECASE))
        if _ABILITY.match(text) and len(words) > 2 and not _WEAPON.fullmatch(text):
            return True
        if bracket:
            # Brackets that hold no die are part of an item's name, which has a limit.
            name += "" if _ARMED.match(details) else f"({details.partition(')')[0]})"
            aside = not (words or re.search("[0-9]", text))
            return aside or len(words) > 5 or len(name) > NAME_LIMIT
        if market_thing(listed_gear.take_count(text)[0]):
            return False
        if re.search(rf"[0-9]|\b(?:{NUMBERED})\b", name):
            return len(words) > 2
        label = re.sub(r" (?:yes|no|on|off|true|false)$", "", " ".join(words).lower())
        return bool(words) and not (candidates(label, _NAMES) or nearest(label, _NAMES, 0.9))

    def _read_entry(self, text: str) -> None:
        """Reads gear, or else leaves the text to be read or refused as a score."""
        label = fold(text).partition("(")[0].strip()
        if _RATING.fullmatch(fold(text)) or (label[-2:] in _LETTERS and label[:-2] in _NAMES):
            raise Unknown(
                "{typed} is a rating, and Hardware's scores are numbers.", typed=quote(text)
            )
        if self.listing and fold(text).rstrip(".") == "none":
            return
        if fold(text).endswith("(none)"):  # Not shown.
            self.found.removed.append(text.rpartition("(")[0].strip())
            return
        fitted = listed_gear.fit_dice(text) if self.loose else text
        name, count = listed_gear.take_count(fitted)
        if self._is_gear(name, counted=name != fitted):
            self.opening = False
            self.found.gear += listed_gear.read_several(name, count, self.listing)
        else:
            self.found.scores.append(without_thousands(text, _MONEY))

    def _is_gear(self, text: str, *, counted: bool) -> bool:
        label = fold(text).partition("(")[0].strip()
        if market_thing(text) or (_UNBRACKETED.search(label) and label.split()[0] not in _NAMES):
            return True
        if "(" in straighten(text):
            return label not in _NAMES and any(map(str.isalpha, label))
        # A number at the end of a name could be a count, or the value of a mistyped score.
        named = any(map(str.isalpha, text)) and not re.search(r"[0-9]\.?$", text)
        scored = candidates(re.sub(r"^[0-9/]+ ?", "", label), _NAMES)
        return bool(self.listing or counted) and named and not scored
