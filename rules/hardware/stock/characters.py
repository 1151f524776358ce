"""Six ready-made characters, with scores that 3d6 and 1d6 could have given."""

from rules.hardware.stock import kits
from rules.stock import ReadyMade
from rules.text import say

READY_MADE = (
    ReadyMade(
        "Ketch Morravay",
        kits.SOLDIER.title,
        say("a firefight"),
        say("Guarded a company's convoys until it wrote one off with the guards inside."),
        f"AGL 11, BOD 13, CTR 9, ST 5, {kits.SOLDIER.stats}",
    ),
    ReadyMade(
        "Izumi Drexel",
        kits.BLADE.title,
        say("acting first"),
        say("Lost one pit fight on purpose, and has been paying for it since."),
        f"AGL 15, BOD 10, CTR 8, ST 5, {kits.BLADE.stats}",
    ),
    ReadyMade(
        "Pell Okonkwa",
        kits.HACKER.title,
        say("hacks"),
        say("Found their own file in a company datastore, marked deceased."),
        f"AGL 10, BOD 8, CTR 15, ST 6, {kits.HACKER.stats}",
    ),
    ReadyMade(
        "Vesper Lindqar",
        kits.BURGLAR.title,
        say("getting in unseen"),
        say("Cleaned the towers' windows for years, and noted every latch."),
        f"AGL 14, BOD 9, CTR 11, ST 4, {kits.BURGLAR.stats}",
    ),
    ReadyMade(
        "Amadou Reske",
        kits.MEDIC.title,
        say("keeping the crew alive"),
        say("Was struck off for treating people who had no cover."),
        f"AGL 9, BOD 11, CTR 13, ST 4, {kits.MEDIC.stats}",
    ),
    ReadyMade(
        "Brix Tuiasosa",
        kits.BREACHER.title,
        say("doors, and taking a hit"),
        say("Demolished slums for the city, until the list reached their own block."),
        f"AGL 8, BOD 16, CTR 9, ST 6, {kits.BREACHER.stats}",
    ),
)
