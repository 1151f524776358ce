"""Decides what forget-me does to each step: the member's own go, and others' are blanked."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from bot.store import snapshots
from bot.store.privacy.mask import Mask, mentions
from bot.store.privacy.scratch import Refs, not_in
from bot.store.privacy.traces import Traces
from bot.store.privacy.trail import CITATION, Entry
from bot.store.privacy.values import without
from bot.store.records import Row

# All that is left of an action's first step, when others' steps or records hang on it.
ERASED = "Erased"

_NEEDED = f"SELECT 1 FROM records WHERE action = ? AND {not_in('gone', 'records')}"
_SEAL_INVOLVED = "INSERT OR IGNORE INTO sealed SELECT action FROM actions WHERE involved"


class Rewritten(NamedTuple):
    seq: int
    summary: str
    before: str


def changed(traces: Traces, gone: Refs) -> Iterator[Rewritten]:
    """Yields the steps to rewrite, given the records that are deleted.

    Those to delete are added to the table `erased`, and actions that lose their undo to `sealed`.
    """
    traces.trail.scratch.run(_SEAL_INVOLVED)
    for action, steps in groupby(traces.trail.steps(), attrgetter("action")):
        yield from _of_action(traces, action, list(steps), gone)


def _of_action(traces: Traces, action: int, steps: list[Entry], gone: Refs) -> Iterator[Rewritten]:
    scratch = traces.trail.scratch
    masks = {step.seq: traces.step_mask(step.seq) for step in steps}
    said = {step.seq: _reworded(traces, step, masks[step.seq], gone) for step in steps}
    empty = {step.seq for step in steps if _is_empty(traces, step, said[step.seq])}
    if action in empty and (len(empty) < len(steps) or scratch.has(_NEEDED, action)):
        empty.remove(action)
        said[action] = ERASED
    scratch.add("erased", zip(empty))
    for step in (step for step in steps if step.seq not in empty):
        old = step.before
        before = _earlier_values(traces, old, masks[step.seq], gone)
        if before != old or any(ref in gone for ref in step.wrote):
            scratch.add("sealed", [(action,)])
        if (said[step.seq], before) != (step.summary, old):
            yield Rewritten(step.seq, said[step.seq], snapshots.pack(before))


def _reworded(traces: Traces, step: Entry, mask: Mask, gone: Refs) -> str:
    text = _requoted(traces, step) if step.status == "undo" else step.summary
    if step.member == traces.member:
        text = _others_part(traces, text, step, gone)
    text = text and mask.text(text)
    old, new = step.summary.partition("\n")[0], text.partition("\n")[0] or ERASED
    if old != new:
        traces.trail.scratch.add("headlines", [(step.seq, old, new)])
    return text


def _others_part(traces: Traces, text: str, step: Entry, gone: Refs) -> str:
    """Returns the lines of a member's step that are also other members' history.

    That is all of it if it moved a shared thing on for them, as a round does, and otherwise the
    lines about their characters.
    """
    shared = [ref for ref in step.wrote if ref[0] not in traces.characters and ref not in gone]
    near = step.touched if shared else step.wrote
    names = {name for ref in near for name in traces.anothers_character(ref)}
    names |= {name for ref in shared for name in traces.others_seated(ref)}
    lines = [line for line in text.splitlines() if any(mentions(line, name) for name in names)]
    return text if shared and lines else "\n".join(lines)


def _requoted(traces: Traces, undo: Entry) -> str:
    """Updates the headline that an undo quotes, where forget-me has changed it."""
    text, query = undo.summary, "SELECT old, new FROM headlines WHERE seq = ?"
    for action in set(map(int, CITATION.findall(text))):
        for old, new in traces.trail.scratch.run(query, action):
            text = text.replace(f"#{action} {old}", f"#{action} {new}")
    return text


def _is_empty(traces: Traces, step: Entry, said: str) -> bool:
    return not said if step.member == traces.member else (step.member, said) == (0, ERASED)


def _earlier_values(traces: Traces, before: list[Row], mask: Mask, gone: Refs) -> list[Row]:
    """Returns a step's snapshot without the member. Others' former names stay findable."""
    others = (
        image
        for image in before
        if not (image.name and image.owner == traces.member) and image.ref not in gone
    )
    return [kept for image in others if (kept := without(traces, image, mask))]
