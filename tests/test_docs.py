import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.support import COMMAND

ROOT = Path(__file__).parent.parent


@pytest.mark.skipif(os.name != "posix", reason="the examples are for sh")
@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/commands.md",
        "docs/fairness.md",
        "docs/verifier.md",
        "docs/holdem.md",
        "docs/serving.md",
    ],
)
def test_the_commands_that_a_page_shows_work(casino, tmp_path, page):
    blocks = "".join(re.findall(r"```sh\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL))
    examples = re.findall(r"^tui-casino .+", blocks.replace("uv run ", ""), re.MULTILINE)
    env = {**casino.env, "PATH": f"{Path(COMMAND).parent}{os.pathsep}{os.environ['PATH']}"}
    assert examples
    for example in examples:
        subprocess.run(example, shell=True, env=env, cwd=tmp_path, check=True)
