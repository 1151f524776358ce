"""A whole server as JSON files, and back.

`form` is what a file holds, `writing` makes the files, `reading` checks one, and `staging` keeps
what has been read until it replaces the server's data.
"""
