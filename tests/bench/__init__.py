"""Benchmarks: `python -m tests.bench NAME [--quick]`.

Each is a module here with a `run(quick)` that prints what it likes and returns its `Figure`s.
"""

import contextlib
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Figure:
    name: str
    value: float
    unit: str = ""
    at_least: float | None = None
    at_most: float | None = None

    @property
    def met(self):
        low, high = self.at_least, self.at_most
        return (low is None or self.value >= low) and (high is None or self.value <= high)

    def __str__(self):
        bounds = {"at least": self.at_least, "at most": self.at_most}
        target = ", ".join(
            f"{word} {bound:g}{self.unit}" for word, bound in bounds.items() if bound is not None
        )
        verdict = f" (target: {target}) {'met' if self.met else 'MISSED'}" if target else ""
        return f"{self.name}: {round(self.value, 2):g}{self.unit}{verdict}"


@contextlib.contextmanager
def scratch_database():
    """Point the bot at a database of its own."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["DROWNING_DB"] = str(path := Path(folder) / "bench.db")
        yield path
