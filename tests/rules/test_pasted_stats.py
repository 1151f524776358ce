"""Stats and tests, from wherever they are pasted, and changes to a value."""

import pytest

from cogs.hardware.cards.sheet import SHEETS as HARDWARE
from cogs.lanerunner.cards.sheet import SHEETS as LANERUNNER
from cogs.lanerunner.inputs import parse_test
from cogs.rundown.cards.sheet import SHEETS as BLADE_RUNNER
from rules.errors import Refusal
from rules.hardware import catalogue
from rules.lanerunner import harm
from rules.lanerunner.terms import Derived
from rules.pool import Pool
from rules.rundown.sheet import Reserve

NIX = "AGL 11, BOD 9, CTR 12, ST 4"
SCORES = {
    LANERUNNER: {"Body": "3", "DEX": "4", "Space Operations": "7", "Vitality": "2/6"},
    BLADE_RUNNER: {"STR": "B", "Agility": "A", "Medical Aid": "C", "Health": "2/6"},
    HARDWARE: {"AGL": "11", "Body": "3/9", "CTR": "12", "ST": "4"},
}


def each(form, between="\n", top="", foot=""):
    return lambda scores: top + between.join(form.format(*pair) for pair in scores.items()) + foot


def across(between, edge="", divider=False, name=False):
    def table(scores):
        cells = {**({"Name": "Jin"} if name else {}), **scores, "Armor": ""}
        rows = [cells, *[["---"] * len(cells)] * divider, cells.values()]
        return "\n".join(edge + between.join(row) + edge for row in rows)

    return table


