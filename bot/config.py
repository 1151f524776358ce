"""The host's settings, from config.toml and the environment."""

import os
import pkgutil
import tomllib
from importlib import import_module
from pathlib import Path
from typing import Literal, Self

import platformdirs
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)

from bot.errors import SetupError
from bot.files import decode
from bot.store.engine import parse_url
from rules.text import listing, nearest

DEFAULT_PATH = Path("config.toml")
# Every other package under cogs is a game.
SHARED_COGS = ("characters", "table")


def installed_games() -> list[str]:
    packages = pkgutil.iter_modules(import_module("cogs").__path__)
    return sorted(package.name for package in packages if package.name not in SHARED_COGS)


def _default_database() -> str:
    folder = platformdirs.user_data_path("tablerunner", appauthor=False)
    return f"sqlite+aiosqlite:///{folder / 'tablerunner.db'}"


class Config(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True, hide_input_in_errors=True)

    token: str = Field(default="", repr=False)
    database: str = Field(default_factory=_default_database, repr=False)
    games: list[str] = Field(default_factory=installed_games, min_length=1)
    shard_count: int | None = Field(default=None, ge=1)
    shard_ids: list[int] | None = Field(default=None, min_length=1)
    # No `debug`: at that level discord.py prints interaction tokens.
    log_level: Literal["info", "warning", "error"] = "info"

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
    def _known_games(cls, games: list[str]) -> list[str]:
        names = [game.strip().lower() for game in games]
        for name in names:
            if name not in installed_games():
                raise ValueError(f"{name!r} is not one of {listing(installed_games(), 'or')}")
        return sorted(set(names))

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        ids = self.shard_ids or []
        if len(set(ids)) < len(ids) or any(i not in range(self.shard_count or 0) for i in ids):
            raise ValueError("`shard_ids` must be distinct, from 0 to one below `shard_count`")
        return self


def load_config(path: str | os.PathLike[str] | None = None) -> Config:
    """Read `path`, or else ./config.toml if there is one. `DISCORD_TOKEN` wins over the file."""
    file = DEFAULT_PATH if path is None else Path(path)
    values = _read(file) if path is not None or file.exists() else {}
    if token := os.environ.get("DISCORD_TOKEN", "").strip():
        values["token"] = token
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
        why = first["msg"].removeprefix("Value error, ")
        raise SetupError(f"{where} is wrong: {why}.") from None
    parse_url(config.database)
    return config


def _read(file: Path) -> dict[str, object]:
    try:
        return tomllib.loads(decode(file.read_bytes()).replace("\r\n", "\n").replace("\r", "\n"))
    except OSError as error:
        raise SetupError(f"Cannot read {file}: {error.strerror}.") from None
    except UnicodeError:
        raise SetupError(f"{file} is not UTF-8 text. Save it again as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        # Only the position: the parser's own words can quote the token.
        place = str(error).rpartition("(at ")[2].rstrip(")")
        raise SetupError(
            f'{file} is not valid TOML at {place}. Give each key once, as in token = "…", '
            "with straight quotes."
        ) from None
