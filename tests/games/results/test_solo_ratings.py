"""The rating against the computer: its anchors, that it finds a player's strength, what counts, and where it shows."""

from itertools import pairwise
from random import Random
from statistics import fmean

import pytest

from games.base.solo_rating import Encounter, SoloRating, rating_from
from games.bots import strength
from games.bots.levels import LEVELS
from games.bots.strength import MEDIUM_RATING, WIN_RATES, anchors
from games.engine.catalog import PRESETS, board_keys, make_rules
from games.models import MatchScore, Room
from games.queries import solo_ratings
from games.storage.commit import perform
from tests.support.results import beat
from tests.support.tables import guest, member, send, started
from tests.support.visitors import browser_of, merged


def duel(won, level):
    return Encounter(won, [], [[level]])


def odds(rating):
    return 10 ** (rating / 400)


def test_every_board_has_rates_which_its_anchors_give_back():
    assert set(WIN_RATES) == set(board_keys())
    for board, rates in WIN_RATES.items():
        of_levels = [odds(anchors(board)[level]) for level in LEVELS]
        wins = [above / (above + below) for below, above in pairwise(of_levels)]
        assert wins[: len(rates)] == pytest.approx([min(rate, 0.97) for rate in rates])
        assert anchors(board)["medium"] == pytest.approx(MEDIUM_RATING)


def test_a_perfect_a_backward_and_a_missing_rate_leave_the_levels_in_order(monkeypatch):
    monkeypatch.setitem(strength.WIN_RATES, "odd", (1.0, 0.4))
    assert [round(rating) for rating in anchors("odd").values()] == [396, 1000, 1000, 1070]


def simulated(chance, board, truths, partners=0, sides=1):
    """The rating of someone who has these strengths in turn, and always plays the suggested level."""
    played, rating = [], SoloRating(board)
    for number, truth in enumerate(truths):
        level = rating.suggested_level(PRESETS[board].rules)
        bot = anchors(board)[level]
        own = odds((truth + partners * bot) / (1 + partners))
        won = chance.random() < own / (own + sides * odds(bot))
        played.append(Encounter(won, [level] * partners, [[level] * (1 + partners)] * sides))
        if number % 5 == 4:
            rating = rating_from(board, played[-solo_ratings.MATCHES_READ :])
    return rating


@pytest.mark.parametrize(
    ("board", "table", "most_error"),
    [("draw", {}, 55), ("mexican_train", {"sides": 3}, 70), ("partners", {"partners": 1}, 90)],
)
def test_it_finds_a_players_strength(board, table, most_error):
    chance, misses = Random(1), []
    for truth in anchors(board).values():
        ratings = [simulated(chance, board, [truth] * 100, **table) for _ in range(10)]
        assert not any(rating.is_provisional for rating in ratings)
        assert fmean(rating.value for rating in ratings) == pytest.approx(truth, abs=most_error)
        misses += [(abs(rating.value - truth), rating.deviation) for rating in ratings]
    assert fmean(miss for miss, _deviation in misses) < most_error
    assert fmean(miss < 2 * deviation for miss, deviation in misses) >= 0.9


def test_it_follows_a_player_who_improves():
    chance = Random(1)
    ratings = [simulated(chance, "draw", [850] * 60 + [1260] * 80).value for _ in range(10)]
    assert fmean(ratings) == pytest.approx(1260, abs=80)


def test_it_is_provisional_until_the_matches_say_enough():
    even = [duel(won, "medium") for won in (True, False) * 5]
    assert [rating_from("draw", even[:count]).is_provisional for count in (6, 10)] == [True, False]
    assert rating_from("mexican_train", [duel(True, "easy")] * 50).is_provisional
    assert rating_from("mexican_train", [duel(False, "easy")] * 100).value == 100


def test_a_win_is_worth_more_against_more_or_stronger_bots_and_with_a_weaker_partner():
    def gains(*tables):
        return [rating_from("block", [Encounter(True, *table)]).change for table in tables]

    alone = gains(([], [["easy"]]), ([], [["easy"], ["easy"]]), ([], [["easy"], ["expert"]]))
    paired = gains(*(([level], [["medium", "medium"]]) for level in ("master", "medium", "easy")))
    assert 0 < alone[0] < alone[1] < alone[2]
    assert 0 < paired[0] < paired[1] < paired[2]


