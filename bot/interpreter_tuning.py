"""Tunes Python so that presses seldom wait for its cycle collector or for another thread."""

import gc
import sys


def favour_quick_answers() -> None:
    """Call once everything is imported."""
    gc.freeze()
    # A move makes a few thousand objects. Young ones are collected in short pauses, and the long pause that
    # walks every channel's messages is rare.
    gc.set_threshold(6_000, 1, 600)
    # A thread needs the interpreter back after each statement or socket call, and by default waits 5 ms for
    # it. A press makes many such calls, and would crawl while another thread writes a story.
    sys.setswitchinterval(0.001)
