import re
import subprocess
import sys

import pytest

from games.engine.records import final_match
from tests.support.server import ROOT

# Both releases shipped the same example. Its copy stands for the programs that people wrote from it, so never edit it.
BOTS = {"today": "examples/bot.py", "released": "tests/upgrade/releases/example_bot.py"}
WITH_FIXED_NONCES = (
    "import runpy, secrets, sys; secrets.token_hex = lambda size: 'ab' * size; "
    "del sys.argv[0]; runpy.run_path(sys.argv[0], run_name='__main__')"
)


@pytest.mark.parametrize("bot", BOTS)
def test_the_example_bot_plays_a_whole_match(server, bot):
    command = [sys.executable, "-c", WITH_FIXED_NONCES, ROOT / BOTS[bot], server.url]
    environment = {**server.environment, "no_proxy": "127.0.0.1"}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stderr) == (0, "")
    code = re.search(r"room (\w+)", done.stdout)[1]
    match = final_match(server.api(f"rooms/{code}/record"))
    assert match.phase == "finished"
    assert f"Scores: {list(match.scores)}. Winners: {list(match.winners)}." in done.stdout
