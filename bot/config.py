"""The host's settings: what config.toml holds, how it is read, and which games are loaded."""

import os
import pkgutil
import re
import tomllib
from importlib import import_module
from ipaddress import ip_address
from pathlib import Path
from typing import Literal, Self

import platformdirs
from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from bot.errors import SetupError
from bot.reading.files import decode
from bot.store.engine import parse_url
from rules.text import listing, nearest

GAMES = ("hardware", "lanerunner", "rundown")
# Imported by name, since `bot` may not depend on `cogs`.
_COGS = import_module("cogs")
SHARED_COGS: tuple[str, ...] = _COGS.SHARED
DEFAULT_PATH = Path("config.toml")
# Web pages indent with spaces that TOML does not know. Inside quotes they may be meant.
_ODD_SPACE = re.compile(r"""(?P<quoted>"(?:[^"\\\n]|\\.)*"|'[^'\n]*')|[^\S \t\n]|[\u200b\ufeff]""")
_WINDOWS_PATH = "Put a path with backslashes in single quotes, as in 'D:\\backups'"
_WRONG_TYPE = {
    "int_type": "it must be a whole number, with no quotes",
    "float_type": "it must be a number, with no quotes",
    "bool_type": "it must be true or false, with no quotes",
    "list_type": "it must be a list, in square brackets",
}


def data_folder() -> Path:
    """Returns the default folder for the database."""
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

    @field_validator("database", "backup_folder")
    @classmethod
    def _no_escapes(cls, path: str | None) -> str | None:
        """Refuses a Windows path whose `\\b` or `\\t` TOML has taken for an escape."""
        if path and re.search(r"[\x00-\x1f]", path.strip()):
            raise ValueError(f"a backslash in it was read as an escape. {_WINDOWS_PATH}")
        return path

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
        """Requires an IP address, since an empty host would mean every interface."""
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


def installed_games() -> list[str]:
    """Returns the game packages under `cogs`, including any that the host has added."""
    packages = pkgutil.iter_modules(_COGS.__path__)
    return sorted(package.name for package in packages if package.name not in SHARED_COGS)


def games_to_load(config: Config) -> list[str]:
    """Returns the games that the config names or, by default, all that are installed."""
    installed = installed_games()
    if "games" not in config.model_fields_set:
        return installed
    for name in config.games:
        if name not in installed:
            raise SetupError(
                f"`games` is wrong: {name!r} is not one of {listing(installed, 'or')}."
            )
    return config.games


def load_config(path: str | os.PathLike[str] | None = None) -> Config:
    """Reads `path`, or else ./config.toml if there is one. `DISCORD_TOKEN` wins over the file."""
    file = DEFAULT_PATH if path is None else Path(path)
    values = _read(file) if path is not None or file.exists() else {}
    if token := os.environ.get("DISCORD_TOKEN", "").strip():
        values["token"] = token
    elif not file.exists() and Path(f"{file}.txt").exists():  # As Notepad saves it.
        raise SetupError(f"There is no {file}, but there is a {file}.txt. Rename that.")
    try:
        config = Config.model_validate(values)
    except ValidationError as error:
        first = error.errors()[0]
        key = str(first["loc"][0]) if first["loc"] else ""
        if first["type"] == "extra_forbidden":
            near = nearest(key, Config.model_fields) or list(Config.model_fields)
            # A token pasted as a key must not be printed.
            shown = key if len(key) < 20 else f"{key[:4]}…"
            raise SetupError(
                f"{file} has an unknown key, `{shown}`. Did you mean {listing(near, 'or')}?"
            ) from None
        where = (
            "DISCORD_TOKEN" if key == "token" and token else f"`{key}` in {file}" if key else file
        )
        why = _WRONG_TYPE.get(first["type"]) or first["msg"].removeprefix("Value error, ")
        raise SetupError(f"{where} is wrong: {why}.") from None
    parse_url(config.database)
    games_to_load(config)
    return config


def _read(file: Path) -> dict[str, object]:
    try:
        text = decode(file.read_bytes()).replace("\r\n", "\n").replace("\r", "\n")
        return tomllib.loads(_ODD_SPACE.sub(lambda found: found["quoted"] or " ", text))
    except OSError as error:
        raise SetupError(f"Cannot read {file}: {error.strerror}.") from None
    except UnicodeError:
        raise SetupError(f"{file} is not UTF-8 text. Save it again as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        # Only the position: the parser's own words can quote the token.
        place = str(error).rpartition("(at ")[2].rstrip(")")
        advice = (
            _WINDOWS_PATH
            if re.search(r"Unescaped|hex value|Escaped", str(error))
            else 'Give each key once, as in token = "…", with straight quotes, or backups = false'
        )
        raise SetupError(f"{file} is not valid TOML at {place}. {advice}.") from None
