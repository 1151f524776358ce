"""What comes next in a round, as buttons for the newest card, so that nobody scrolls up."""

from bot.access import gm
from bot.routes import RecordRoute
from bot.scenes import combatants, lifecycle
from bot.scenes.attacks import act_button, attack_button
from bot.scenes.record import MOVED_ON, SCENE, Scene, moment, scene_in
from bot.table import Table
from bot.ui import custom_ids
from bot.ui.card import Button

END_ROUND = RecordRoute[Scene](
    "lr.round", SCENE, gm("end a round"), question=moment, settled=MOVED_ON
)


async def next_buttons(table: Table, channel: int) -> list[Button]:
    """**Attack**; beside a board, **Act** too, or **End round** once all who stand have acted."""
    scene, rules = await scene_in(table, channel), await lifecycle.live_game(table, channel)
    if scene is None or rules is None:
        return [attack_button()]
    present = await combatants.present(table, rules.sheets.kind, channel)
    standing = [character for character in present if not rules.down(character.value)]
    if len(await combatants.have_acted(table, scene.value, standing)) < len(standing):
        return [attack_button(), act_button()] if rules.acts else [attack_button()]
    return [attack_button(), Button("End round", custom_ids.afar(END_ROUND(scene)), "blue")]
