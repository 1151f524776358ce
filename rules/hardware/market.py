"""Creds, and buying: reading an order, and filling it whole or not at all."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

from rules import counts
from rules.counts import with_count
from rules.dice import Dice
from rules.errors import Refusal, within
from rules.events import Outcome, happened
from rules.hardware import catalogue, inventory, notation, protection
from rules.hardware.attributes import Attribute
from rules.hardware.catalogue import armory
from rules.hardware.catalogue.cyberware import count_tools
from rules.hardware.catalogue.ware import Ware, ware_of
from rules.hardware.events.sheet import CredsNow, ScoreNow, SlotsNow, SurgeryRolled
from rules.hardware.items import SLOTS, Item
from rules.hardware.profile import Ammo
from rules.hardware.sheet import CREDS_LIMIT, Sheet
from rules.messages.language import ENGLISH
from rules.names import shown
from rules.numerals import GROUPED, split_list, ungrouped
from rules.pool import Pool
from rules.text import (
    Text,
    as_typed,
    bounded,
    fold,
    listing,
    plural,
    quote,
    say,
    sentences,
    straighten,
    to_type,
    typed_language,
    unfilled,
    unknown,
)
from rules.text.spelling import spelling, spellings

ORDER_LENGTH = 1500
ORDER_LIMIT = 40
COUNT_LIMIT = 99
_SEPARATOR = re.compile(r"[,;\n，、](?![^()]*\))")
# As the market's cards put it after a ware.
_PRICE = re.compile(rf" · (?:({GROUPED}|[0-9]{{1,15}})|not for sale)")


@dataclass(frozen=True)
class Line:
    ware: Ware
    count: int = 1

    def __post_init__(self) -> None:
        most = self.ware.grades if self.ware.grades > 1 else COUNT_LIMIT
        within(say("The count of {ware}", ware=shown(self.ware.name)), self.count, 1, most)

    @property
    def price(self) -> int:
        return (self.ware.price or 0) * self.count

    @property
    def ctr(self) -> int:
        """The maximum CTR that it costs, not counting a Full Body Conversion's half."""
        implants = self.count if self.ware.grades == 1 else 1
        return self.ware.implant.cost * implants if self.ware.implant else 0

    @property
    def slots(self) -> int:
        return self.ware.item.slots * self.count if self.ware.item else 0

    @property
    def label(self) -> Text:
        return with_count(shown(self.ware.name), self.count)

    @property
    def text(self) -> Text:
        return with_count(self.ware.text, self.count)


@lru_cache(maxsize=1024)  # Every name is split for each reading of each entry in an order.
def _words(name: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[^\s\"',]+", fold(name)))


def _matching(typed: str, wares: Sequence[Ware]) -> list[Ware]:
    wanted = _words(re.sub(r" ?\([^()]*\)", "", straighten(typed)))
    singular = (*wanted[:-1], wanted[-1].removesuffix("s")) if wanted else ()
    found = [ware for ware in wares if fold(ware.name) == fold(typed)]
    for words in (wanted, singular):
        found = found or [ware for ware in wares if _words(ware.name) == words]
    found = found or _matching_translated(typed, wares)
    for words in (wanted, singular):
        found = found or [ware for ware in wares if words and set(words) <= set(_words(ware.name))]
    return found


def _matching_translated(typed: str, wares: Sequence[Ware]) -> list[Ware]:
    """Matches names in the table's language: whole, or else by some of their words."""
    if (language := typed_language()) is ENGLISH:
        return []
    names = [(set(name), ware) for ware in wares for name in spellings(shown(ware.name), language)]
    plain = counts.singulars(as_typed(re.sub(r" ?\([^()]*\)", "", typed)))
    tries = product((set.__eq__, set.issubset), filter(None, map(spelling, plain)))
    found = ([ware for name, ware in names if fits({*words}, name)] for fits, words in tries)
    return next(filter(None, found), [])


