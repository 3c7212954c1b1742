import json
from pathlib import Path

import pytest

from games.engine.records import replay

CASES = json.loads(Path(__file__).with_name("rule_cases.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=[case["name"] for case in CASES])
def test_worked_position(case):
    positions = list(replay(case["record"]))
    last = positions[-1]
    seen = {
        "phase": last.phase,
        "turn": last.turn,
        "legal": sorted(last.legal),
        "scores": list(last.scores),
        "count": last.table_count,
        "winners": last.winners and list(last.winners),
    }
    assert {name: seen[name] for name in case["expect"]} == case["expect"]
    if "counts" in case:
        assert [position.table_count for position in positions[1:]] == case["counts"]