FORMS = {
    "bold labels": each("**{}:** {}"),
    "bold with no space": each("**{}:**{}"),
    "bold lines": each("**{} {}**"),
    "bold values": each("_{}_: `{}`", ", "),
    "bullets": each("- {} {}"),
    "round bullets": each("  •\t{}: {}", "\r\n"),
    "numbers": each("1. {} = {}"),
    "dashes": each("{} – {}"),
    "dots": each("{}.......{}"),
    "middle dots": each("{} {}", " · "),
    "a quote": each("> {} {}"),
    "a heading": each("* {} {}", top="# Jin Okada, 2049\n\n## Attributes\n"),
    "a bold heading": each("{} {}", top="**The courier**\n"),
    "an underlined heading": each("{} {}", top="The courier\n=====\n", foot="\n---"),
    "a plain title": each("{} {}", top="Street Courier\n"),
    "a cell in quotes": each("{} {}", top='"', foot='"'),
    "slashes": each("{} {}", " / "),
    "across, with tabs as spaces": lambda scores: " ".join((*scores, *scores.values())),
    "the name": each("{} {}", top="JIN\nATTRIBUTES AND SKILLS\n"),
    "a labelled name": each("{}: {}", top="Name: Somebody\n"),
    "a title on the line": each("{} {}", ", ", top="**Stats:** "),
    "a fence": each("{}: {}", top="```yaml\n", foot="\n```"),
    "a fence on the line": each("{} {}", " ", top="```", foot="```"),
    "bullets on one line": each("- **{}:** {}", " ", top="## Jin "),
    "a line apart": each("{}\n{}"),
    "no-break spaces": each("{}\u00a0{}\u200b"),
    "a Markdown table": each("| {} | {} |", top="| Stat | Value |\n|:--|--:|\n"),
    "a table with no edges": each("{} | {}", top="Stat | Value\n--- | ---\n"),
    "a table with an empty header": each("|**{}**|{}|", top="| | |\n|---|---|\n"),
    "a table on one line": each("| {} | {} |", " ", top="| Stat | Value | |---|---| "),
    "tabs": each("{}\t{}"),
    "tabs with a header": each("{}\t{}\t", top="Name\tJin\nAttribute\tScore\tNotes\n"),
    "tabs with blanks": each("\t{}\t\t{}\t—", top="\t\t\n", foot="\nArmor\t\t"),
    "tabs on one line": each("{}\t{}", "\t"),
    "across": across("\t"),
    "across, with a name": across("\t", name=True),
    "across, in Markdown": across("|", "|", divider=True),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("game", SCORES, ids=lambda game: game.game)
def test_dressing_comes_off(game, form):
    clean = game.create(each("{} {}", ", ")(SCORES[game]))
    pasted = FORMS[form](SCORES[game])
    assert game.read(pasted, "Jin").value == clean
    for stray in ("banana 2", "banana"):
        with pytest.raises(Refusal, match="banana"):
            game.read(pasted.strip('"') + f"\n{stray}", "Jin")


@pytest.mark.parametrize(
    ("game", "typed", "clean"),
    [
        (BLADE_RUNNER, "Strength B (D10)", "STR B"),
        (BLADE_RUNNER, "Agility A D12 Strength D (d6) Driving B", "AGI A, STR D, Driving B"),
        (BLADE_RUNNER, "Strength\tB\tD10\nEmpathy\td12\tA", "STR B, EMP A"),
        (BLADE_RUNNER, "STR D10 (B), AGI A/D12, INT (d6), EMP 1d10", "STR B, AGI A, INT D, EMP B"),
        (BLADE_RUNNER, "Close Combat C, Firearms (AGI) B", "Hand-to-Hand C, Firearms B"),
        (BLADE_RUNNER, "Nature: Replicant\nSkills: Tech A", "replicant, Tech A"),
        (BLADE_RUNNER, "Nature\tReplicant\nTech\tA", "replicant, Tech A"),
        (BLADE_RUNNER, "# Roy (Replicant)\nTech A", "replicant, Tech A"),
        (BLADE_RUNNER, "Stat\tCurrent\tMax\nHealth\t3\t7", "Health 3/7"),
        (BLADE_RUNNER, "Armor 0, Replicant 0, Broken no, Health +0", ""),
        (
            BLADE_RUNNER,
            "Weapon\tSkill\tDamage\tCrit\nPK-D 5223\tFirearms\t2\td12",
            "Attack PK-D 5223 (Firearms, damage 2, crit d12)",
        ),
        (
            BLADE_RUNNER,
            "Tech B Attack Fist (Force, damage 1)\n## Weapons\n- Gun (Firearms, damage 2)",
            "Tech B, Attack Fist (Force, damage 1), Attack Gun (Firearms, damage 2)",
        ),
        (
            HARDWARE,
            f"{NIX}\n## Gear\n- Rope\n- Medkit\nArmor 1",
            f"{NIX}, Rope (gear), Medkit, Armor 1",
        ),
        (
            HARDWARE,
            f"{NIX}\n**Cyberware:** Jets (d4), Eye",
            f"{NIX}, Jets (Trigger d4), Eye (implant)",
        ),
        (HARDWARE, f"{NIX} Knife (d6) Vest (1 Armor)", f"{NIX}, Knife (d6), Vest (1 Armor)"),
        (HARDWARE, f"{NIX}\nItem\tDamage\tTags\nPike\td8\tbulky", f"{NIX}, Pike (d8, bulky)"),
        (HARDWARE, f"{NIX}, Armor 0, Damping 0, Fatigue 0, Creds 0, Day Rate 0, Dead 0", NIX),
        (
            HARDWARE,
            "3 HP, 18 STR, 6 DEX, 0 WIL, horn (d10, ignores armor), _detachment_",
            "ST 3, BOD 18, AGL 6, CTR 0, horn (d10, piercing), Squad",
        ),
        (HARDWARE, f"{NIX}, pike (d8,\nbulky), knife d6", f"{NIX}, pike (d8, bulky), knife (d6)"),
        (BLADE_RUNNER, "Type: Replicant STR B [D10]", "replicant, STR B"),
        (BLADE_RUNNER, "Attack Jab (Force, damage 1, crit 0)", "Attack Jab (Force, damage 1)"),
        (LANERUNNER, "Attack Jab (BOD + Med, Bleeding 0, rerolls 0)", "Attack Jab (BOD + Med)"),
        (LANERUNNER, "## Stats - Body (BOD): 3 - Dexterity\u00a0DEX 4", "BOD 3, DEX 4"),
        (LANERUNNER, "Armour: torso 2, left-arm 1, Head armour 3", "Armour 2, left arm 1, head 3"),
        (LANERUNNER, "3 BOD, 4 DEX. ", "BOD 3, DEX 4"),
        (LANERUNNER, "BOD\t3\tMedicine\t5\nDEX\t4\tReason\t6", "BOD 3 DEX 4 Medicine 5 Reason 6"),
        (
            LANERUNNER,
            "Aptitude\tScore\tSpecializations\nMedicine\t5\tTriage, Surgery\nReason\t\t",
            "Medicine 5 (Triage, Surgery)",
        ),
        (LANERUNNER, "Armour helmet 1, Armor chest 2", "Armour head 1, Armour torso 2"),
        (LANERUNNER, "Armour body 2, L arm 1, Body 3", "Armour 2, Armour left arm 1, BOD 3"),
        (LANERUNNER, "## Armour\n- Torso: 2\n- Helmet - 1", "Armour torso 2, Armour head 1"),
        (LANERUNNER, "Armour\ttorso\t2", "Armour torso 2"),
        (LANERUNNER, "**Stunned 2**\n**Unconscious**\nBOD 3", "Stunned 2, Unconscious, BOD 3"),
        (LANERUNNER, "Armour head 0, Cyberware BOD 0, Pool Cell 0, Bleeding 0, Afflicted 0", ""),
        (LANERUNNER, "Track 0, Tokens 0, Breathing 0, Injured BOD 0, Vitality -0, BOD +0", ""),
    ],
    ids=lambda value: getattr(value, "game", None),
)
def test_each_game_reads_its_own_forms(game, typed, clean):
    assert game.read(typed).value == game.create(clean)


@pytest.mark.parametrize(
    ("game", "typed", "words"),
    [
        (BLADE_RUNNER, "Strength B (D12)", "B is a d10"),
        (BLADE_RUNNER, "Strength\tB\tD8", "B is a d10"),
        (BLADE_RUNNER, "Strength B D10 D10", "D10"),
        (BLADE_RUNNER, "Firearms (STR) B", "brackets"),
        (BLADE_RUNNER, "Health 4 (tired)", "brackets"),
        (BLADE_RUNNER, "Broken", "at 0"),
        (BLADE_RUNNER, "STR B Gun (Firearms, damage 2)", "Gun"),
        (HARDWARE, f"{NIX}, Gear: Rope 2", "Rope"),
        (HARDWARE, f"{NIX}\nGear\nRope\nArmor", "Armor"),
        (HARDWARE, "4 STA, 10 BOD, 9 CTR\nLuck 3.", "Luck"),
        (HARDWARE, "AGL -1, BOD 9, CTR 9, ST 1", "sign"),
        (LANERUNNER, "banana\nBOD 3", "banana"),
        (LANERUNNER, "**Stuned**\nBOD 3", "Stunned"),
        (LANERUNNER, "**Luck 3**\nBOD 3", "Luck"),
        (LANERUNNER, "# BOD 3, Luck 2\nDEX 3", "Luck"),
        (LANERUNNER, "~~BOD 3~~", "~~"),
        (LANERUNNER, "BOD 3*", r"\*"),
        (LANERUNNER, "BOD .5", r"\.5"),
        (LANERUNNER, "BOD −3", "sign"),
        (LANERUNNER, "| BOD | 3 | 4 |", "BOD 3 4"),
        (LANERUNNER, "BOD\tDEX\n3\t4\t5", "no header"),
        (LANERUNNER, "BOD\tDEX\tLuck\n3\t4\t5", "Luck"),
        (LANERUNNER, "BOD\tDEX\n3\t4\n2\t2", "/npc import"),
        (LANERUNNER, "## Cyberware\nBOD 1", "Cyberware BOD 1"),
        (LANERUNNER, "Armour Vitality 3", "each location"),
        (LANERUNNER, "Armour head torso 3", "each location"),
        (LANERUNNER, "Armour chest 2, Armour torso 1", "twice"),
    ],
    ids=lambda value: getattr(value, "game", None),
)
def test_what_is_left_over_is_refused_by_name(game, typed, words):
    with pytest.raises(Refusal, match=words):
        game.read(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "Vest [1 Armor, bulky]",
        "Vest - 1 Armor, bulky.",
        "Vest 1 Armor bulky",
        "Vest (1 Armor) (bulky)",
    ],
)
def test_a_rule_never_becomes_part_of_an_items_name(typed):
    assert catalogue.read_thing(typed) == catalogue.read_thing("Vest (1 Armor, bulky)")
    assert catalogue.read_thing("Jets d6", "cyberware").trigger == 6
    assert catalogue.read_thing("Red Static, mark 2").name == "Red Static, mark 2"
    with pytest.raises(Refusal, match="goes last"):
        catalogue.read_thing("Pistol (d6) spare")