def find_ware(typed: str, wares: Sequence[Ware]) -> Ware:
    """Finds a ware by its name, as a card shows it, or by whole words that only one name has."""
    found = _matching(typed, wares)
    if not found:
        names = (ware.name for ware in wares)
        raise unknown(
            unfilled("There is no market entry called {name}."),
            typed,
            names,
            say("See /shop browse."),
            shown,
        )
    # The table's own entry stands in for the book's of the same name.
    if len({fold(ware.name) for ware in found}) > 1:
        some = [shown(ware.name) for ware in found[:6]] + [say("another")] * bool(found[6:])
        raise Refusal(
            "{typed} could be {names}. Type a little more.",
            typed=quote(typed),
            names=listing(some, "or"),
        )
    return found[0]


def read_order(text: str, sheet: Sheet, own: Sequence[Ware], *, free: bool = False) -> list[Line]:
    """Reads a typed order. `own` is the table's stock. A `free` order can hold any written gear."""
    parts = split_list(_SEPARATOR, bounded(say("An order"), text, ORDER_LENGTH))
    parts = [straighten(part) for part in parts if fold(part)]
    if not parts:
        raise Refusal("Name what to buy, such as: Medkit x2, Machete")
    within(say("The number of things in one order"), len(parts), 1, ORDER_LIMIT)
    order = [_read_line(part, own, free) for part in parts]
    return [replace(line, ware=_match_ammo_to_gun(line.ware, sheet, order)) for line in order]


def _read_line(part: str, own: Sequence[Ware], free: bool) -> Line:
    wares = [*own, *catalogue.WARES, *armory.SPECIAL_ROUNDS]
    priced = None if catalogue.find_ware(part, own) else _PRICE.search(part)
    typed = part.replace(priced[0], "", 1) if priced else part

    def known(name: str) -> bool:
        return bool(catalogue.find_ware(name, own) or ("(" not in name and _matching(name, wares)))

    name, count = counts.take_count(typed, known, eager=True)
    line = Line(_read_ware(name, wares, own, free), count)
    prices = (line.ware.price, line.price)
    if priced and priced[1] and int(ungrouped(priced[1][:20])) not in prices:
        raise Refusal(
            "{typed} is not the price of {ware}. For several, write x2.",
            typed=quote(priced[1]),
            ware=shown(line.ware.name),
        )
    return line


def _read_ware(name: str, wares: Sequence[Ware], own: Sequence[Ware], free: bool) -> Ware:
    """Finds a ware. All in its brackets must be the entry's own, so that none is silently lost."""
    listed = (fold(to_type(t)) for ware in _matching(name, wares) for t in (ware.name, ware.text))
    if "(" not in name or fold(as_typed(name)) in listed:
        return find_ware(name, wares)
    if free:
        return ware_of(catalogue.read_thing(name, own=own), 0)
    ware, said = find_ware(name, wares), notation.parse(name)
    if not (ware.has_rules(said) and all(map(ware.restated_by, said.notes))):
        raise Refusal("The market has {ware}. The Admin adds others with /shop stock.", ware=ware)
    return ware


def fit_rounds(item: Item, sheet: Sheet) -> Item:
    """Returns special rounds as made for that sheet's guns, and any other item as it is."""
    rounds = next((ware for ware in armory.SPECIAL_ROUNDS if ware.item == item), None)
    return (rounds and _match_ammo_to_gun(rounds, sheet, ()).item) or item


def _match_ammo_to_gun(ware: Ware, sheet: Sheet, order: Sequence[Line]) -> Ware:
    if ware not in armory.SPECIAL_ROUNDS:
        return ware
    things = [*sheet.things, *(line.ware.thing for line in order if line.ware.thing)]
    groups = {t.profile.ammo for t in things if t.profile.weapon and t.profile.ammo}
    if len(groups) != 1:
        example = armory.ammo_for_group(ware, min(groups, default=Ammo.RIFLE)).name
        raise Refusal(
            "Say which guns the {ware} are for, as in {example}.",
            ware=shown(ware.name),
            example=shown(example),
        )
    return armory.ammo_for_group(ware, groups.pop())


