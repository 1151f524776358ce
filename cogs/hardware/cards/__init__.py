"""How Hardware's records are drawn."""
