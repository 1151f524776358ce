"""How Rundown's records are drawn."""
