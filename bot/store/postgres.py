"""Reading a PostgreSQL address as hosts hand it out, with libpq's options after the `?`."""

import os
import ssl
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL

CONNECT_WAIT = 10
# SQLAlchemy reads these itself.
_SQLALCHEMY = ("host", "port", "prepared_statement_cache_size")
# These tune libpq's sockets or another client's pool, or tag the address for its host.
_IDLE = (
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count"),
    *("tcp_user_timeout", "sslcompression", "sslsni", "fallback_application_name"),
    *("connection_limit", "pool_timeout", "supa"),
)
# As other clients spell them.
_SSL_MODES = {
    **dict.fromkeys(("true", "1", "no-verify"), "require"),
    **dict.fromkeys(("false", "0"), "disable"),
}


def for_asyncpg(url: URL) -> tuple[URL, dict[str, Any]]:
    """Returns the URL and the arguments to connect with. Raises `ValueError` for a wrong value.

    SQLAlchemy would pass each option as a keyword, but asyncpg reads libpq's only from a DSN.
    It sends those that it does not know to the server, which refuses a wrong one by name.
    """
    moved = [name for name in url.query if name not in _SQLALCHEMY]
    options = {name: url.normalized_query[name][-1] for name in moved if name not in _IDLE}
    wait = int(options.pop("connect_timeout", CONNECT_WAIT))
    arguments: dict[str, Any] = {"timeout": wait if wait > 0 else None}
    if options.get("gssencmode") in ("disable", "prefer"):
        del options["gssencmode"]
    if options.get("schema") == "public":
        del options["schema"]
    _settle_ssl_mode(options)
    if options.get("sslrootcert") == "system":
        arguments["ssl"] = _trusting_the_system(options)
    if options:
        arguments["dsn"] = f"postgresql://?{urlencode(options)}"
    return url.difference_update_query(moved), arguments


def _settle_ssl_mode(options: dict[str, str]) -> None:
    spelled = options.pop("ssl", None)
    if mode := options.get("sslmode", spelled):
        options["sslmode"] = _SSL_MODES.get(mode.lower(), mode)
    # asyncpg cannot bind a login to its channel. Knowing the server stops the same impostor.
    if options.pop("channel_binding", os.environ.get("PGCHANNELBINDING")) == "require":
        options["sslmode"] = "verify-full"
        options.setdefault("sslrootcert", os.environ.get("PGSSLROOTCERT", "system"))


def _trusting_the_system(options: dict[str, str]) -> ssl.SSLContext:
    """Returns a context that trusts the system's authorities, and checks the server's name."""
    context = ssl.create_default_context()
    if certificate := options.get("sslcert"):
        password = options.get("sslpassword", "")
        context.load_cert_chain(certificate, options.get("sslkey"), password)
    return context
