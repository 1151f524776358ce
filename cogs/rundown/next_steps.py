"""The chase's part of /play: the one that is running here, or starting one."""

from bot.play import NextSteps, Seat, Section
from bot.table import Table
from bot.ui.card import Button, Option, Reply
from bot.ui.markup import menu
from cogs.rundown import routes
from cogs.rundown.actions.chase_lineup import start_chase
from cogs.rundown.chase_store import find_running
from cogs.rundown.records import GAME
from rules.rundown.ladder import Side, Terrain
from rules.text import labelled, say

_TERRAINS = {
    Terrain.FOOT: say("On foot"),
    Terrain.VEHICLE: say("In vehicles"),
    Terrain.SPINNER: say("In spinners"),
}
# By the NPCs' side.
_SIDES = {Side.PREY: say("the players pursue"), Side.PURSUERS: say("the players flee")}


async def _under_way(table: Table) -> str:
    return GAME if await find_running(table) else ""


async def _draw(table: Table, seat: Seat) -> Section:
    if running := await find_running(table):
        chase = running.value
        said = (
            say("**Chase**: about to begin. Its tracker has Join.")
            if chase.phase == "setup"
            else say("**Chase**: round {n}, LEAD {lead}", n=chase.round, lead=chase.lead)
        )
        return Section([said], [Button(say("Tracker"), routes.SHOW(), "green")])
    if seat.game != GAME or not table.gm or table.actor.outside_server:
        return Section()
    options = [
        Option(labelled(where, who), routes.START_CHASE(terrain, side))
        for side, who in _SIDES.items()
        for terrain, where in _TERRAINS.items()
    ]
    return Section(menu=menu(say("Start a chase"), options))


NEXT_STEPS = NextSteps("chase", _draw, rank=30, under_way=_under_way)


@routes.START_CHASE.handler
async def _start(table: Table, terrain: Terrain, npc_side: Side) -> Reply:
    return await start_chase(table, terrain=terrain, prey_terrain=terrain, npc_side=npc_side)
