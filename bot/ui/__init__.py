"""Cards, and how they reach Discord."""
