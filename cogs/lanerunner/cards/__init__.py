"""How LaneRunner's records are drawn."""
