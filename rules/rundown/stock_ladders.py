"""The ladders that come with the bot: two for each terrain, and a blank one."""

from rules.names import all_own, own
from rules.rundown.ladder import RUNGS, Ladder, Rung, Terrain, parse_ladder
from rules.text import N_

BLANK = Ladder((Rung(own(N_("Open ground"))),) * RUNGS)

# Each rung's obstacle, and its marks.
_RUNGS = {
    Terrain.FOOT: {
        N_("Night Market"): {
            N_("A wet alley, bins going over, and the glow of the market at its far end"): "",
            N_("The noodle rows: woks, steam and a thousand umbrellas"): "toll, crowded",
            N_("An animoid dealer's cages burst open, and it is all feathers"): "tilt prey",
            N_("Up a fire escape that is missing its second flight"): "toll",
            N_("A long flat roof under an ad blimp's searchlight"): "tilt pursuers",
            N_("The last train is boarding, and its doors have begun to close"): "toll, crowded",
        },
        N_("Condemned Tower"): {
            N_("A gutted lobby, where every footstep rings like a bell"): "tilt pursuers",
            N_("Nine floors of stairwell, with no rail and no lights"): "toll stamina",
            N_("A squatters' floor: washing lines, stoves, children asleep"): "toll, crowded",
            N_("Flats knocked into each other, a maze that only locals know"): "tilt prey",
            N_("A steel door, chained from the other side"): "toll force",
            N_("The roof ends, and the next one is a long jump away in the rain"): "toll",
        },
    },
    Terrain.VEHICLE: {
        N_("Sector Freeway"): {
            N_("An on-ramp, spray, and six lanes of red tail lights"): "",
            N_("Driverless freight runs nose to tail, with one gap closing"): "toll",
            N_("A tiled tunnel, brightly lit, with no exits"): "tilt pursuers",
            N_("Down the wrong ramp, into a junction full of bicycles"): "toll, crowded",
            N_("Steam from a burst main turns the whole street white"): "tilt prey",
            N_("A festival has closed the avenue, and its barriers are paper"): "toll, crowded",
        },
        N_("Sea Wall"): {
            N_("Container stacks, each turning exactly like the last"): "tilt prey",
            N_("Shift change at the protein plant spills across the road"): "toll, crowded",
            N_("The service road along the wall, straight for two miles"): "tilt pursuers",
            N_("A wave comes over the top and hides a washed-out lane"): "toll observation",
            N_("Down into the storm drain, where engines sound like gunfire"): "",
            N_("The lock bridge is rising, with a ferry queue beside it"): "toll, crowded",
        },
    },
    Terrain.SPINNER: {
        N_("Neon Canyons"): {
            N_("Straight up off the pad, with traffic control shouting"): "",
            N_("Through the face of a forty-storey hologram, blind for a second"): "tilt prey",
            N_("The commuter lanes, stacked eight deep in both directions"): "toll, crowded",
            N_("Above the cloud, in clear air, with nothing to hide behind"): "tilt pursuers",
            N_("A corporate no-fly zone wakes up and jams the controls"): "toll tech",
            N_("A dive between skybridges, lined with faces at the glass"): "toll, crowded",
        },
        N_("Flare Fields"): {
            N_("Out past the last lit block, alone on the scope"): "tilt pursuers",
            N_("Refinery stacks breathe fire, to a rhythm that can be learned"): "toll",
            N_("A bank of orange dust, where the instruments only guess"): "tilt prey",
            N_("Scavengers' kites go up on steel cables, nearly invisible"): "toll observation",
            N_("Dead solar mirrors for miles, throwing back a hundred spinners"): "",
            N_(
                "Down through a breaker's yard, between hulls swarming with workers"
            ): "toll, crowded",
        },
    },
}


def _read(rungs: dict[str, str]) -> Ladder:
    all_own(*rungs)
    return parse_ladder("\n".join(map(" | ".join, rungs.items())))


BY_TERRAIN = {
    terrain: {name: _read(rungs) for name, rungs in ladders.items()}
    for terrain, ladders in _RUNGS.items()
}
STOCK = {name: ladder for each in BY_TERRAIN.values() for name, ladder in each.items()}
STOCK[N_("blank")] = BLANK
