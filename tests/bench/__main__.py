import argparse
import importlib
import pkgutil
import sys

import tests.bench

names = [
    module.name for module in pkgutil.iter_modules(tests.bench.__path__) if not module.name.startswith("_")
]
parser = argparse.ArgumentParser(prog="python -m tests.bench")
parser.add_argument("name", choices=names)
parser.add_argument("--quick", action="store_true", help="a shorter run")
arguments = parser.parse_args()

figures = importlib.import_module(f"tests.bench.{arguments.name}").run(arguments.quick)
print(*figures, sep="\n")
sys.exit(not all(figure.met for figure in figures))
