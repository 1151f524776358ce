"""The `tablerunner` command."""

import argparse
import asyncio
import io
import sys
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from bot.config import load_config
from bot.errors import SetupError, Unreachable
from bot.host.demo import run_demo
from bot.host.doctor import doctor
from bot.host.logs import start_logging
from bot.host.serve import serve
from bot.store.engine import Unavailable, parse_url, sqlite_path
from bot.store.faults import Fault
from bot.store.maintenance.backup import back_up

# From sysexits.h, so that a supervisor can tell "try again later" from "fix the set-up".
TRY_LATER, BAD_SETUP = 75, 78


def _parser() -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument(
        "--config",
        type=Path,
        metavar="FILE",
        default=argparse.SUPPRESS,
        help="the settings file (default: ./config.toml, if there is one)",
    )
    parser = argparse.ArgumentParser(
        "tablerunner", description="With no command, runs the Discord bot.", parents=[shared]
    )
    parser.add_argument("--version", action="version", version=version("tablerunner"))
    commands = parser.add_subparsers(dest="command")
    demo = commands.add_parser("demo", help="try the bot in a browser, with no token")
    demo.add_argument("--port", type=int, help="the loopback port (default: any free one)")
    commands.add_parser("doctor", help="check the set-up", parents=[shared])
    backup = commands.add_parser("backup", help="copy the database, live", parents=[shared])
    backup.add_argument("file", type=Path, metavar="FILE")
    return parser


def _run(arguments: argparse.Namespace) -> int:
    path = getattr(arguments, "config", None)
    start_logging("warning")
    if arguments.command == "demo":
        asyncio.run(run_demo(arguments.port))
    elif arguments.command == "doctor":
        return 0 if asyncio.run(doctor(path)) else 1
    elif arguments.command == "backup":
        database = sqlite_path(parse_url(load_config(path).database))
        if database is None:
            raise SetupError("This copies SQLite. For PostgreSQL, use: pg_dump --format=custom")
        back_up(database, arguments.file)
        print(f"Backed up {database} to {arguments.file}, and checked the copy.")
    else:
        config = load_config(path)
        start_logging(config.log_level, config.token)
        asyncio.run(serve(config))
    return 0


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # A bot's name or a path may not fit its encoding.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return _run(_parser().parse_args(argv))
    except (SetupError, Unavailable) as error:
        print(f"tablerunner: {error}", file=sys.stderr)
        if isinstance(error, Unavailable) and error.fault is Fault.DAMAGED:
            return BAD_SETUP
        return TRY_LATER if isinstance(error, Unreachable | Unavailable) else BAD_SETUP
    except KeyboardInterrupt:
        return 0
