"""Every ware by every way in, counts as people write them, and where shredding falls."""

import json
import random
from dataclasses import replace

import pytest

from cogs.hardware.records import SHEET
from rules.errors import Refusal
from rules.hardware import catalogue, inventory, market, notation, protection, stats
from rules.hardware.attributes import Attribute
from rules.hardware.items import Item
from tests.rules.test_hardware_gear import buy, nix

ARMOURS = ("Helmet", "Riot Shield", "Kevlar Vest", "Assault Suit", "Subdermal Armor")
COUNTS = (
    *("{name} x{n}", "{name} ×{n}", "{name} x {n}", "{name}*{n}", "{name} {n}x", "{name} {n}"),
    *("{name} ({n})", "{name}({n})", "{name} [{n}]", "{name} (x{n})", "{name} ({n}x)"),
    *("{name}: {n}", "{name} - {n}", "{name} qty {n}", "{name} ({n} pcs)", "{name} ({word})"),
    *("{n} {name}", "{n}x {name}", "{n} x {name}", "{n}x{name}", "x{n} {name}", "({n}) {name}"),
    *("{word} {name}", "{n} of {name}", "{shown} x{n}", "{n} {shown}", "{shown} ({n})"),
)


def test_every_ware_is_the_same_by_every_way_in():
    for ware in (ware for ware in catalogue.WARES if ware.thing):
        name, bought = ware.name, buy(nix(), ware.name, free=True)
        written = str(notation.write(ware.thing))
        if ware.item:
            ways = [
                catalogue.compose_item(text, "normal", 0, None) for text in (name, name.upper())
            ]
        else:
            ways = [catalogue.read_thing(name, "cyberware")]
        if ware.price is not None:
            ways += [catalogue.read_thing(written), *nix(name).things, *nix(written).things]
        assert set(ways) == {ware.thing}, name
        assert inventory.acquire(nix(), ware.thing).sheet == bought, name
        assert stats.change(nix(), name).things == bought.things, name


@pytest.mark.parametrize(
    ("text", "shown", "slots"),
    [
        ("Sledgehammer (gear)", "Sledgehammer (d10, bulky, slow)", 2),
        ("Kevlar Vest (gear)", "Kevlar Vest", 1),
        ("Machete (bulky, rusty)", "Machete (d6, bulky, rusty)", 2),
        ("Zip ties (box of 1,000)", "Zip ties (box of 1,000)", 0),
        ("Sledgehammer (d8)", "Sledgehammer (d8)", 1),
    ],
)
def test_brackets_add_to_a_ware_unless_they_give_numbers(text, shown, slots):
    item = catalogue.read_item(text)
    assert (str(item), item.slots) == (shown, slots)


def test_a_modules_die_is_read_wherever_it_is_given():
    for text, die, kind in (("Spike d6", 0, "module"), ("Spike (d6)", 6, None), ("Spike", 6, None)):
        assert str(catalogue.compose_item(text, "normal", die, kind)) == "Spike (Module d6)"
    with pytest.raises(Refusal, match="two different dice"):
        catalogue.compose_item("Spike d6", "normal", 8, None)


def test_only_a_burdens_own_name_is_a_burden():
    kinds = {"Fatigue": "fatigue", "Gunshot wound": "wound", "Strain (Major)": "strain"}
    kinds |= dict.fromkeys(("Fatigues", "Wound dressing", "Virus strain", "Wound (d6)"), "gear")
    assert {name: catalogue.read_item(name).kind for name in kinds} == kinds


def test_a_count_is_read_however_it_is_written():
    rng = random.Random(1)
    for ware in catalogue.WARES:
        for shape in rng.sample(COUNTS, 4):
            n, word = rng.choice(((2, "two"), (3, "Three")))
            text = shape.format(name=ware.name, shown=ware, n=n, word=word)
            assert market.read_order(text, nix(), ()) == [market.Line(ware, n)], text


@pytest.mark.parametrize(
    "text",
    [
        *("Medkit (1.5)", "Medkit (-1)", "Medkit -1", "Medkit (2 boxes)", "Medkit (a few)"),
        *("Medkit · 2", "2 Medkit x2", "Medkit (2) x3", "Machete (d6, x2)", "Medkit, 2"),
        *("Machete (petty)", "Ping (d12)", "AXE"),
    ],
)
def test_nothing_in_an_order_is_silently_dropped(text):
    with pytest.raises(Refusal):
        market.read_order(text, nix(), ())


def test_a_number_in_a_name_is_no_count():
    order = market.read_order("Swesson 409, 409 revolver 2, Helmet · 1,000", nix(), ())
    assert [line.count for line in order] == [1, 2, 1]
    assert market.read_order("9 mm pistol (d6)", nix(), (), free=True)[0].count == 1


def test_each_shred_takes_one_armor_and_a_release_reads_the_same():
    rng = random.Random(2)
    for _ in range(60):
        gear = ", ".join(rng.choices(ARMOURS, k=rng.randint(0, 4)))
        whole = sheet = nix(f"Armor {rng.randint(0, 2)}, {gear}")
        for lost in range(1, protection.armor(whole) + 1):
            sheet = protection.shred(sheet).sheet
            assert protection.armor(sheet) == protection.armor(whole) - lost
            old = json.loads(SHEET.dump(whole)) | {"shredded": lost}
            assert SHEET.load(json.dumps(old)) == sheet
            ruined = replace(sheet, items=(*sheet.items, *sheet.items[:1]))
            assert protection.armor(ruined) >= protection.armor(sheet)
            form = map(str, (*stats.form_lines(sheet), stats.gear_lines(sheet)))
            assert stats.rewrite(sheet, "\n".join((*form, "Rope (gear)"))) == replace(
                sheet, items=(*sheet.items, Item("Rope"))
            )
        assert protection.mended(sheet) == whole


def test_the_old_body_outlasts_a_second_conversion_and_follows_surgery():
    sheet = buy(nix(), "Full Body Conversion x2", free=True)
    operated = buy(sheet, "Muscular Recomposition", 5, 5, 5, free=True)
    for start, maxima in ((sheet, [20, 9]), (operated, [15, 15])):
        once = inventory.uninstall(start, start.cyberware[0]).sheet
        twice = inventory.uninstall(once, once.cyberware[0]).sheet
        assert [each.scores[Attribute.BOD].maximum for each in (once, twice)] == maxima
