"""Reads and writes gear in the book's notation, such as `Rifle (d8, bulky, autofire)`."""

import re
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from rules.errors import Refusal
from rules.hardware.items import Implant, Item, Thing
from rules.hardware.labels import ALL_LABELS
from rules.hardware.profile import Ammo, Cause, Profile
from rules.hardware.tags import Tag
from rules.hardware.wording import with_brackets
from rules.names import as_name, shown
from rules.numerals import DIE, remark_on_name, split_list
from rules.remarks import remark_unapplied
from rules.text import (
    N_,
    Notation,
    Term,
    Text,
    as_typed,
    bounded,
    clean_name,
    fold,
    nearest,
    quote,
    say,
    straighten,
    tidy,
    to_type,
)

LENGTH_LIMIT = 300
Sort = Literal["gear", "module", "cyberware"]

_BRACKET = re.compile(r"(?P<name>.*?) ?[(（](?P<inside>[^()（）]*)[)）]\.?")
_COMMA = re.compile("[,;，]")
_TERM = re.compile(
    rf"(?:(?P<use>trigger|damage|dmg|module|hack):? )?(?P<dice>{DIE}(?: ?\+ ?{DIE})*)"
    r"(?P<bonus> ?[+-] ?[0-9]{1,3}\b(?! armou?r| damping))?(?: damage| dmg)?"
    r"|(?P<plus>\+)? ?(?P<points>[0-9]{1,3}) (?P<stop>armou?r|damping)"
    r"|(?P<stop_first>armou?r|damping):? (?P<plus_last>\+)?(?P<points_last>[0-9]{1,3})"
    rf"|(?P<group>{'|'.join(Ammo)}|no)s? ammo"
    r"|costs? (?P<cost>[0-9]{1,2})"
    r"|(?P<word>[a-z]+)"
)
# Brackets, closed or not, that hold a rule and so can be no part of a name.
_RULES = re.compile(rf"\([^()]*\b(?:{DIE}|{'|'.join(Tag)}|armou?r)\b[^()]*\)?", re.IGNORECASE)
_RULE_LIKE = re.compile(rf"[0-9]|\b(?:{'|'.join(Tag)}|armou?r|damping|hp)\b")
# Where unbracketed rules start. After a plain space, only at words that no name ends in.
_UNBRACKETED = re.compile(
    rf"(?<=\w)(?:[,:] ?| [-–—] | (?={DIE}\b|\+?[0-9] (?:armou?r|damping)|bulky|petty))",
    re.IGNORECASE,
)
_WORDS: dict[str, dict[str, Any]] = {
    **{word: {"ranged": word == "ranged"} for word in (N_("ranged"), N_("melee"), N_("unarmed"))},
    **{word: {"cause": word} for word in (N_("gunshot"), N_("cutting"), N_("crushing"))},
    **{
        word: {"form": word} for word in (N_("ammo"), N_("attachment"), N_("thrown"), N_("vehicle"))
    },
}
_PIERCING = re.compile(r"ignores? armou?r")
# After one of these, a die or a number measures something other than the thing's own damage.
_MEASURE = re.compile(
    r"(?:use|charge|dose|round|turn|minute|hour|day|cred|hp|st|sta|stamina)s?\b|heal"
)
_SORTS: dict[str, Sort] = {
    N_("gear"): "gear",
    N_("item"): "gear",
    N_("module"): "module",
    N_("hack"): "module",
    N_("cyberware"): "cyberware",
    N_("implant"): "cyberware",
    N_("trigger"): "cyberware",
}
WORDS = (*_WORDS, *_SORTS)
# What a weapon's name says of its Ammo, in any language. The first match counts.
_GUNS = (
    (r"smart", Ammo.SMART),
    (r"shotgun|flinte|escopeta|fusil à pompe", Ammo.SHOTGUN),
    (r"launch|rocket|bazooka|werfer|raket|lanza[cg]|lance-", Ammo.EXPLOSIVE),
    (r"bow\b|\barrow|bogen|armbrust|^arco\b|^arc$|ballesta|arbalète", Ammo.ARROW),
    (r"pistol|revolver|handgun|hand cannon|\bsmg\b|submachine|revólver|subfusil", Ammo.HANDGUN),
    (r"rifle|carbine|sniper|gun\b|\b[lh]mg\b|gewehr|karabiner|fusil|carabin[ae]", Ammo.RIFLE),
)
_RANGED_NAMES = re.compile(
    r"l[aá]ser|beam|blaster|cannon|grenade|thrower|kanone|grana[td][ae]|cañón"
)
_RANGED_TAGS = {Tag.AUTOFIRE, Tag.SUPPRESS, Tag.BLAST, Tag.IMPACT, Tag.RELOAD, Tag.SMART}
_BLADES = re.compile(
    r"knife|blade|sword|katana|machet|axe\b|razor|claw|jaws|saw\b|wire"
    r"|messer|klinge|schwert|axt\b|cuchill|espada|hacha|navaja|couteau|\blame\b|épée|hache"
)
_CLUBS = re.compile(
    r"\bbat\b|baton|club|hammer|pipe|knuckle|crowbar|clamp|wrench|\barms\b"
    r"|schläger|knüppel|stock\b|porra|martillo|\bbate\b|matraque|marteau|\bbatte\b"
)
_AMMO_CAUSES: dict[Ammo, Cause] = {Ammo.ARROW: "cutting", Ammo.EXPLOSIVE: "crushing"}


