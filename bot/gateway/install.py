"""The invite link, and the application's install settings, which must add the bot user."""

import logging
from typing import Any

import discord

from bot.gateway.failures import SEND_ERRORS, describe_failure

log = logging.getLogger(__name__)

SCOPES = frozenset({"applications.commands", "bot"})
# Interactions need no permission. These are for editing and reposting live cards.
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)


def invite_link(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)


def allows_user_install(application: discord.AppInfo | None) -> bool:
    """Whether members can install the application for themselves. A host can turn that off."""
    if application is None or application.user_integration_config:
        return True
    return application.guild_integration_config is None


def blocking_settings(application: discord.AppInfo) -> list[str]:
    """Describes the settings that stop the bot from working, which only its host can change."""
    found = []
    if application.interactions_endpoint_url:
        found.append(
            "Discord sends every command to the Interactions Endpoint URL, and none to this bot. "
            "Clear it on the application's General Information page."  # Not shown.
        )
    if application.bot_require_code_grant:
        found.append(
            "No invite link can add the bot. Turn off Requires OAuth2 Code Grant on the "
            "application's Bot page."  # Not shown.
        )
    return found


def install_link_changes(application: discord.AppInfo) -> dict[str, Any]:
    """Returns the arguments for `AppInfo.edit` that make Add App bring the bot, if any."""
    if not application.bot_public or application.custom_install_url:
        return {}  # Discord offers no link of its own.
    guild, user = application.guild_integration_config, application.user_integration_config
    changes = _widened("guild_install", guild.oauth2_install_params if guild else None)
    if changes and user:  # The edit replaces the settings of both.
        kept = user.oauth2_install_params
        changes["user_install_scopes"] = kept.scopes if kept else ["applications.commands"]
    if application.install_params:
        changes |= _widened("install_params", application.install_params)
    return changes


def _widened(prefix: str, now: discord.AppInstallParams | None) -> dict[str, Any]:
    scopes, permissions = (now.scopes, now.permissions) if now else ([], discord.Permissions.none())
    if SCOPES.issubset(scopes) and (permissions >= PERMISSIONS or permissions.administrator):
        return {}
    return {
        f"{prefix}_scopes": sorted(SCOPES.union(scopes)),
        f"{prefix}_permissions": permissions | PERMISSIONS,
    }


async def fix_install_link(application: discord.AppInfo) -> None:
    """Corrects the install link and warns of blocking settings. A failure is only logged."""
    for obstacle in blocking_settings(application):
        log.warning(obstacle)
    if changes := install_link_changes(application):
        try:
            await application.edit(**changes)
            log.info("The application's install link now adds the bot")
        except SEND_ERRORS as error:
            log.warning(
                "The application's install link could not be set: %s", describe_failure(error)
            )
