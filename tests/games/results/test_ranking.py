"""Equal results share a place, however a ranking is read."""

from collections import Counter

from hypothesis import given
from hypothesis import strategies as st

from games.base.ranking import place_among, places_in_order


def test_a_tie_skips_the_next_place():
    assert [place_among(own, [5, 9, 5]) for own in (5, 9, 5)] == [1, 3, 1]
    assert places_in_order("aab") == [1, 1, 3]
    assert places_in_order([]) == []


def test_nobody_overtakes_a_leader_who_is_denied_first_place():
    assert places_in_order("abc", first_place=2) == [2, 3, 4]


@given(st.lists(st.integers(0, 5), min_size=1), st.data())
def test_any_page_has_the_places_of_the_whole_ranking(results, data):
    results.sort()
    places = [results.index(own) + 1 for own in results]
    assert [place_among(own, Counter(results)) for own in results] == places
    start = data.draw(st.integers(0, len(results) - 1))
    assert places_in_order(results[start:], start + 1, places[start]) == places[start:]