def test_a_stat_block_gives_the_maximum_too():
    def health(typed, npc=True):
        return BLADE_RUNNER.read(f"STR B, AGI B, {typed}", npc=npc).value.pool(Reserve.HEALTH)

    assert (health("Health 4"), health("Health 7")) == (Pool(4, 4), Pool(7, 7))
    assert health("Health 4/5") == health("Health 4", npc=False) == Pool(4, 5)
    assert (health("Health 4, Max Health 6"), health("Health 0")) == (Pool(4, 6), Pool(0, 5))
    assert LANERUNNER.read("Vitality 2", npc=True).value.pool(Derived.VITALITY) == Pool(2, 2)


@pytest.mark.parametrize(
    ("game", "before", "change", "after"),
    [
        (LANERUNNER, "Vitality 5/6", "Vitality -2", "Vitality 3/6"),
        (LANERUNNER, "Vitality 2/6", "**Vitality:** + 9, Willpower −1", "Vitality 6/6, Will 2"),
        (LANERUNNER, "BOD 3, Medicine 4", "BOD+1, Medicine -1", "BOD 4, Medicine 3"),
        (
            LANERUNNER,
            "Armour 2, Pool Cell 4",
            "Armour chest -1, Cell -3",
            "Armour 1, Pool Cell 1/4",
        ),
        (LANERUNNER, "Bleeding 2, Track 1", "Bleeding -2, Fear +1, Track +1", "Fear 1, Track 2"),
        (LANERUNNER, "Cyberware BOD 2", "Cyberware BOD +1, Max Vit +2", "Cyber BOD 1, Max Vit 5"),
        (
            HARDWARE,
            f"{NIX}, Creds 700",
            "Creds +1,500, ST −9",
            f"{NIX}, Creds 2200".replace("ST 4", "ST 0/4"),
        ),
        (BLADE_RUNNER, "Resolve 2", "Health -9, Resolve +1", "Health 0, Resolve 3"),
        (BLADE_RUNNER, "", "Max Health +2", "Max Health 6"),
    ],
    ids=lambda value: getattr(value, "game", None),
)
def test_a_sign_makes_a_change(game, before, change, after):
    assert game.read_changes(game.create(before), change).value == game.create(after)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("**Medkit**\nBOD 3", "Medkit"),
        ("Vitality -3", "/damage"),
        ("Vitality - 2", "-2 for a change"),
        ("BOD -2", "1 to 20"),
    ],
)
def test_a_doubtful_change_is_refused(change, words):
    with pytest.raises(Refusal, match=words):
        LANERUNNER.read_changes(LANERUNNER.create(""), change)


