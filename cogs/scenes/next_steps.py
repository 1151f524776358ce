"""The scene's part of /play: what is running here, and starting a fight."""

from bot.narration import list_some
from bot.play import NextSteps, Seat, Section, returning
from bot.scenes import buttons, combatants, lifecycle, short_ids
from bot.scenes.lineup import Lineup, read_lineup
from bot.table import Table
from bot.ui.card import Button, Menu, Option, Reply, Show
from bot.ui.layout import MAX_OPTIONS
from bot.ui.markup import menu
from cogs.scenes import routes
from cogs.scenes.actions import aftermath, encounters, gear
from cogs.scenes.actions.targets import Rules
from rules.errors import Settled
from rules.text import Text, join, labelled, say


def _has_foes(lineup: Lineup) -> bool:
    return bool(lineup.side(pcs=False))


def _describe_scene(lineup: Lineup) -> Text:
    scene = lineup.scene
    state = say("The fight is over") if lineup.over else say("Round {n}", n=scene.round)
    return labelled(say("**Scene**"), join(" · ", [scene.title, state]))


async def _scene_buttons(table: Table, seat: Seat, lineup: Lineup) -> list[Button]:
    character, rules = seat.character, lineup.rules
    if seat.game != rules.key or not (character or table.gm):
        return [buttons.board_button()]
    if character and character.owner and character.channel != table.actor.channel:
        join_button = Button(
            say("Join the scene"), routes.JOIN(short_ids.of_characters([character])), "green"
        )
        return [join_button, buttons.board_button()]
    if table.gm:
        return await buttons.next_buttons(table, table.actor.channel)
    able = character and lineup.is_standing(character)
    return [
        *[buttons.attack_button()] * bool(able and rules.attacks and not lineup.over),
        *[buttons.act_button()] * bool(able and rules.acts),
        buttons.board_button(),
    ]


async def _fight_menu(table: Table, rules: Rules, *, running: bool) -> Menu:
    options = [
        Option(each.label, routes.START_FIGHT(rules.key, short_ids.of_name(each.name)), each.hint)
        for each in await encounters.offered(table, [rules])
    ]
    if not running:
        empty = Option(
            say("An empty board"), routes.START_FIGHT(rules.key, ""), say("Add foes of your own")
        )
        options = [*options[: MAX_OPTIONS - 1], empty]
    return menu(say("Start a fight"), options[:MAX_OPTIONS])


async def _draw_scene(table: Table, seat: Seat) -> Section:
    live = await lifecycle.live_game(table)
    lineup = await read_lineup(table, live) if live else None
    lines = [_describe_scene(lineup)] if lineup else []
    acting = await _scene_buttons(table, seat, lineup) if lineup else []
    if table.actor.outside_server or not seat.sheets:
        return Section(lines, acting)
    if not table.gm:
        idle = say("No fight is running here. A GM starts one with /play.")
        return Section(lines or [idle] * bool(seat.character), acting)
    if lineup and (_has_foes(lineup) or lineup.rules.key != seat.game):
        return Section(lines, acting)
    rules = lifecycle.rules_for(table, seat.game)
    players = await combatants.find_played_here(table, rules.sheets.kind)
    ready = (
        say(
            "Ready to play: {names}. Others join from /play. The stock fights are set for four.",
            names=list_some([each.name for each in players], 8),
        )
        if players
        else say("No player has a character yet. Each gets one with /play, and can join late.")
    )
    return Section([*lines, ready], acting, await _fight_menu(table, rules, running=bool(lineup)))


async def _draw_upkeep(table: Table, seat: Seat) -> Section:
    if seat.sheets is None:
        return Section()
    rules, found = lifecycle.rules_for(table, seat.game), []
    if seat.character and rules.gear:
        found.append(gear.gear_button(seat.character))
    lineup = await read_lineup(table, rules)
    fighting = lineup.scene.live and _has_foes(lineup) and not lineup.over
    if not fighting and await aftermath.list_recoveries_here(table, rules):
        found.append(returning(Button(say("Recover"), routes.RECOVER_HERE(rules.key), "green")))
    return Section(buttons=found)


SCENE_STEPS = NextSteps("scene", _draw_scene, rank=20)
UPKEEP_STEPS = NextSteps("upkeep", _draw_upkeep, rank=40)


@routes.START_FIGHT.handler
async def _start_fight(table: Table, game: str, tag: str) -> Reply:
    """Starts an encounter or, with no tag, an empty board, with the PCs who are played here."""
    rules = lifecycle.rules_for(table, game)
    if await lifecycle.live_game(table) and _has_foes(await read_lineup(table)):
        raise Settled("A fight has begun here since. Add, on its board, brings more foes.")
    on_offer = {short_ids.of_name(e.name): e for e in await encounters.offered(table, [rules])}
    if tag and tag not in on_offer:
        raise Settled("That encounter has been deleted. Run /play again.")
    await lifecycle.ensure_board(table, rules)
    if seated := await encounters.seat_players(table, rules):
        table.log(combatants.describe_joining(seated), *seated)
    if not tag:
        return Show(await lifecycle.current_scene(table))
    board = await encounters.start(table, on_offer[tag].encounter)
    if rules.open_fight is None:
        return board
    lineup = await read_lineup(table, rules)
    sides = {lineup.scene.with_the_pcs(each) for each in lineup.standing}
    return await rules.open_fight(table) if len(sides) == 2 else board
