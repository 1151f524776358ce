"""Creds, and buying: reading an order, and filling it whole or not at all."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.dice import Dice
from rules.errors import Refusal, within
from rules.events import Outcome, happened
from rules.hardware import catalogue, inventory, protection
from rules.hardware.attributes import Attribute
from rules.hardware.catalogue import armory
from rules.hardware.catalogue.cyberware import count_tools
from rules.hardware.catalogue.ware import Ware, ware_of
from rules.hardware.events.sheet import CredsNow, ScoreNow, SlotsNow, SurgeryRolled
from rules.hardware.items import SLOTS
from rules.hardware.names import shown
from rules.hardware.profile import Ammo
from rules.hardware.sheet import CREDS_LIMIT, Sheet
from rules.pool import Pool
from rules.text import (
    Text,
    bounded,
    fold,
    listing,
    plural,
    quote,
    say,
    sentences,
    straighten,
    unfilled,
    unknown,
)

ORDER_LENGTH = 1500
ORDER_LIMIT = 40
COUNT_LIMIT = 99
_COUNTED = (
    re.compile(r"(?P<name>.+?)(?: \(?[x×*]|[×*]) ?(?P<count>[0-9]{1,9})\)?", re.IGNORECASE),
    re.compile(r"(?P<count>[0-9]{1,9})(?: ?[x×*])? (?P<name>.+)", re.IGNORECASE),
)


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

    def _counted(self, what: Text) -> Text:
        return say("{ware} x{n}", ware=what, n=self.count) if self.count > 1 else what

    @property
    def label(self) -> Text:
        return self._counted(shown(self.ware.name))

    @property
    def text(self) -> Text:
        return self._counted(self.ware.text)


def _words(name: str) -> list[str]:
    return re.findall(r"[^\s\"',]+", fold(name))


def find_ware(typed: str, wares: Sequence[Ware]) -> Ware:
    """Finds a ware by its name, as a card shows it, or by whole words that only one name has."""
    wanted = _words(re.sub(r" ?\([^()]*\)| · .*", "", straighten(typed)))
    singular = [*wanted[:-1], wanted[-1].removesuffix("s")] if wanted else []
    found = [ware for ware in wares if fold(ware.name) == fold(typed)]
    for words in (wanted, singular):
        found = found or [ware for ware in wares if _words(ware.name) == words]
    for words in (wanted, singular):
        found = found or [ware for ware in wares if words and set(words) <= set(_words(ware.name))]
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
    parts = re.split(r"[,;\n，、](?![^()]*\))", bounded("An order", text, ORDER_LENGTH))
    parts = [straighten(part) for part in parts if fold(part)]
    if not parts:
        raise Refusal("Name what to buy, such as: Medkit x2, Machete")
    within(say("The number of things in one order"), len(parts), 1, ORDER_LIMIT)
    wares, order = [*own, *catalogue.WARES, *armory.SPECIAL_ROUNDS], []
    for part in parts:
        whole = any(fold(ware.name) == fold(part) for ware in wares)
        counted = None if whole else next(filter(None, (c.fullmatch(part) for c in _COUNTED)), None)
        name, number = (counted["name"], int(counted["count"])) if counted else (part, 1)
        order.append(Line(_read_ware(name, wares, free), number))
    return [replace(line, ware=_match_ammo_to_gun(line.ware, sheet, order)) for line in order]


def _read_ware(name: str, wares: Sequence[Ware], free: bool) -> Ware:
    """Finds a ware. Numbers in brackets must be the entry's own, so that none is silently lost."""
    if "(" not in name or any(fold(name) in (fold(str(w)), fold(w.name)) for w in wares):
        return find_ware(name, wares)
    typed = catalogue.read_thing(name)
    if free:
        return ware_of(typed, 0)
    ware = find_ware(name, wares)
    said, real = typed.profile, (ware.thing or typed).profile
    numbers = zip(
        (said.dice, said.armor, said.damping), (real.dice, real.armor, real.damping), strict=True
    )
    if any(mine and mine != its for mine, its in numbers) or set(said.tags) - set(real.tags):
        raise Refusal("The market has {ware}. The Admin adds others with /shop stock.", ware=ware)
    return ware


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


def buy(sheet: Sheet, order: Sequence[Line], dice: Dice, *, free: bool = False) -> Outcome[Sheet]:
    if reasons := shortfalls(sheet, order, free=free):
        raise Refusal(sentences(*reasons, say("Nothing is bought.")))
    after = sheet if free else replace(sheet, creds=sheet.creds - sum(x.price for x in order))
    for line in order:
        if line.ware.implant and line.ware.grades > 1:
            tools = replace(line.ware.implant.profile, notes=count_tools(line.count))
            after = inventory.install(after, replace(line.ware.implant, profile=tools)).sheet
        elif thing := line.ware.thing:
            for _ in range(line.count):
                after = inventory.acquire(after, thing).sheet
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
