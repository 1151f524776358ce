"""After any correction, a chase equals one played that way from the start."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace

import pytest

from cogs.rundown.records import CHASE
from rules.errors import Refusal
from rules.rundown import corrections, events, history, lineup, rounds, stats, turns
from rules.rundown.chase import Chase, HouseRules
from rules.rundown.corrections import Correction
from rules.rundown.dice import with_edge
from rules.rundown.ladder import Side, Terrain, parse_ladder
from rules.rundown.participant import Declaration, Participant, Role, Spend
from rules.rundown.sheet import Reserve
from rules.rundown.stock_ladders import BLANK
from tests.support.dice import Script

HOUSE = HouseRules(max_swing=1)
LADDER = parse_ladder("A | toll | crowded; B; C | toll; D | tilt pursuers; E | toll; F | crowded")
PAIR = (10, 8)
# Every role and Toll rolls the same pair, so that a role can change without its dice.
SHEET = stats.create(
    "STR B, AGI B, INT B, EMP B, Maneuverability B, Health 3, Mobility C, Driving C, "
    "Firearms C, Manipulation C, Connections C, Observation C"
)
PURSUERS = (1, 2, 3, 4)
NONE, ONE, TWO = (2, 2), (6, 2), (6, 6)


@dataclass(frozen=True)
class Move:
    id: int
    # A declaration, a spend, "bank", or a push of the "toll" or the "role" roll.
    what: object
    successes: int | None = None


@dataclass(frozen=True)
class Game:
    """A chase whose dice depend on who rolls and for what, and never on the order of play."""

    seed: int
    chase: Chase
    sheets: dict

    def __post_init__(self):
        broken = {id for id, sheet in self.sheets.items() if sheet.broken}
        now = [replace(who, broken=who.id in broken) for who in self.chase.participants]
        object.__setattr__(self, "chase", lineup.update_participants(self.chase, now))

    def faces(self, sizes, *purpose):
        nth = [sizes[:at].count(size) for at, size in enumerate(sizes)]
        return [
            random.Random(str((self.seed, self.chase.round, purpose, size, n))).randint(1, size)
            for size, n in zip(sizes, nth, strict=True)
        ]

    def play(self, move):
        chase, who = self.chase, self.chase.participant(move.id)
        if isinstance(move.what, Declaration):
            due = chase.toll_state(who, npc_tolls=True) == "due"
            toll = self.faces(PAIR, chase.driver_of(who).id, "toll") if due else []
            sizes = with_edge(PAIR, turns.edge_for(chase, who, gambit=move.what.gambit))
            role = self.faces(sizes, who.id, "role")
            if move.successes is not None:
                role = [(2, 6, 10)[move.successes], 2, 2]
            dice = Script(*toll, *role)
            return replace(self, chase=turns.roll_role(chase, who.id, move.what, {}, HOUSE, dice))
        if isinstance(move.what, Spend):
            return replace(self, chase=turns.spend_success(chase, who.id, move.what, HOUSE))
        if move.what == "bank":
            return replace(self, chase=turns.spend_bank(chase, who.id))
        if (move.what == "role") != bool(chase.turn(who.id).role):
            raise Refusal("That roll was never made.")
        way = turns.roll_to_push(chase, who).ways_to_push[0]
        dice = Script(*self.faces((3, 8, 8), who.id, "push"))
        chase, sheet = turns.push(chase, who.id, way, self.sheets[who.id], dice)
        return replace(self, chase=chase, sheets=self.sheets | {who.id: sheet})

    def any_moves(self, luck, count):
        """The game after the prey's roll and some legal moves, and each move with its moment."""
        game, made = self, []
        with suppress(Refusal):
            game = game.play(Move(0, Declaration()))
            made.append((Move(0, Declaration()), self))
        for id in luck.choices(PURSUERS, k=count):
            chase = game.chase
            role = luck.choice([*Role, Role.SPOTTER, Role.SPOTTER])
            what = Declaration(role, gambit=luck.random() < 0.15)
            if chase.turn(id).unspent and (
                spends := turns.possible_spends(chase, chase.participant(id), HOUSE)
            ):
                what = luck.choice([spends[0], luck.choice(spends)])
            elif luck.random() < 0.25:
                what = luck.choice(["bank", "role" if chase.turn(id).role else "toll"])
            with suppress(Refusal):
                game, before = game.play(Move(id, what)), game
                made.append((Move(id, what), before))
        return game, made

    def resolved(self):
        game = self
        for who in self.chase.awaited():
            with suppress(Refusal):
                role = turns.roles_for(who)[0]
                game = game.play(Move(who.id, Declaration(role)))
        return replace(game, chase=rounds.resolve_round(game.chase, HOUSE))

    def corrected(self, outcome):
        sheets = dict(self.sheets)
        for refund in outcome.of(events.PushRefunded):
            sheets[refund.who.id] = sheets[refund.who.id].plus(
                Reserve(refund.reserve), refund.points
            )
        return replace(self, chase=outcome.sheet, sheets=sheets)