def test_the_nearest_level_that_the_rules_have_is_suggested():
    standard, odd = PRESETS["draw"].rules, make_rules("draw", 2, {"set": 9, "hand": 3})
    for level, value in anchors("draw").items():
        assert SoloRating("draw", value + 20).suggested_level(standard) == level
    assert SoloRating("draw", 3000).suggested_level(odd) == "expert"


def ratings_of(player):
    return {board: each.rating for board, each in solo_ratings.solo_ratings(player.pk, board_keys()).items()}


def resigned(player, *bots, variant="block", was_hinted=False, **choices):
    room = started([player], variant, bots=list(bots), **choices)
    perform(room.id, lambda latest: latest.change_setup(was_hinted=was_hinted))
    return send(room, player, "resign")


@pytest.mark.django_db
def test_what_counts():
    ada = guest()
    beat(ada, "medium")
    resigned(ada, "easy", "expert", was_hinted=None)
    resigned(ada, "medium", "easy", "expert", options=PRESETS["partners"].options)
    hinted_win = beat(ada, "easy", variant="draw")
    Room.objects.filter(pk=hinted_win.id).update(was_hinted=True)
    resigned(ada, "easy", was_hinted=True)
    resigned(ada, "easy", options={"target": 10})
    send(started([ada, guest()], "block"), ada, "resign")
    assert ratings_of(ada) == {
        "block": rating_from("block", [duel(True, "medium"), Encounter(False, [], [["easy"], ["expert"]])]),
        "partners": rating_from("partners", [Encounter(False, ["easy"], [["medium", "expert"]])]),
    }


@pytest.mark.django_db
def test_a_stored_master_counts_as_the_expert_where_there_is_none(monkeypatch):
    ada = guest()
    resigned(ada, "master")
    monkeypatch.setattr("games.bots.levels.levels_for", lambda rules: LEVELS[:-1])
    assert MatchScore.objects.filter(bot="master").exists()
    assert ratings_of(ada) == {"block": rating_from("block", [duel(False, "expert")])}


@pytest.mark.django_db
def test_merged_players_have_the_rating_of_their_latest_matches_in_order(fake_clock, monkeypatch):
    monkeypatch.setattr(solo_ratings, "MATCHES_READ", 3)
    ada, visitor = member("Ada"), guest()
    for player, level in ((ada, "master"), (visitor, "easy"), (ada, "expert"), (visitor, "medium")):
        resigned(player, level)
        fake_clock.advance(60)
    merged(visitor, ada)
    expected = rating_from("block", [duel(False, level) for level in ("easy", "expert", "medium")])
    assert (ratings_of(ada), ratings_of(visitor)) == ({"block": expected}, {})


@pytest.mark.django_db
def test_the_profile_shows_it_and_offers_its_player_the_suggested_level(client):
    ada = guest()
    resigned(ada, "easy")
    path, shown = (
        f"/players/{ada.public_id}",
        f"<strong>{ratings_of(ada)['block'].value:.0f}</strong> <small>(provisional)",
    )
    own, others = browser_of(ada).get(path).text, client.get(path).text
    assert (shown in own, shown in others) == (True, True)
    assert ("Play your level: Easy" in own, "Play your level" in others) == (True, False)
    assert ">Rating</th>" not in own


@pytest.mark.django_db
def test_the_result_has_the_latest_change_and_opens_the_same_table_at_the_suggested_level():
    browser = browser_of(ada := guest())
    rooms = [resigned(ada, "expert", "expert"), resigned(ada, "easy", "easy")]
    earlier, latest = (browser.get(f"/r/{room.code}/summary").json()["solo_rating"] for room in rooms)
    rating = ratings_of(ada)["block"]
    assert (earlier["change"], latest["change"], latest["rating"]) == (None, rating.change, round(rating.value))
    assert rating.change < 0
    browser.post(latest["next"]["url"], latest["next"]["fields"])
    opened = Room.objects.latest("pk")
    assert (opened.preset, opened.finished_at) == ("block", None)
    assert [seat.bot for seat in opened.seats.all()] == ["", "easy", "easy"]
