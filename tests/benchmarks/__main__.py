"""Prints each figure beside its baseline from the same run: `uv run python -m tests.benchmarks`."""

import compileall
import sys
import tempfile
from importlib import import_module
from pathlib import Path

import tui_casino

GROUPS = (
    "screens",
    "boards",
    "pages",
    "ssh",
    "lessons",
    "commands",
    "games",
    "stored",
    "writer",
    "poker",
)

compileall.compile_dir(Path(tui_casino.__file__).parent, quiet=1)  # As an install does.
for name in sys.argv[1:] or GROUPS:
    print(f"\n{name}")
    with tempfile.TemporaryDirectory() as folder:
        for what, figure in import_module(f"tests.benchmarks.{name}").measure(Path(folder)):
            print(f"  {what:<50} {figure}", flush=True)
