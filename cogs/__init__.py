"""One package for each game and each shared feature, loaded by name."""
