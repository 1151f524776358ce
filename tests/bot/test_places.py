"""The places in a roll, as the releases stored them in four forms."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from pydantic import ValidationError

from bot.turns.places import HERE
from cogs.lanerunner import records as lanerunner
from cogs.rundown import records as rundown
from tests.released import moments
from tests.support.sqlite import PACKED

OLD_FIELDS = {
    lanerunner.CONTEST: "seats",
    lanerunner.ATTACK: "targets",
    rundown.CONTEST: "opponents",
    rundown.CALL: "called",
}
UNANSWERED = {"answered": False, "spared": False, "ready": False}


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    """For each kind, the JSON of a roll with places in it that the second release stored."""
    database = tmp_path_factory.mktemp("released") / "bot.db"
    release = Path(moments.__file__).with_name("2-contract")
    moments.unpack(release, database, moments.read(release))
    with closing(sqlite3.connect(database)) as sql:
        rows = sql.execute("SELECT kind, body FROM records WHERE body IS NOT NULL").fetchall()
    rolls = [(name, json.loads(PACKED["body"].unpack(body))) for name, body in rows]
    return {
        kind: next(
            roll
            for name, roll in rolls
            if name == kind.name and roll[field] and roll.get("attack", True)
        )
        for kind, field in OLD_FIELDS.items()
    }


def opened(released, kind, changes, **others):
    roll, field = released[kind], OLD_FIELDS[kind]
    (place,) = kind.load(json.dumps(roll | {field: [roll[field][0] | changes]} | others)).places
    assert (place.name, place.user) == (roll[field][0]["name"], roll[field][0]["user"])
    return place


@pytest.mark.parametrize(
    ("kind", "old", "state"),
    [
        (lanerunner.CONTEST, {"roll": "", "skipped": False}, "waiting"),
        (lanerunner.CONTEST, {"roll": "", "skipped": True}, "skipped"),
        (lanerunner.CONTEST, {"roll": "key", "skipped": False}, "answered"),
        (lanerunner.ATTACK, UNANSWERED, "waiting"),
        (lanerunner.ATTACK, UNANSWERED | {"ready": True}, "ready"),
        (lanerunner.ATTACK, UNANSWERED | {"ready": True, "answered": True}, "answered"),
        (lanerunner.ATTACK, UNANSWERED | {"answered": True, "spared": True}, "skipped"),
        (rundown.CONTEST, {"state": "waiting", "ready": False}, "waiting"),
        (rundown.CONTEST, {"state": "waiting", "ready": True}, "ready"),
        (rundown.CONTEST, {"state": "answered", "ready": True}, "answered"),
        (rundown.CONTEST, {"state": "lapsed", "ready": True}, "skipped"),
        (rundown.CALL, {"rolled": None}, "waiting"),
    ],
    ids=lambda value: getattr(value, "name", None),
)
def test_each_old_form_opens_in_its_state(released, kind, old, state):
    assert opened(released, kind, old).state == state


def test_a_called_roll_that_was_made_is_answered(released):
    rolled = released[rundown.CONTEST]["active"]
    assert opened(released, rundown.CALL, {"rolled": rolled}).state == "answered"


def test_only_a_target_in_a_scene_escapes_by_leaving_it(released):
    assert opened(released, lanerunner.ATTACK, {"present": True}).scene == HERE
    assert opened(released, lanerunner.ATTACK, {"present": False}).scene is None
    assert opened(released, rundown.CONTEST, {"channel": 7}).scene == 7
    assert opened(released, rundown.CONTEST, {"channel": 7}, attack=None).scene is None


@pytest.mark.parametrize("damaged", [5, [5], None])
def test_a_damaged_old_form_is_refused_like_any_other(released, damaged):
    with pytest.raises(ValidationError):
        rundown.CALL.load(json.dumps(released[rundown.CALL] | {"called": damaged}))
