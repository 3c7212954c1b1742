"""Every preset, from the API to a record that the command accepts."""

import json

import pytest

from dominoes_site.play.records import main as replay
from games.engine.catalog import PRESETS
from tests.support.sockets import play_match, seat_guests


@pytest.mark.sqlite_only("every preset is stored in the same way")
@pytest.mark.parametrize("preset", PRESETS.values(), ids=PRESETS)
def test_a_match_against_bots_leaves_a_record_that_replays(server, preset, tmp_path, capsys):
    seats = preset.seat_counts[0]
    bots = ["medium", "easy", "medium"][: seats - 1]
    (client,) = seat_guests(server, preset.variant, people=1, seats=seats, options=preset.options, bots=bots)
    with client:
        last = play_match([client])
    assert last["preset"] == preset.key

    file = tmp_path / "match.json"
    file.write_text(json.dumps(server.api(f"rooms/{last['code']}/record")))
    assert replay(["--json", str(file)]) == 0
    replayed = json.loads(capsys.readouterr().out.splitlines()[-1])
    assert (replayed["phase"], replayed["scores"], replayed["winners"]) == ("finished", last["scores"], last["winners"])
