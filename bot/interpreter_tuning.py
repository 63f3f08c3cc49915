"""Tunes Python so that presses seldom wait for its cycle collector or for another thread."""

import gc
import sys


def favour_quick_answers() -> None:
    """Call once everything is imported."""
    gc.freeze()
    # A move makes a few thousand objects. Young ones are collected in short pauses, and the long pause that
    # walks every channel's messages is rare.
    gc.set_threshold(2_000, 1, 1800)
    # The database's thread needs the interpreter back after each statement, and by default waits 5 ms for it.
    sys.setswitchinterval(0.001)
