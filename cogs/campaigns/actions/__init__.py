"""The use cases of /campaign."""
