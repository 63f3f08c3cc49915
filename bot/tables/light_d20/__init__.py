"""A table of Light d20."""
