"""Hardware's things stay whole: handed over, come by, rewritten, or left alone by a house rule.

It reads the stored JSON, and adds up Armor for itself.
"""

import json
from collections import Counter
from dataclasses import asdict

from cogs.hardware.records import AMMO, SHEET, WARE
from rules.hardware.catalogue import WARES
from tests.guarantees.invariants import as_gm

# The options that name what is to be got, and those that ask for it to be otherwise.
WAYS_IN = {
    "/hardware item add": "name",
    "/hardware cyberware install": "name",
    "/hardware prototype add": "name",
    "/shop buy": "items",
    "/character set": "stats",
}
OVERRULING = {"size", "die", "kind", "trigger", "cost", "uses", "recharge"}
BURDENS = ("fatigue", "wound", "strain")


def _sheets(state):
    rows = {key: row for (kind, key), row in state.items() if kind == SHEET.name}
    # Through the kind, so that what a release stored is in today's shape.
    return {key: json.loads(SHEET.dump(SHEET.load(row["body"]))) for key, row in rows.items()}


def _things(sheet):
    return [*sheet["items"], *sheet["cyberware"]]


def _tally(things, without=()):
    kept = ({k: v for k, v in thing.items() if k not in without} for thing in things)
    return Counter(json.dumps(each, sort_keys=True) for each in kept)


def _gained(before, after):
    """What a sheet has that it did not have, wear apart."""
    gained = _tally(_things(after), ["wear"]) - _tally(_things(before), ["wear"])
    return [json.loads(each) for each in gained.elements()]


def _what_it_is(thing):
    """A thing, but for its name and what installing it settles."""
    thing = json.loads(json.dumps(thing))
    settled = ["cost"] * (thing["profile"]["effect"] == "conversion")
    return {k: v for k, v in thing.items() if k not in ("name", "wear", "natural_bod", *settled)}


def _check_handed_over(played, before, after):
    to_npc = any(
        not played.after[SHEET.name, key]["owner"] and _gained(before[key], sheet)
        for key, sheet in after.items()
    )

    def everything(sheets):
        things = [thing for sheet in sheets.values() for thing in _things(sheet)]
        # An NPC owes no ammo check.
        return _tally(t | {"wear": t["wear"] | {"fired": None}} if to_npc else t for t in things)

    assert everything(before) == everything(after), played.step
    for key, sheet in after.items():
        assert sheet["armor_lost"] == before[key]["armor_lost"], played.step


def _check_named_ware(played, before, after):
    typed = played.step.typed
    name = typed.get(WAYS_IN[played.step.name], "").casefold()
    wares = {w.name.casefold(): w for w in (*WARES, *played.were(WARE).values())}
    gained = [t for key in before.keys() & after.keys() for t in _gained(before[key], after[key])]
    if name in BURDENS and played.step.name == "/hardware item add" and "kind" not in typed:
        assert all(thing["kind"] == name for thing in gained), played.step
    ware = wares.get(name)
    if not (ware and ware.thing) or OVERRULING & typed.keys():
        return
    if played.step.name == "/hardware prototype add" and ware.price is not None:
        return
    for thing in gained:
        # An implant can be carried loose, and anything can be the name of a homebrew implant.
        if ("slots" in thing) == bool(ware.item):
            assert _what_it_is(thing) == _what_it_is(asdict(ware.thing)), played.step


def _check_issued(played, before, after):
    """A contractor's or a threat's gear that has a market name, and no die of its own."""
    wares = {ware.name: ware.item for ware in WARES if ware.item}
    for key in after.keys() - before.keys():
        for item in after[key]["items"]:
            if item["name"] in wares and not item["profile"]["dice"]:
                assert _what_it_is(item) == _what_it_is(asdict(wares[item["name"]])), played.step


def _check_rewritten(played, before, after):
    """A form that lists the same things leaves each as worn as it was."""
    for key in before.keys() & after.keys():
        was, now = _things(before[key]), _things(after[key])
        if _tally(was, ["wear"]) == _tally(now, ["wear"]):
            assert _tally(was) == _tally(now), played.step


def _check_conversions(played, before, after):
    """Without their Full Body Conversion, nobody has more BOD than before it."""
    natural = played.kept.setdefault("natural BOD", {})

    def converted(sheet):
        return any(each["profile"]["effect"] == "conversion" for each in sheet["cyberware"])

    for key in before.keys() & after.keys():
        was, now = (sheet[key]["scores"]["bod"]["maximum"] for sheet in (before, after))
        if not played.step.name.startswith(("/hardware cyberware", "/shop buy")):
            if was != now or converted(before[key]) != converted(after[key]):
                natural.pop(key, None)
        elif converted(after[key]) and not converted(before[key]):
            natural[key] = was
        elif converted(before[key]) and not converted(after[key]):
            assert now == natural.pop(key, now), played.step
        elif was != now:
            natural.pop(key, None)


async def _check_ignored_ammo(played, before, after):
    """With Ammo ignored, no gun runs out, and a fight's end rolls nothing and spends nothing."""
    ends = played.step.name in ("hw.over", "/scene end", "/scene remove")
    for key in before.keys() & after.keys():
        was, now = before[key], after[key]
        emptied = sum(t["wear"]["empty"] for t in _things(now)) > sum(
            t["wear"]["empty"] for t in _things(was)
        )
        lighter = len(now["items"]) < len(was["items"])
        if (ends and lighter) or (emptied and not _gained(was, now)):
            async with as_gm(played.table, played.after[SHEET.name, key]) as there:
                assert there.house(AMMO) == "tracked", played.step


def _check_lost_actions(played, before, after):
    """A lone action that is lost has hurt nobody."""
    for (kind, key), row in played.after.items():
        if kind == "hardware.turn" and row != played.before.get((kind, key)):
            turn = json.loads(row["body"])
            if len(turn["declared"]) == 1 and "The action is lost." in row["body"]:
                assert not any(block["suffered"] for block in turn["results"]), played.step


async def check(played):
    if played.rewinds:
        played.kept.pop("natural BOD", None)
    if played.rewinds or played.before == played.after:
        return
    before, after, name = _sheets(played.before), _sheets(played.after), played.step.name
    if name == "/hardware item give":
        _check_handed_over(played, before, after)
    if name in WAYS_IN:
        _check_named_ware(played, before, after)
    if name in ("/hardware contractor", "hw.spawn"):
        _check_issued(played, before, after)
    if played.step.form and "gear" in played.step.typed:
        _check_rewritten(played, before, after)
    _check_conversions(played, before, after)
    _check_lost_actions(played, before, after)
    await _check_ignored_ammo(played, before, after)
