"""The slash commands of scenes and fights, and the options that several of them take."""

from bot.gateway.slash import completer
from bot.roster import NameLists, Names
from bot.scenes.combatants import GROUPS
from rules.text import N_

own_names = completer(NameLists(Names(None), GROUPS), narrow=False)
known_names = completer(NameLists(Names(None, "known"), GROUPS), narrow=False)
SEVERAL_HELP = N_(
    "One or more with commas, or all pcs or all npcs (default: your active character)"
)