@dataclass
class ParsedGear:
    """A name, and what its brackets state."""

    name: str
    sort: Sort | None = None
    # A die that is not said to be for damage, a Trigger or a hack.
    die: int = 0
    trigger: int = 0
    cost: int | None = None
    tags: list[Tag] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    profile: dict[str, Any] = field(default_factory=dict)

    @property
    def shown_name(self) -> Text:
        """Its name for a remark or a refusal: as typed, or as a term if it is the game's own."""
        return shown(as_name(self.name))

    @property
    def bare(self) -> bool:
        """Whether it gives no numbers and no tags."""
        return not (self.die or self.trigger or self.tags or self.profile)


def parse(text: str) -> ParsedGear:
    """Parses gear, and remarks on each number, count or die in it that is not applied."""
    parsed = _split_name(tidy(bounded(say("An item"), text, LENGTH_LIMIT)))
    unread = Refusal(
        "I cannot read the numbers in {typed}. Write one thing, such as: Pistol (d6, bulky)",
        typed=quote(text),
    )
    remark_on_name(parsed.name, ALL_LABELS, unread if parsed.bare else None)
    for note in parsed.notes:
        # What a box holds is no count of boxes.
        if _RULE_LIKE.search(re.sub(r"\bof [0-9][0-9,]*$", "", fold(note))):
            counts = parsed.bare and re.fullmatch(r"[x×]? ?[0-9]{1,2}[x×]?", fold(note))
            remark_unapplied(note, parsed.shown_name, unread if counts else None)
    return parsed


def _split_name(text: str) -> ParsedGear:
    match = _BRACKET.fullmatch(_normalize_brackets(text))
    if _RULES.search(text) and ")" in text and text.count(")") != text.count("("):
        raise Refusal("The brackets in {typed} do not pair up.", typed=quote(text))
    if (inside := _RULES.search(match["name"] if match else text)) and inside[0].endswith(")"):
        raise Refusal(
            "In {typed}, {brackets} goes last, after the whole name.",
            typed=quote(text),
            brackets=inside[0],
        )
    if not match or not match["name"]:
        if inside:
            raise Refusal("{typed} lacks its closing bracket.", typed=quote(text))
        return ParsedGear(text)
    parsed = ParsedGear(match["name"])
    for part in split_list(_COMMA, match["inside"]):
        _read_detail(parsed, part)
    return parsed


def _read_detail(parsed: ParsedGear, part: str) -> None:
    """Reads one part of the brackets. Words that are no rule are notes, unless mistyped."""
    said = _PIERCING.sub(Tag.PIERCING, fold(re.sub(r"[_*`]", "", part)))
    if not said or _all_rules(said):
        for term in _TERM.finditer(said):
            _read_term(parsed, term)
    elif near := _near_tags(said):
        raise Refusal(
            "There is no tag called {typed}. Did you mean {tag}?",
            typed=quote(part),
            tag=near[0],
        )
    elif lead := _leading_rule(parsed, straighten(part)):
        _read_term(parsed, lead)
        rest = straighten(part)[lead.end() :].strip()
        _read_detail(parsed, rest)
        if rest in parsed.notes:
            remark_unapplied(rest, parsed.shown_name)
    else:
        parsed.notes.append(part)


