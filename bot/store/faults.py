"""Classifies database errors by their codes, since their messages can quote users' text."""

import errno
import sqlite3
import ssl
from enum import Enum, auto

from sqlalchemy.exc import DBAPIError

RESTORE = (
    "To restore it, stop the bot, move it aside with its -wal and -shm files, and copy the latest "
    "backup into its place. With no backup, see “A damaged database” in docs/hosting.md."
)


class Fault(Enum):
    """What went wrong, as far as it changes what to do next."""

    LOCKED = auto()
    DISK = auto()
    DAMAGED = auto()
    CONNECTION = auto()
    SETUP = auto()
    OTHER = auto()


_SQLITE = {
    sqlite3.SQLITE_BUSY: Fault.LOCKED,
    sqlite3.SQLITE_LOCKED: Fault.LOCKED,
    sqlite3.SQLITE_FULL: Fault.DISK,
    sqlite3.SQLITE_IOERR: Fault.DISK,
    sqlite3.SQLITE_CORRUPT: Fault.DAMAGED,
    sqlite3.SQLITE_NOTADB: Fault.DAMAGED,
}
# PostgreSQL's SQLSTATEs, whole or by their class.
_POSTGRES = {
    "55P03": Fault.LOCKED,  # lock_not_available
    "40P01": Fault.LOCKED,  # deadlock_detected
    "53100": Fault.DISK,  # disk_full
    "58030": Fault.DISK,  # io_error
    "XX001": Fault.DAMAGED,  # data_corrupted
    "XX002": Fault.DAMAGED,  # index_corrupted
    "08": Fault.CONNECTION,  # connection_exception
    "57": Fault.CONNECTION,  # operator_intervention
    "53300": Fault.CONNECTION,  # too_many_connections
    "28": Fault.SETUP,  # invalid_authorization_specification
    "3D": Fault.SETUP,  # invalid_catalog_name
    "42501": Fault.SETUP,  # insufficient_privilege
    "42704": Fault.SETUP,  # undefined_object, as for an unknown option
    "22023": Fault.SETUP,  # invalid_parameter_value
}
_DISK = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO)
# A certificate that is missing or not trusted, or an option that the driver cannot read.
_SETUP = (FileNotFoundError, ssl.SSLCertVerificationError, ValueError)


def fault_of(error: BaseException) -> Fault:
    """Classifies a driver's error, bare or as SQLAlchemy wraps it."""
    original = getattr(error, "orig", None) or error
    if code := getattr(original, "sqlite_errorcode", None):
        return _SQLITE.get(code & 0xFF, Fault.OTHER)  # The low byte is the primary code.
    if state := getattr(original, "sqlstate", None):
        return _POSTGRES.get(state) or _POSTGRES.get(state[:2], Fault.OTHER)
    if isinstance(original, _SETUP) or isinstance(original.__cause__, _SETUP):
        return Fault.SETUP
    if isinstance(original, OSError):
        return Fault.DISK if original.errno in _DISK else Fault.CONNECTION
    dropped = isinstance(error, DBAPIError) and error.connection_invalidated
    return Fault.CONNECTION if dropped else Fault.OTHER
