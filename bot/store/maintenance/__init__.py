"""The database as a file: backups, integrity checks, disk space and migrations."""
