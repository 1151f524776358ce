"""Changes that grow with a server's history, done in short slices that survive a kill."""
