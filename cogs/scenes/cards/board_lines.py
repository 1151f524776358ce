"""Each character's line on a board, live or ended, and the two sides that those make up."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.roster import Character, is_npc
from bot.scenes.lineup import Lineup
from bot.scenes.rules import Standing
from bot.table import Table
from bot.ui.markup import bold, markdown, struck
from rules.circumstances.notation import describe
from rules.text import Reference, Text, join, say, shorten

SHOWN_LIMIT = 40
_ROOM = 4400
_SIDES = (
    (True, say("PCs"), say("PCs and allies")),
    (False, say("NPCs"), say("NPCs and allies")),
)


@dataclass(frozen=True)
class Entry:
    """What a board's reader may know of one character. An ended board stores these."""

    name: Reference
    npc: bool
    with_the_pcs: bool
    down: bool
    marks: tuple[Text, ...]
    conditions: tuple[Text, ...]
    # Out of the fight without having fallen. Its conditions say why.
    out: bool = False


async def read_entry(table: Table, lineup: Lineup, character: Character) -> Entry:
    rules = lineup.rules
    standing = await rules.standing(table, character) if rules.standing else Standing()
    down, out = rules.down(character.value), lineup.fate(character) in ("out", "fled")
    marks = [standing.acted] if character.key in lineup.acted and not (down or out) else []
    if table.sees(character):
        marks += [*(join(" ", pool) for pool in standing.pools.items()), *standing.marks]
    npc, side = is_npc(character), lineup.scene.with_the_pcs(character)
    held = lineup.circumstances.get(character.key, ())
    conditions = (*standing.conditions, *(describe(each, rules.effects.dials) for each in held))
    return Entry(character.name, npc, side, down, tuple(marks), conditions, out)


async def read_entries(table: Table, lineup: Lineup) -> list[Entry]:
    return [await read_entry(table, lineup, character) for character in lineup.present]


def entry_line(table: Table, entry: Entry, room: int = 1500) -> Text:
    name = bold(shorten(entry.name, max(12, room // 5)))
    state = say("out") if entry.out else say("down") if entry.down else ""
    first = join(" · ", [struck(name) if state else name, state, *entry.marks])
    left = max(12, room - len(markdown(first, table.language)) - 4)
    return join("\n↳ ", [first, shorten(join(", ", entry.conditions), left)])


def side_fields(
    table: Table, entries: Sequence[Entry], *, ended: bool = False
) -> list[tuple[Text, Text]]:
    """Returns a field for each side. An ended board has no Details to leave anyone to."""
    shown = entries[:SHOWN_LIMIT]
    room, sides = min(1000, _ROOM // max(1, len(shown))), list[tuple[Text, Text]]()
    for pcs, alone, with_allies in _SIDES:
        side = [entry for entry in entries if entry.with_the_pcs == pcs]
        lines = [entry_line(table, entry, room) for entry in shown if entry.with_the_pcs == pcs]
        if more := len(side) - len(lines):
            under = say("And {n} more, under Details.", n=more)
            lines.append(say("And {n} more.", n=more) if ended else under)
        mixed = any(entry.npc == pcs for entry in side)
        sides.append((with_allies if mixed else alone, join("\n", lines)))
    return sides
