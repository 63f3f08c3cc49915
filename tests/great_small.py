"""Scripted dice for Great & Small."""

from bot.dice import roll


class Script:
    """A roller whose dice fall as they are told to. It fails on a die too many, or a face that can't be."""

    def __init__(self, *faces):
        self.left, self.sides = list(faces), []

    def __call__(self, text):
        return roll(text, self.die)

    def die(self, sides):
        face = self.left.pop(0)
        assert 1 <= face <= sides
        self.sides.append(sides)
        return face
