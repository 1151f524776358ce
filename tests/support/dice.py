import random
from collections import deque


class Script:
    """Dice that show the given faces, in order. Past them, only a seeded script goes on."""

    def __init__(self, *faces, seed=None):
        self.faces = deque(faces)
        self.sides = []
        self.random = None if seed is None else random.Random(seed)

    def roll(self, sides):
        self.sides.append(sides)
        if not self.faces:
            assert self.random, f"an unscripted d{sides} was rolled"
            return self.random.randint(1, sides)
        face = self.faces.popleft()
        assert 1 <= face <= sides, f"a d{sides} cannot show {face}"
        return face
