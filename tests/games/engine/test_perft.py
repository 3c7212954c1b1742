"""Stored matches are replayed from their moves, so a preset's rules must not change unseen."""

import json
from pathlib import Path

import pytest

from tests.games.engine.perft import counts_for, tables

PINNED = json.loads(Path(__file__).with_name("perft.json").read_text())


def test_every_preset_has_counts_for_every_number_of_seats():
    assert set(PINNED) == set(tables()), (
        "copy a new preset's lines from `python -m tests.games.engine.perft` to perft.json"
    )


@pytest.mark.parametrize("name", PINNED)
def test_a_presets_move_sequences_and_scores_are_as_pinned(name):
    assert counts_for(*tables()[name]) == PINNED[name]
