"""The word for what a match counts for."""

from typing import get_args

import pytest

from games.rooms.setup import Uncounted, Unrated
from games.words.stakes import stakes_of


@pytest.mark.parametrize(
    ("uncounted", "unrated", "word", "reason"),
    [
        ("one_side", "bot", "Practice", "against bots"),
        ("", "bot", "Friendly", "a bot had a seat"),
        ("vouched", "guest", "Friendly", "not on the leaderboard"),
        ("daily_limit", "", "Rated", "limit of wins"),
        ("", "", "Rated", "ratings"),
    ],
)
def test_a_match_has_one_word_and_a_reason(uncounted, unrated, word, reason):
    stakes = stakes_of(uncounted, unrated)
    assert stakes.word == word
    assert reason in str(stakes.reason)


def test_only_a_match_that_was_called_off_or_has_stakes_of_its_own_has_no_word():
    for uncounted in {"", *get_args(Uncounted)} - {"called_off"}:
        assert all(stakes_of(uncounted, unrated) for unrated in {"", *get_args(Unrated)} - {"called_off"})
    assert stakes_of("called_off", "called_off") is None
    assert stakes_of("", "no_clock", has_own=True) is None
    assert stakes_of("", "", has_own=True).word == "Rated"
