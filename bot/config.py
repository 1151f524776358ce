"""The host's settings."""

from ipaddress import ip_address
from pathlib import Path
from typing import Literal, Self

import platformdirs
from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

GAMES = ("hardware", "lanerunner", "rundown")


def data_folder() -> Path:
    """The folder that the bot makes for its database, unless the host names another."""
    return platformdirs.user_data_path("tablerunner", appauthor=False)


def _default_database() -> str:
    return f"sqlite+aiosqlite:///{data_folder() / 'tablerunner.db'}"


class Config(BaseModel):
    """What config.toml can hold. See config.example.toml."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, hide_input_in_errors=True)

    token: str = Field(default="", repr=False)
    database: str = Field(default_factory=_default_database, repr=False)
    games: list[str] = Field(default=list(GAMES), min_length=1)
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: list[int] | None = Field(default=None, min_length=1)
    dice_emoji: bool = True
    # No `debug`: at that level discord.py prints interaction tokens.
    log_level: Literal["info", "warning", "error"] = "info"
    backups: bool = True
    backup_folder: str | None = Field(default=None, min_length=1)
    backup_hours: float = Field(default=24, gt=0, le=24 * 366)
    backup_keep: int = Field(default=7, ge=1)
    server_quota_mb: float = Field(default=2000, gt=0, le=10**9)
    metrics_port: int | None = Field(default=None, ge=1, le=65535)
    metrics_host: str = "127.0.0.1"

    @field_validator("token")
    @classmethod
    def _bare_token(cls, token: str) -> str:
        token = token.strip().strip("\"'").strip().removeprefix("Bot ").strip()
        if not (token.isascii() and token.isprintable()) or " " in token:
            raise ValueError("it has a space or an odd character in it, so copy it again")
        return token

    @field_validator("log_level", mode="before")
    @classmethod
    def _lowercase(cls, level: object) -> object:
        return level.strip().lower() if isinstance(level, str) else level

    @field_validator("games")
    @classmethod
    def _plain_names(cls, games: list[str]) -> list[str]:
        return sorted({game.strip().lower() for game in games})

    @field_validator("metrics_host")
    @classmethod
    def _an_address(cls, host: str) -> str:
        """An empty host would mean every interface."""
        try:
            return str(ip_address("127.0.0.1" if host.strip() == "localhost" else host.strip()))
        except ValueError:
            raise ValueError('it must be an IP address, such as "127.0.0.1"') from None

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        ids = self.shard_ids or []
        if len(set(ids)) < len(ids) or any(i not in range(self.shard_count or 0) for i in ids):
            raise ValueError("`shard_ids` must be distinct, from 0 to one below `shard_count`")
        return self
