"""Hardware in /help and the demo, and the job that it offers as an opening scene."""

from bot.guides import Cue, Guide
from bot.scenes import lifecycle
from bot.start import Opening
from bot.table import Table
from bot.ui.card import Show
from bot.ui.pictures import Face
from cogs.hardware.actions import fights
from cogs.hardware.topics import TOPICS
from rules.hardware.threats import THREATS
from rules.text import say

ACCENT = "#b6e33b"
_NIX = (
    "AGL 11, BOD 9, CTR 12, ST 4, Creds 5000, Akuma Standard Pistol, Handgun Ammo, Helmet, "
    "Cyberdeck, Overheat, Blackout (d6, hack)"
)
_ROOK = (
    "AGL 13, BOD 14, CTR 8, ST 6, Creds 2000, Kuang X.20 Assault Rifle, Rifle Ammo, Kevlar Vest, "
    "Frag, Medkit, Cybereyes"
)

GUIDE = Guide(
    "Hardware",
    say("d20 saves, cyberware and hacks"),
    (
        ("/save attribute:agl score:11", say("A first roll, with no sheet.")),
        (
            "/character create game:hardware name:Moth",
            say("Rolls a character; saves are buttons on the sheet."),
        ),
        ("/shop grant amount:5000", say("As the Admin, pays each of the crew.")),
        ("/shop browse", say("The market, with a basket.")),
        ("/hardware damage amount:d8", say("Harm, all the way to the critical save.")),
        (
            "/hardware threat",
            say("As the Admin, rolls a threat to spawn; then tap Fight on the board."),
        ),
    ),
    TOPICS,
    (
        Cue("first", "character create", {"game": "hardware", "name": "Nix", "stats": _NIX}),
        Cue("second", "character create", {"game": "hardware", "name": "Rook", "stats": _ROOK}),
        Cue("gm", "npc encounter", {"name": "Backup", "npcs": "Street Ganger x2, Netrunner"}),
    ),
    say(
        "Nix and Rook have caught up with the thieves of a Prototype. Each taps **Attack** and a "
        "ganger, and then the whole side's dice are rolled. `/shop browse` spends their advance."
    ),
    accent=ACCENT,
    rank=3,
)


_THIEVES = "Street Ganger"


async def _stage_job(table: Table) -> list[Show]:
    thief = THREATS[_THIEVES].sheet
    title = table.words(say("The stolen Prototype"))
    scene = await lifecycle.start_demo(table, "hardware", title, _THIEVES, thief, 3)
    await fights.start_fight(table, False)  # The crew has the drop on them, so nobody saves.
    return [Show(scene)]


OPENING = Opening(GUIDE, say("a job"), Face(20, 20), _stage_job)
