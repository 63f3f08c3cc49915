"""Spells and prayers: `aiming` finds the legal targets, and `casting` does the work."""
