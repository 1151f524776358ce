"""/damage, /heal, /status, /call and /opposed: each finds the game, and calls its `Verbs`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from bot.roster import Character, Reach
from bot.scenes import lifecycle
from bot.scenes.rules import all_rules
from bot.scenes.verbs import Call, Condition, Damage, Healing, Opposed
from bot.table import Table
from bot.ui.card import Reply
from cogs.scenes.actions import targets
from cogs.scenes.actions.targets import Rules
from rules.errors import Refusal
from rules.messages.language import ENGLISH
from rules.text import (
    Term,
    Text,
    fold,
    in_english,
    listing,
    say,
    sentences,
    to_type,
    typed_language,
    unaccented,
    unfilled,
)

V = TypeVar("V")

# The options that take one of a game's own words, each with the refusal of any other.
WORD_OPTIONS = {
    "type": unfilled("{game} has no type called {word}."),
    "attribute": unfilled("{game} has no attribute called {word}."),
    "pool": unfilled("{game} has no pool called {word}."),
    "status": unfilled("{game} has no status called {word}."),
    "intent": unfilled("{game} has no intent called {word}."),
}


def _unknown_words(rules: Rules, options: object) -> list[tuple[str, str]]:
    """Returns each option, with its value, whose value this game does not know."""
    given = ((option, getattr(options, option, None)) for option in WORD_OPTIONS)
    return [(o, word) for o, word in given if word and word not in rules.verbs.words.get(o, ())]


def supported_verb(rules: Rules, verb: V | None, command: str, options: object = None) -> V:
    """Returns the game's verb. Refuses if it has none, or does not know an option's value."""
    game = rules.sheets.title
    if verb is None:
        raise Refusal("{game} has no use for /{command}.", game=game, command=command)
    for option, word in _unknown_words(rules, options):
        lack = WORD_OPTIONS[option](game=game, word=word)
        taken = rules.verbs.words.get(option, ())
        # The other options are lists of English words.
        words = listing(
            (to_type(rules.verbs.label(w), w) if option == "status" else Term(w) for w in taken),
            "or",
        )
        advice = say("It takes {words}.", words=words) if words else say("Leave that option out.")
        raise Refusal(sentences(lack, advice))
    return verb


async def find_subjects(
    table: Table, names: str | None, options: object, reach: Reach = "any"
) -> tuple[Rules, list[Character]]:
    """Returns the game and the named characters, preferring a game that knows the options."""
    likely = await targets.rank_games(table, lambda rules: not _unknown_words(rules, options))
    return await targets.find_targets(table, likely, names, reach)


async def apply_damage(
    table: Table, rules: Rules, who: Sequence[Character], damage: Damage
) -> Reply:
    return await supported_verb(rules, rules.verbs.damage, "damage", damage)(table, who, damage)


async def apply_healing(
    table: Table, rules: Rules, who: Sequence[Character], healing: Healing
) -> Reply:
    return await supported_verb(rules, rules.verbs.heal, "heal", healing)(table, who, healing)


async def apply_status(
    table: Table, rules: Rules, who: Sequence[Character], status: Condition
) -> Reply:
    return await supported_verb(rules, rules.verbs.add_status, "status add", status)(
        table, who, status
    )


async def damage_command(table: Table, names: str | None, damage: Damage) -> Reply:
    if (damage.amount is None) == (damage.dice is None):
        raise Refusal("Give either an amount, such as 3, or dice, such as d6+1.")
    return await apply_damage(table, *await find_subjects(table, names, damage), damage)


async def heal_command(table: Table, names: str | None, healing: Healing) -> Reply:
    return await apply_healing(table, *await find_subjects(table, names, healing), healing)


def status_labels(games: Iterable[Rules]) -> dict[str, Text]:
    """Returns what each of those games' statuses is called, by its word."""
    return {w: r.verbs.label(w) for r in games for w in r.verbs.words.get("status", ())}


def read_status(table: Table, typed: str) -> str:
    """Returns the word for a status, if that was typed in the table's language."""
    labels = status_labels(all_rules(table))
    word = fold(in_english(typed[:100], labels))
    if word in labels or typed_language() is ENGLISH:
        return word
    # They are named by nouns, and people type adjectives: aturdido for Aturdimiento.
    alike = [
        w for w, label in labels.items() if unaccented(to_type(label))[:5] == unaccented(word)[:5]
    ]
    return alike[0] if len(alike) == 1 else word


async def add_status(table: Table, names: str | None, status: Condition) -> Reply:
    status = replace(status, status=read_status(table, status.status))
    return await apply_status(table, *await find_subjects(table, names, status), status)


async def _rank_readers(table: Table, reads: Callable[[Rules], bool]) -> list[Rules]:
    """Returns every game: first those that can read the input, and then the one played here."""
    here = await lifecycle.game_here(table)
    return sorted(
        await targets.rank_games(table), key=lambda rules: (not reads(rules), rules.key != here.key)
    )


async def call_for_roll(table: Table, names: str | None, called: Call) -> Reply:
    likely = await _rank_readers(table, lambda rules: rules.verbs.reads(called.test))
    rules, who = (
        await targets.find_targets(table, likely, names, "visible") if names else (likely[0], [])
    )
    return await supported_verb(rules, rules.verbs.call, "call")(table, who, called)


async def roll_opposed(table: Table, contest: Opposed) -> Reply:
    likely = await _rank_readers(table, lambda rules: rules.verbs.reads(contest.test))
    readers = [rules for rules in likely if rules.verbs.reads(contest.test)]
    named = contest.character or contest.opponent
    rules = await targets.find_game(table, (contest.character and likely) or readers, named, "any")
    rules = rules or likely[0]
    return await supported_verb(rules, rules.verbs.opposed, "opposed", contest)(table, contest)


@dataclass(frozen=True)
class GameSuggestions:
    """Autocompletes an option from the game of the named character, or of this channel."""

    option: str

    async def __call__(
        self, table: Table, typed: str, options: Mapping[str, Any]
    ) -> Iterable[Text]:
        likely = await _rank_readers(
            table, lambda r: self.option in r.verbs.suggest and table.offers(r.key)
        )
        if name := options.get("character"):
            likely.insert(0, await targets.find_game(table, likely, name, "visible") or likely[0])
        for rules in (each for each in likely if each is likely[0] or table.offers(each.key)):
            suggest = rules.verbs.suggest.get(self.option)
            if suggest and (found := list(await suggest(table, typed, options))):
                return found
        return []