def begun(ladder=BLANK, terrain=Terrain.FOOT, seed=0):
    prey = Participant(0, "Prey", Side.PREY, PAIR, npc=True)
    chase = lineup.start_chase(ladder, terrain, terrain, 4, prey)
    for id, name in zip(PURSUERS, ("Kade", "Vey", "Moss", "Rook"), strict=True):
        driver = 1 if id == 4 and terrain is not Terrain.FOOT else None
        chase = lineup.join(
            chase, Participant(0, name, Side.PURSUERS, PAIR, id, str(id), driver=driver)
        )
    return Game(seed, rounds.begin_round(chase), dict.fromkeys(PURSUERS, SHEET))


def openings(seed):
    """A seeded chase, as each of its rounds opened."""
    luck = random.Random(seed)
    game = begun(LADDER, luck.choice(list(Terrain)), seed)
    while game.chase.phase == "round":
        yield game
        game = game.any_moves(luck, 12)[0].resolved()
        if game.chase.phase == "between" and not game.chase.empty_side:
            game = replace(game, chase=rounds.begin_overtime(game.chase))


@pytest.mark.parametrize("seed", range(12))
def test_going_back_to_any_round_gives_the_chase_as_that_round_opened(seed):
    luck, games = random.Random(seed), list(openings(seed))
    last = games[-1].any_moves(luck, 12)[0]
    last = last.corrected(corrections.set_numbers(last.chase, lead=7, collateral=5))
    assert CHASE.load(CHASE.dump(last.chase)) == last.chase
    for game in games[:-1]:
        assert last.corrected(corrections.set_numbers(last.chase, number=game.chase.round)) == game
    for game in games[:-1]:
        played = game.any_moves(luck, 12)[0]
        ahead = played.corrected(corrections.set_numbers(played.chase, number=9))
        back = ahead.corrected(corrections.set_numbers(ahead.chase, number=game.chase.round))
        assert back == game


def played_that_way(opening, made, id, correction):
    """The same moves, with the correction true from the start. None if that changes a choice."""
    game = opening
    for move, then in made:
        who = then.chase.participant(move.id)
        if isinstance(move.what, Declaration):
            payer = then.chase.driver_of(who).id
            if then.chase.turn(payer).covered and not game.chase.turn(payer).covered:
                continue
            if move.id == id and then.play(move).chase.turn(id).role:
                if correction.fix:
                    continue
                declared = replace(move.what, role=correction.role or move.what.role)
                move = Move(id, declared, correction.successes)
        pushed = (None, then.chase.turn(who.id).roll)
        if move.what == "role" and game.chase.turn(who.id).roll not in pushed:
            return None
        try:
            game = game.play(move)
        except Refusal:
            if isinstance(move.what, Spend) and game.chase.turn(move.id).unspent:
                return None
    return game


def test_correcting_any_roll_gives_the_round_that_would_have_been_played():
    seen = Counter()
    for seed in range(40):
        luck = random.Random(seed)
        for opening in openings(seed):
            game, made = opening.any_moves(luck, 16)
            for id in (id for id in PURSUERS if game.chase.turn(id).role):
                correction = Correction("roll-again")
                if not game.chase.turn(id).roll.pushes:
                    role = luck.choice(turns.roles_for(game.chase.participant(id)))
                    others = Correction(successes=luck.randint(0, 2)), Correction(role=role)
                    correction = luck.choice([correction, *others])
                if expected := played_that_way(opening, made, id, correction):
                    outcome = corrections.correct_participant(game.chase, id, correction)
                    assert game.corrected(outcome).resolved() == expected.resolved(), (seed, id)
                    seen.update(lost.what for lost in outcome.of(events.AllyLoss))
                    seen.update(compared=1, refunds=len(outcome.of(events.PushRefunded)))
    assert seen["compared"] > 400
    assert all(seen[each] for each in ("negation", "die", "roll", "refunds")), seen


def rolled(chase, id, role, *faces, gambit=False):
    return turns.roll_role(chase, id, Declaration(role, gambit=gambit), {}, HOUSE, Script(*faces))


def fixed(chase, id, *args, **changes):
    return corrections.correct_participant(chase, id, Correction(*args, **changes)).sheet


@pytest.fixture
def chase():
    """Round 1 on open ground. The prey has run 0, and Kade has spotted 2."""
    return rolled(rolled(begun().chase, 0, Role.RUNNER, *NONE), 1, Role.SPOTTER, *TWO)


def test_roll_again_keeps_a_spotters_die_and_the_bank_being_spent(chase):
    chase = turns.spend_bank(
        fixed(turns.spend_success(chase, 1, Spend("advantage", 2), HOUSE), 2, bank=2), 2
    )
    assert fixed(rolled(chase, 2, Role.RUNNER, 2, 2, 2), 2, "roll-again") == chase