def _near_tags(said: str) -> list[Text]:
    printed = {to_type(Term(tag)): Term(tag) for tag in (*Tag, *_SORTS)}
    tags = {str(tag): tag for tag in printed.values()} | printed
    return [tags[each] for each in nearest(as_typed(said), tags, 0.8)] if len(said) > 3 else []


def _leading_rule(parsed: ParsedGear, part: str) -> re.Match[str] | None:
    """Finds a die or protection with more words after it, as in `d6 fire`."""
    lead = _TERM.match(part.lower())
    if not lead or lead["word"] or (lead["dice"] and (parsed.die or "dice" in parsed.profile)):
        return None
    rest = part.lower()[lead.end() :]
    return lead if rest[:1] in (" ", "+", "/") and not _MEASURE.match(rest.strip()) else None


def _normalize_brackets(text: str) -> str:
    """Puts the rules in round brackets, given such as `Vest - 1 Armor` or `Pike [d8] (bulky)`."""
    text = re.sub(r"\[([^\[\]]*)\](?= ?\(| ?\.?$)", _square_to_round, text)
    if (first := _RULES.search(text)) and text[first.end() :].lstrip().startswith("("):
        return f"{text[: first.end() - 1]}, {text[first.end() :].lstrip()[1:]}"
    for start in _UNBRACKETED.finditer(text) if "(" not in text else ():
        if _all_rules(details := text[start.end() :].rstrip(".")):
            return f"{text[: start.start()]} ({details})"
    return text


def _square_to_round(square: re.Match[str]) -> str:
    return f"({square[1]})" if _all_rules(square[1]) else square[0]


def _all_rules(text: str) -> bool:
    said = fold(text.replace(",", " "))
    terms = list(_TERM.finditer(said))
    whole = " ".join(term[0].strip() for term in terms) == said
    return bool(terms) and whole and all(map(_is_rule, terms))


def _is_rule(term: re.Match[str]) -> bool:
    return not term["word"] or term["word"] in {*Tag, *_WORDS, *_SORTS}


def _read_term(parsed: ParsedGear, term: re.Match[str]) -> None:
    if term["dice"]:
        damage = re.search("damage|dmg", term[0])
        _read_dice(parsed, term["dice"], "damage" if damage else term["use"])
        if bonus := (term["bonus"] or "").strip():
            no_bonus = Refusal("A die takes no bonus. Leave out {typed}.", typed=quote(bonus))
            remark_unapplied(bonus, parsed.shown_name, no_bonus)
    elif stop := term["stop"] or term["stop_first"]:
        points = int(term["points"] or term["points_last"])
        if stop == "damping":
            _set_profile(parsed, damping=points)
        else:
            _set_profile(parsed, armor=points, worn=not (term["plus"] or term["plus_last"]))
    elif term["group"]:
        _set_profile(parsed, ammo=None if term["group"] == "no" else Ammo(term["group"]))
    elif term["cost"]:
        parsed.cost = int(term["cost"])
    elif term["word"] in _SORTS:
        parsed.sort = _SORTS[term["word"]]
    elif term["word"] in _WORDS:
        _set_profile(parsed, **_WORDS[term["word"]])
    elif term["word"] not in parsed.tags:
        parsed.tags.append(Tag(term["word"]))


def _read_dice(parsed: ParsedGear, dice: str, use: str | None) -> None:
    pairs = re.findall(r"([0-9]*)d([0-9]+)", dice)
    sizes = tuple(int(size) for _, size in pairs)
    single = use not in (None, "damage")
    if any(count not in ("", "1") for count, _ in pairs) or (single and sizes[1:]) or 0 in sizes:
        raise Refusal(
            "Give one die, such as d6, or d8+d8 for a pair of weapons, not {dice}.", dice=dice
        )
    if use == "trigger":
        parsed.sort, parsed.trigger = "cyberware", sizes[0]
    elif use == "damage" or sizes[1:]:
        _set_profile(parsed, dice=sizes)
    elif parsed.die:
        raise Refusal(
            "{item} has two dice. Write d8+d8, or say which is the Trigger.",
            item=parsed.shown_name,
        )
    else:
        parsed.sort, parsed.die = _SORTS[use] if use else parsed.sort, sizes[0]


def _set_profile(parsed: ParsedGear, **values: Any) -> None:
    if any(parsed.profile.get(key, value) != value for key, value in values.items()):
        raise Refusal(
            "The brackets of {item} say two things that disagree. Keep one.",
            item=parsed.shown_name,
        )
    parsed.profile |= values


