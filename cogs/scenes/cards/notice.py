"""A notice of something done in a scene, which carries the buttons for what comes next."""

from dataclasses import replace

from bot.render.notices import Notice
from bot.roster import Character
from bot.scenes import buttons, lifecycle
from bot.store.records import Record, erase, stored
from bot.table import Table
from bot.ui.card import Card, Show
from bot.views import View

NOTICE = stored("scene.notice", Notice, forget=erase)


async def post(table: Table, notice: Notice, *about: Character) -> Show:
    notice.log(table, *about)
    return Show(await table.add(NOTICE, notice))


async def _draw(table: Table, record: Record[Notice]) -> Card:
    if record.hidden or not await lifecycle.live_game(table, record.channel):
        return record.value.card()
    return replace(record.value.card(), rows=[await buttons.next_buttons(table, record.channel)])


VIEW = View(NOTICE, _draw)
