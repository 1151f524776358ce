"""The use cases of /character and /npc import."""