def test_armour_meets_a_blow_under_any_name_for_its_place():
    sheet = LANERUNNER.create("Armour helmet 1, Armour chest 2")
    stored = type(sheet)(armour={"helmet": 1, "body": 2})
    for worn in (sheet, stored):
        places = [harm.find_location(worn, typed) for typed in ("Head", "helmet", None, "chest")]
        assert [harm.armour_at(worn, place) for place in places] == [1, 1, 2, 2]
    assert LANERUNNER.change(stored, "Armour head 0, Armour torso +1").armour == {"torso": 3}


@pytest.mark.parametrize(
    "typed",
    [
        "**Medicine (First Aid) −2 [2]**.",
        "- `Medicine (First Aid)` with −2 [2]",
        "> “Roll _Medicine_ (First Aid) at a -2 penalty [2].”",
        "Make a Medicine (First Aid) check, with −2 [2]!",
    ],
)
def test_a_test_in_a_sentence(typed):
    assert parse_test(typed) == parse_test("Medicine (First Aid) -2 [2]")


@pytest.mark.parametrize("typed", ["Medicine with 2", "Medicine +2 penalty", "**Medicine** -2 *"])
def test_a_sentence_loses_no_word_that_matters(typed):
    with pytest.raises(Refusal):
        parse_test(typed)
