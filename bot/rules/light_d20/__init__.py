"""The rules of Light d20, a game with a human referee."""