def shortfalls(sheet: Sheet, order: Sequence[Line], *, free: bool = False) -> list[Text]:
    """Returns the reasons why an order cannot be filled, each with how much is lacking."""
    price, slots = sum(line.price for line in order), sum(line.slots for line in order)
    room = max(0, SLOTS - sheet.slots_used)
    said: list[Text] = [
        say(
            "{ware} is not for sale: only the Admin can hand it out, with free.",
            ware=shown(line.ware.name),
        )
        for line in order
        if line.ware.price is None and not free
    ]
    if price > sheet.creds and not free:
        said.append(
            plural(
                price,
                "That costs {n:,} Cred, and they have {creds:,}: {short:,} short.",
                "That costs {n:,} Creds, and they have {creds:,}: {short:,} short.",
                creds=sheet.creds,
                short=price - sheet.creds,
            )
        )
    if slots > room:
        said.append(
            plural(
                slots,
                "That takes {n} slot, with {free} free: {short} short.",
                "That takes {n} slots, with {free} free: {short} short.",
                free=room,
                short=slots - room,
            )
        )
    return said


def install(sheet: Sheet, line: Line, cost: int | None = None) -> Outcome[Sheet]:
    """Fits a line's implants. Several of one that has grades make a single, better one."""
    implant, count, after = line.ware.implant, line.count, sheet
    assert implant
    if line.ware.grades > 1 and count > 1:
        tools = replace(implant.profile, notes=count_tools(count))
        implant, count = replace(implant, profile=tools), 1
    for _ in range(count):
        after = inventory.install(after, implant, cost).sheet
    return happened(after, *inventory.implant_events(sheet, after))


def deliver(sheet: Sheet, order: Sequence[Line], *, free: bool = False) -> Sheet:
    """Takes an order's price and adds its things, or refuses it whole. It rolls no dice."""
    if reasons := shortfalls(sheet, order, free=free):
        raise Refusal(sentences(*reasons, say("Nothing is bought.")))
    after = sheet if free else replace(sheet, creds=sheet.creds - sum(x.price for x in order))
    for line in order:
        if line.ware.implant:
            after = install(after, line).sheet
        elif line.ware.item:
            after = inventory.carry(after, line.ware.item, line.count).sheet
    return after


def buy(sheet: Sheet, order: Sequence[Line], dice: Dice, *, free: bool = False) -> Outcome[Sheet]:
    after = deliver(sheet, order, free=free)
    scores = (ScoreNow(a, pool) for a, pool in after.scores.items() if pool != sheet.scores[a])
    outcome = happened(after, *scores, *protection.change_events(sheet, after))
    # Last, so that no die is drawn for an order that is then refused.
    for attribute in (x.ware.surgery for x in order for _ in range(x.count) if x.ware.surgery):
        outcome = outcome.followed_by(_roll_surgery(outcome.sheet, attribute, dice))
    return outcome.plus(CredsNow(after.creds), SlotsNow(after.slots_used))


def _roll_surgery(sheet: Sheet, attribute: Attribute, dice: Dice) -> Outcome[Sheet]:
    faces = tuple(dice.roll(6) for _ in range(3))
    cost = sum(implant.cost for implant in sheet.cyberware) if attribute is Attribute.CTR else 0
    score = max(1, sum(faces) - cost)
    pool = Pool(score, score)
    sheet = inventory.with_natural_bod(sheet, score) if attribute is Attribute.BOD else sheet
    return happened(sheet.with_score(attribute, pool), SurgeryRolled(attribute, faces, cost, pool))


def add_creds(sheet: Sheet, amount: int, *, veiled: bool = False) -> Outcome[Sheet]:
    """Adds Creds, or takes them if negative. A veiled sheet stops at the limit, unrefused."""
    amount = min(amount, CREDS_LIMIT - sheet.creds) if veiled else amount
    if (creds := sheet.creds + amount) < 0:
        raise Refusal(
            plural(
                sheet.creds,
                "They have {n:,} Cred: {short:,} short.",
                "They have {n:,} Creds: {short:,} short.",
                short=-creds,
            )
        )
    return happened(
        replace(sheet, creds=within(say("Creds"), creds, 0, CREDS_LIMIT)), CredsNow(creds)
    )