def test_a_spotters_roll_again_takes_back_the_die_even_once_rolled(chase):
    chase = rolled(
        turns.spend_success(chase, 1, Spend("advantage", 2), HOUSE), 2, Role.RUNNER, 6, 2, 8
    )
    outcome = corrections.correct_participant(chase, 1, Correction("roll-again"))
    assert str(outcome.sheet.turn(2).roll.text) == "d10+d8: 6, 2"
    assert tuple(map(str, outcome.lines())) == ("Kade rolls again", "Vey loses the Spotter's die")


@pytest.mark.parametrize(
    "correction", [Correction(successes=0), Correction(role=Role.CUTTER), Correction("remove")]
)
def test_a_corrected_spotter_removes_no_collateral_and_reveals_nothing(chase, correction):
    chase = rolled(chase, 2, Role.PRESSURE, *TWO)
    for what in ("collateral", "reveal"):
        chase = turns.spend_success(chase, 1, Spend(what), HOUSE)
    assert (rounds.next_halves(chase), chase.revealed) == (2, 2)
    chase = corrections.correct_participant(chase, 1, correction).sheet
    assert (rounds.next_halves(chase), chase.revealed) == (4, 1)


def test_a_success_spent_on_collateral_that_never_was_comes_back(chase):
    chase = turns.spend_success(
        rolled(chase, 2, Role.PRESSURE, *ONE), 1, Spend("collateral"), HOUSE
    )
    assert fixed(chase, 2, successes=0).turn(1).unspent == 2


def test_a_spend_that_could_do_nothing_is_refused(chase):
    helped = turns.spend_success(chase, 1, Spend("advantage", 2), HOUSE)
    assert Spend("advantage", 2) in turns.possible_spends(helped, helped.participant(1), HOUSE), (
        "for a Gambit"
    )
    spent = helped.with_participant(replace(helped.participant(2), gambit_used=True))
    last = replace(rolled(chase, 2, Role.RUNNER, *ONE), round=9)
    capped = replace(rolled(chase, 2, Role.PRESSURE, *ONE), halves=12)
    for state, spend in (
        (chase, Spend("collateral")),
        (capped, Spend("collateral")),
        (spent, Spend("advantage", 2)),
        (last, Spend("advantage", 2)),
    ):
        with pytest.raises(Refusal, match="would do nothing"):
            turns.spend_success(state, 1, spend, HOUSE)


def test_a_passenger_shares_a_roll_that_the_driver_has_made():
    chase = rolled(begun(terrain=Terrain.VEHICLE).chase, 0, Role.RUNNER, *NONE)
    chase = rolled(chase, 1, Role.RUNNER, 2, gambit=True)
    for dodge in (
        lambda: lineup.change_seat(chase, 4, None),
        lambda: lineup.change_seat(chase, 4, 2),
        lambda: lineup.change_seat(chase, 3, 1),
        lambda: lineup.leave(chase, 4),
    ):
        with pytest.raises(Refusal, match="this round"):
            dodge()


def test_taking_the_toll_off_the_open_round_gives_back_what_was_spent_on_it():
    chase = rolled(begun(LADDER).chase, 0, Role.RUNNER, *NONE)
    chase = turns.spend_success(
        rolled(chase, 1, Role.SPOTTER, *ONE, *ONE), 1, Spend("negate", 2), HOUSE
    )
    chase = corrections.set_ladder(chase, BLANK).sheet
    assert chase.turn(1).unspent == 1 and not chase.turn(2).covered
    assert chase.participant(0) in chase.due


def test_the_timeline_has_corrections_and_ticks_and_merges_a_run_of_them():
    chase = corrections.set_numbers(begun().chase, number=6).sheet
    for lead in (5, 4, 6):
        chase = corrections.set_numbers(chase, lead).sheet
    chase = rounds.resolve_round(rounds.roll_undeclared(chase, {}, HOUSE, Script(*NONE * 5)), HOUSE)
    chase = rounds.begin_overtime(corrections.set_numbers(chase, collateral=2).sheet)
    steps = [(getattr(s, "cause", s.round), s.lead, s.halves) for s in history.timeline(chase)]
    assert steps == [("correction", 6, 0), (6, 6, 0), ("correction", 6, 4), ("tick", 5, 4)]


def test_namesakes_both_join_and_one_who_rejoins_brings_their_new_sheet():
    chase = begun().chase
    sam = Participant(0, "Sam", Side.PURSUERS, PAIR, user=7)
    chase = lineup.join(lineup.join(chase, sam), replace(sam, user=8))
    assert [p.name for p in chase.participants[-2:]] == ["Sam", "Sam 2"]
    with pytest.raises(Refusal, match="Sam 2 is in this chase already"):
        lineup.join(chase, replace(sam, user=8))
    chase = lineup.leave(fixed(chase, 5, bank=2), 5)
    back = lineup.join(chase, replace(sam, character="new", replicant=True)).participant(5)
    assert (back.character, back.replicant, back.bank, back.gone) == ("new", True, 2, "")
