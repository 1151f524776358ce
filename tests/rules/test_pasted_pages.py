"""Pages of stat blocks, and spreadsheets with a row for each character."""

import pytest

from bot.reading import stat_blocks
from cogs.hardware.cards.sheet import SHEETS as HARDWARE
from cogs.lanerunner.cards.sheet import SHEETS as LANERUNNER
from cogs.rundown.cards.sheet import SHEETS as BLADE_RUNNER
from rules.errors import Refusal
from rules.hardware.stance import Feature

GUN = "Gun (Firearms, damage 2)"
CREW = {"Kade 2": f"STR B, Firearms A, replicant, Attack {GUN}", "Moss": "STR D, Health 3"}
CSV = f'Name,STR,Firearms,Health,Replicant,Attacks\nKade 2,B,A,,x,"{GUN}"\nMoss,d6,,3,FALSE,\n'


def read(game, text):
    blocks = stat_blocks.parse_page(text, game.words).blocks
    return {block.name: game.build(block.stats, npc=True).value for block in blocks}


def separated(by):
    return CSV.replace(",", by).replace(f"{by} ", ", ")


def blocks(form, between="\n", entries=", "):
    return between.join(
        form.format(n, stats.replace(", ", entries, 2)) for n, stats in CREW.items()
    )


@pytest.mark.parametrize(
    "text",
    [
        *(CSV, separated(";"), separated("\t"), separated("\t").replace('"', "")),
        f"sep=;\r\n{separated(';')}".replace("\n", "\r\n"),
        f"My crew,,\n\n{CSV},,,\n\n",
        CSV.replace("\n", ",,\n").replace("Name,STR", " NAME , strength"),
        CSV.replace("Attacks", "Attacks,Notes").replace('"\n', '",Tall\n').replace("E,\n", "E,,\n"),
        "\n".join(f"|{row}|" for row in separated("|").replace('"', "").splitlines()),
        CSV.replace(",3,", ",3.0,") + "Total,,,3,,\n",
        "Name,Stats\n" + blocks('{},"{}"'),
        "Name,Stats\n" + blocks('{},"{}"', entries="\n"),
        *(blocks(form) for form in ("## {}\n\n{}\n", "**{}**\n{}", "{}\n{}", "{}:\n{}\n")),
        *(blocks(form) for form in ("{}: {}", "- **{}** – {}", "Name: {}\n{}", "{}\t{}")),
        "# The crew\n\n" + blocks("## {}\n### Attributes\n- {}", entries="\n- "),
        blocks("{}\n{}", "\n---\n", "\n"),
    ],
)
def test_a_crew_in_any_form(text):
    assert read(BLADE_RUNNER, text) == {n: BLADE_RUNNER.stat_block(s) for n, s in CREW.items()}


def test_what_is_not_a_character_is_named():
    page = stat_blocks.parse_page(
        "Crew list\nName,BOD,Player\nJin,3,Sam\nSpare,,\n", LANERUNNER.words
    )
    assert list(map(str, page.left_out)) == [
        "“Crew list”",
        "the Player column",
        "“Spare”, which has no stats",
    ]
    page = stat_blocks.parse_page("# Crew\nThey fly at dawn.\n## Jin\nBOD 3", LANERUNNER.words)
    assert list(map(str, page.left_out)) == ["“Crew”, which has no stats"] and len(page.blocks) == 1


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Name,BOD,DEX\nJin,3,4,5", "Jin: It has more cells"),
        ("Name,BOD,DEX\nJin,3", "Jin: It has fewer cells"),
        ("Name,BOD,DEX\n,3,4", "Row 2: It has stats but no name"),
        ('Name,BOD,DEX\n"Jin,3,4\nSol,2,2', "quotes"),
        ("Name,BOD,Luck\nJin,3,4", "Luck"),
        ("Name,BOD,Vitality\nJin,3,03-May", "03-May"),
        ("Name,BOD,DEX\nJin,see the notes,4", "“see the notes” in the BOD column"),
        ("Name,BOD,DEX\nJin,#N/A,4", "“#N/A” in the BOD column"),
        ("Name,BOD,DEX\nJin,3.500,4", "whole number"),
        ("BOD\tDEX\n3\t4\n2\t2", "Name column"),
        ("BOD 3\n\nSol\nBOD 2", "has no name"),
        ("Jin\nBOD 3\nLuck 2\nDEX 3", "Luck"),
        ("Name,BOD\n" + "Jin,3\n" * 101, "100 at a time"),
        ("Jin\n" * 2001, "2,000 lines"),
    ],
    ids=lambda text: text[:20],
)
def test_a_page_that_could_be_misread_is_refused(text, words):
    with pytest.raises(Refusal, match=words):
        read(LANERUNNER, text)


def test_a_threat_keeps_its_description_and_the_rules_in_it():
    page = (
        "Sentry Gun\n4 Armor, 14 BOD, 10 CTR, chaingun (d10, blast)\n• Cannot move.\n"
        "• Hardened: It shrugs off whatever its\nplating (4 Armor) stops.\n"
        "Bog Lurker\n5 HP, 1 Armor, 11 STR, 9 DEX, 0 WIL, claws (d6+d6) or bite (d8)\n"
        "• Armor is no use to it."
    )
    sentry, lurker = read(HARDWARE, page).values()
    assert sentry.features == (Feature.HARDENED, Feature.MACHINE, Feature.IMMOBILE)
    assert sentry.traits[1] == "Hardened: It shrugs off whatever its plating (4 Armor) stops."
    assert [item.name for item in lurker.items] == ["claws", "bite"]
    assert (lurker.traits, lurker.features, lurker.down) == (("Armor is no use to it.",), (), False)
