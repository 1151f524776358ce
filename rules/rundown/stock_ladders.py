"""The ladders that come with the bot: two for each terrain, and a blank one."""

from rules.rundown.ladder import RUNGS, Ladder, Rung, Terrain, parse_ladder

BLANK = Ladder((Rung("Open ground"),) * RUNGS)

_TEXTS = {
    Terrain.FOOT: {
        "Night Market": """
            A wet alley, bins going over, and the glow of the market at its far end
            The noodle rows: woks, steam and a thousand umbrellas | toll | crowded
            An animoid dealer's cages burst open, and it is all feathers | tilt prey
            Up a fire escape that is missing its second flight | toll
            A long flat roof under an ad blimp's searchlight | tilt pursuers
            The last train is boarding, and its doors have begun to close | toll | crowded
        """,
        "Condemned Tower": """
            A gutted lobby, where every footstep rings like a bell | tilt pursuers
            Nine floors of stairwell, with no rail and no lights | toll stamina
            A squatters' floor: washing lines, stoves, children asleep | toll | crowded
            Flats knocked into each other, a maze that only locals know | tilt prey
            A steel door, chained from the other side | toll force
            The roof ends, and the next one is a long jump away in the rain | toll
        """,
    },
    Terrain.VEHICLE: {
        "Sector Freeway": """
            An on-ramp, spray, and six lanes of red tail lights
            Driverless freight runs nose to tail, with one gap closing | toll
            A tiled tunnel, brightly lit, with no exits | tilt pursuers
            Down the wrong ramp, into a junction full of bicycles | toll | crowded
            Steam from a burst main turns the whole street white | tilt prey
            A festival has closed the avenue, and its barriers are paper | toll | crowded
        """,
        "Sea Wall": """
            Container stacks, each turning exactly like the last | tilt prey
            Shift change at the protein plant spills across the road | toll | crowded
            The service road along the wall, straight for two miles | tilt pursuers
            A wave comes over the top and hides a washed-out lane | toll observation
            Down into the storm drain, where engines sound like gunfire
            The lock bridge is rising, with a ferry queue beside it | toll | crowded
        """,
    },
    Terrain.SPINNER: {
        "Neon Canyons": """
            Straight up off the pad, with traffic control shouting
            Through the face of a forty-storey hologram, blind for a second | tilt prey
            The commuter lanes, stacked eight deep in both directions | toll | crowded
            Above the cloud, in clear air, with nothing to hide behind | tilt pursuers
            A corporate no-fly zone wakes up and jams the controls | toll tech
            A dive between skybridges, lined with faces at the glass | toll | crowded
        """,
        "Flare Fields": """
            Out past the last lit block, alone on the scope | tilt pursuers
            Refinery stacks breathe fire, to a rhythm that can be learned | toll
            A bank of orange dust, where the instruments only guess | tilt prey
            Scavengers' kites go up on steel cables, nearly invisible | toll observation
            Dead solar mirrors for miles, throwing back a hundred spinners
            Down through a breaker's yard, between hulls swarming with workers | toll | crowded
        """,
    },
}

BY_TERRAIN = {
    terrain: {name: parse_ladder(text) for name, text in texts.items()}
    for terrain, texts in _TEXTS.items()
}
STOCK = {name: ladder for each in BY_TERRAIN.values() for name, ladder in each.items()}
STOCK["blank"] = BLANK
