"""Keeps each channel, and each private panel, in step with its table."""