def build(parsed: ParsedGear, like: Profile | None = None) -> Thing:
    """Builds the item or implant. What the brackets omit comes from `like`, or from the name."""
    name, said, die = (
        clean_name(as_name(parsed.name), say("An item's name")),
        dict(parsed.profile),
        parsed.die,
    )
    tags = tuple(tag for tag in parsed.tags if tag not in (Tag.BULKY, Tag.PETTY))
    # A lone die is an implant's Trigger, unless all else about it is a weapon's.
    aimed = "ranged" in said or said.get("form") == "thrown"
    armed = parsed.trigger or aimed or set(tags) - {Tag.CONCEALED} or (like and like.dice)
    if die and parsed.sort != "module" and (parsed.sort != "cyberware" or armed):
        said, die = {"dice": (die,), **said}, 0
        if said["dice"] != (parsed.die,):
            raise Refusal(
                "{item} has too many dice. Write d8+d8 for a pair of weapons.", item=shown(name)
            )
    profile = Profile(tags=tags, notes=as_name(", ".join(parsed.notes)), **said)
    profile = replace(profile, **(_infer_profile(name, profile, like) | said))
    if parsed.sort == "cyberware":
        cost = 1 if parsed.cost is None else parsed.cost
        return Implant(name, cost, parsed.trigger or die, profile)
    if Tag.BULKY in parsed.tags and Tag.PETTY in parsed.tags:
        raise Refusal("{item} cannot be both bulky and petty.", item=shown(name))
    if parsed.cost is not None:
        raise Refusal("Only cyberware has a cost in CTR. Is {item} cyberware?", item=shown(name))
    weightless = Tag.PETTY in parsed.tags or profile.form == "vehicle"
    slots = 2 if Tag.BULKY in parsed.tags else 0 if weightless else 1
    return Item(name, "module" if parsed.sort == "module" else "gear", slots, die, profile=profile)


def _infer_profile(name: str, profile: Profile, like: Profile | None) -> dict[str, Any]:
    if like:
        return {key: getattr(like, key) for key in ("ranged", "ammo", "cause", "form", "effect")}
    name = fold(name)
    ammo = profile.ammo or next((group for words, group in _GUNS if re.search(words, name)), None)
    if not profile.dice and (profile.form == "ammo" or re.search(r"\bammo$", name)):
        # “Explosive Rifle Ammo” is for rifles.
        named = (Ammo(word) for word in reversed(name.split()) if word in {*Ammo})
        return {"form": "ammo", "ammo": next(named, ammo)}
    if not profile.weapon:
        return {}
    if ammo:
        return {"ranged": True, "ammo": ammo, "cause": _AMMO_CAUSES.get(ammo, "gunshot")}
    return {
        "ranged": bool(_RANGED_TAGS & set(profile.tags) or _RANGED_NAMES.search(name)),
        "cause": "cutting" if _BLADES.search(name) else "crushing" if _CLUBS.search(name) else "",
    }


def write(thing: Thing) -> Text:
    """Writes a thing with just enough for `parse` and `build` to make it again."""
    profile = thing.profile
    blank = replace(profile, ammo=None, form="")
    usual = replace(
        blank, **{"ranged": False, "cause": "", **_infer_profile(thing.name, blank, None)}
    )
    group = say("{group} ammo", group=profile.ammo) if profile.ammo else say("no ammo")
    unusual = (
        (say("ranged") if profile.ranged else say("melee"), profile.ranged != usual.ranged),
        (group, profile.ammo != usual.ammo),
        (Term(profile.cause), profile.cause not in ("", usual.cause)),
        (Term(profile.form), profile.form not in ("", usual.form)),
    )
    words = [word for word, differs in unusual if differs]
    if isinstance(thing, Item):
        lead: list[Text] = [Notation(f"d{thing.die}"), say("hack")] if thing.die else []
        ruled = lead or thing.size or words or replace(profile, notes="").details()
        details = [*lead, *profile.details(*thing.size), *words, *([] if ruled else [say("gear")])]
        return with_brackets(shown(thing.name), details)
    details = profile.details()
    if profile.dice:
        details[0] = say("damage {dice}", dice=details[0])
    details += words
    details.append(say("Trigger d{die}", die=thing.trigger) if thing.trigger else say("cyberware"))
    details += [say("cost {n}", n=thing.cost)] * (thing.cost != 1)
    return with_brackets(shown(thing.name), details)
