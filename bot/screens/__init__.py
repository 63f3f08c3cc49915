"""Turns state and events into Discord layouts, text and pictures."""
