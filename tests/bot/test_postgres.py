"""Addresses as hosting services hand them out."""

import asyncio
import ssl
from contextlib import suppress
from urllib.parse import parse_qsl

import pytest
import trustme
from sqlalchemy import text

from bot.errors import SetupError, Unreachable
from bot.store import postgres
from bot.store.engine import parse_url
from bot.store.store import Store


def read(options):
    return postgres.for_asyncpg(parse_url(f"postgres://me:word@localhost/db?{options}"))


@pytest.mark.parametrize(
    ("options", "passed_on"),
    [
        ("sslmode=require&channel_binding=require", "sslmode=verify-full&sslrootcert=system"),
        ("sslrootcert=ca.pem&channel_binding=require", "sslrootcert=ca.pem&sslmode=verify-full"),
        ("channel_binding=prefer&keepalives=1&gssencmode=disable&schema=public", ""),
        ("ssl=true", "sslmode=require"),
        ("ssl=verify-full", "sslmode=verify-full"),
        ("sslmode=verify-ca&sslrootcert=/a%20b.pem", "sslmode=verify-ca&sslrootcert=/a b.pem"),
        ("options=endpoint%3Dep-1&connect_timeout=5", "options=endpoint=ep-1"),
    ],
)
def test_options_reach_the_driver_in_its_own_terms(options, passed_on):
    url, arguments = read(options)
    assert not url.query
    assert parse_qsl(arguments.get("dsn", "").partition("?")[2]) == parse_qsl(passed_on)


def test_the_wait_the_socket_and_the_systems_certificates():
    waits = [
        read(options)[1]["timeout"] for options in ("", "connect_timeout=3", "connect_timeout=0")
    ]
    assert waits == [10, 3, None]
    assert read("host=/run/postgresql&sslmode=disable")[0].query == {"host": "/run/postgresql"}
    context = read("sslrootcert=system")[1]["ssl"]
    assert context.check_hostname and context.verify_mode == ssl.CERT_REQUIRED
    with pytest.raises(SetupError, match="options after"):
        Store("postgresql://localhost/db?connect_timeout=soon")


@pytest.mark.parametrize(
    ("name", "trusted", "words"),
    [("127.0.0.1", False, "issuer"), ("other.example", True, "mismatch"), ("127.0.0.1", True, "")],
)
async def test_in_place_of_channel_binding_the_server_must_prove_who_it_is(
    tmp_path, name, trusted, words
):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(name).configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    heard = []

    async def as_far_as_the_login(reader, writer):
        await reader.readexactly(8)
        writer.write(b"S")
        with suppress(OSError):
            await writer.start_tls(context)
            heard.append(await reader.read(200))
        writer.close()

    async with await asyncio.start_server(as_far_as_the_login, "127.0.0.1") as listening:
        address = f"postgresql://me@127.0.0.1:{listening.sockets[0].getsockname()[1]}/db"
        roots = f"&sslrootcert={tmp_path}/ca.pem" * trusted
        store = Store(f"{address}?sslmode=require&channel_binding=require{roots}")
        with pytest.raises(SetupError) as error:
            await store.open()
        await store.close()
    if words:
        assert "certificate was rejected" in str(error.value) and words in str(error.value)
        assert not any(heard) and not isinstance(error.value, Unreachable)
    else:
        assert b"user\0me" in heard[0]


@pytest.fixture
def server(database):
    if database.startswith("sqlite"):
        pytest.skip("this needs --postgres")
    return database


async def test_a_server_is_reached_with_those_options(server):
    store = Store(
        f"{server}?sslmode=prefer&channel_binding=prefer&connect_timeout=5&keepalives=1"
        "&application_name=table&options=-c%20work_mem%3D7MB"
    )
    await store.open()
    asked = "SELECT current_setting('application_name') AS a, current_setting('work_mem') AS b"
    assert dict((await store.fetch(text(asked)))[0]) == {"a": "table", "b": "7MB"}
    await store.close()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("sslmdoe=require", "sslmdoe"),
        ("sslmode=always", "sslmode"),
        ("sslmode=verify-full&sslrootcert=missing.pem", "No such file"),
    ],
)
async def test_a_wrong_option_is_the_hosts_to_fix(server, options, words):
    store = Store(f"{server}?{options}")
    with pytest.raises(SetupError, match=words) as error:
        await store.open()
    assert not isinstance(error.value, Unreachable)
    await store.close()
