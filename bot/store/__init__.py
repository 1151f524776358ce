"""One journalled store for every game."""
