"""One package per game. Nothing here knows of Discord, storage or the time."""
