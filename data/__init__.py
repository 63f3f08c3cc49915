"""Read-only game content and fonts, read with `importlib.resources`."""
