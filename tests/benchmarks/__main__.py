"""Prints each figure beside its baseline from the same run: `uv run python -m tests.benchmarks`."""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks import commands, screens, writer

GROUPS = {"screens": screens.measure, "commands": commands.measure, "writer": writer.measure}

for name in sys.argv[1:] or GROUPS:
    print(f"\n{name}")
    with tempfile.TemporaryDirectory() as folder:
        for what, figure in GROUPS[name](Path(folder)):
            print(f"  {what:<46}{figure}", flush=True)
