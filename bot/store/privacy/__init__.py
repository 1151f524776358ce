"""Deleting what is kept of a member or a server."""
