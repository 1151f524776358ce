"""The privacy page, which /help shows and docs/privacy.md is made from."""

import math

from bot.gateway.retention import GRACE_DAYS
from bot.store.maintenance.backup import DAY, Backups
from rules.text import Text, plural, say

SECTIONS = (
    (
        say("What is kept"),
        say(
            "For each server: its characters, portraits, macros, rolls, chases, campaigns and "
            "settings, and a log of actions. An action has the member's id and display name, the "
            "channel and message ids, the time, and what was typed into the bot. A refused form, a "
            "picked modifier or a part of an import is kept for about a day. So that it can tell "
            "you of your move, it keeps which cards wait for you and whether you have turned pings "
            "off. It also keeps your place in the recap and in Build. The bot cannot read chat, "
            "and never writes to you first in a DM."
        ),
    ),
    (
        say("Away from a server"),
        say(
            "In a DM with the bot, or wherever you use your own install of it, your sheets, "
            "macros, rolls and log are kept under your user id, apart from every server's. Nobody "
            "else can reach them through the bot. There, `/data export` gives you all of it, and "
            "`/data forget-me` erases it. It stays until you do, even if you remove the app: "
            "Discord reports that only to a public web address, which this bot does not have."
        ),
    ),
    (
        say("Who sees it"),
        say(
            "Servers share nothing. Players do not see NPC sheets, unrevealed rungs or others' "
            "hidden rolls. A sheet's Notes are for its owner and GMs, and go with it to a new "
            "owner. A campaign's secrets are for its own GMs, who can export it without "
            "others' private rolls; once it is deleted, they are for the server's GMs. A member "
            "with Manage Server can export everything, hidden rolls included. Whoever hosts the "
            "bot can read its database. Nothing is sent anywhere but to Discord."
        ),
    ),
    (
        say("Deleting it"),
        say(
            "`/data forget-me` erases your characters and your actions on a server. It changes no "
            "sheet, counter, scene or shop of anyone else's. Other members' part in what you "
            "shared stays, such as a round, a chase or a group's check, with “Someone” in place of "
            "you and your characters, and without your notes and macros' names. Those actions "
            "can then no longer be undone. `/data delete` erases the whole "
            "server's data, and `/data prune` its old history. None of these can be undone. A "
            "server's data is also erased {days} days after the bot is removed, unless its "
            "commands are used there again, and never because of an outage.",
            days=GRACE_DAYS,
        ),
    ),
    (
        say("What deleting does not reach"),
        say(
            "Cards already posted in Discord, and files that were exported. Your name where "
            "someone else typed it or also goes by it, and what you added to things that others "
            "still use: their sheets, a character that you gave away, NPCs, counters, the shop, a "
            "scene's title, a chase's rungs and a campaign's name. Your characters' gear and "
            "results, in the history that stays. The host's logs name commands and servers, not "
            "members."
        ),
    ),
    (
        say("Backups"),
        say(
            "What is erased stays in the host's backups until they expire. By default that is "
            "after {days} days of the bot's running, and the copy made before an upgrade goes the "
            "same way. A host can change that, so `/data forget-me` and `/data delete` say how "
            "long it is here before they erase anything.",
            days=Backups.keep,
        ),
    ),
)


def describe_backups(backups: Backups | None) -> Text:
    """Returns a sentence on how long this host's backups hold what is erased."""
    if backups is None:
        return say(
            "Any backups of the database are its host's own: ask them how long those are kept."
        )
    days = math.ceil(backups.lifetime / DAY)
    if backups.scheduled:
        return plural(
            days,
            "The bot's backups hold what is erased for up to {n} day more.",
            "The bot's backups hold what is erased for up to {n} days more.",
        )
    return plural(
        days,
        "The bot makes no backups, but a copy from an upgrade can hold it for up to {n} day more.",
        "The bot makes no backups, but a copy from an upgrade can hold it for up to {n} days more.",
    )
