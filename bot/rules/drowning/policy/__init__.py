"""Suggestions: for a player's blurple button, for bot seats and for the stand-in.

Nothing here reads another seat's hand or the deck, and the dice's seed is not part of a game.
"""
