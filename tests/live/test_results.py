from random import Random

import pytest
from django.core.management import call_command

from games.engine.catalog import make_rules
from games.engine.match import Match
from games.models import MatchScore, Rating, Standing
from games.protocol.seat_state import state_for
from games.rating import Skill, rate
from games.refusals import Refusal
from games.results import scores, standings
from games.rooms import leaving
from games.storage import membership
from games.storage.loading import load_room
from tests.support.matches import arranged
from tests.support.tables import act, dealt, finished, guest, member, round_played, seated, started

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("fake_clock")]
CLOCK = {"turn_seconds": 30}


def tally(player):
    return Standing.objects.filter(player=player, period="ever").values_list("wins", "played").first()


def rated_win(winner, *losers):
    return act(started([winner, *losers], **CLOCK), leaving.resign, losers[0])


def test_a_result_is_applied_once_and_the_players_see_the_change():
    ada, bob = member("Ada"), member("Bob")
    room = rated_win(ada, bob)
    with pytest.raises(Refusal, match="illegal"):
        act(room, leaving.resign, ada)
    winner, loser = state_for(room, None)["players"]
    assert winner["rating_change"] == -loser["rating_change"] > 0
    assert (winner["rating"], winner["provisional"]) == (1500 + winner["rating_change"], True)
    assert state_for(load_room(room.id), None)["players"] == [winner, loser]
    assert list(Rating.objects.values_list("played", flat=True)) == [1, 1]
    assert (tally(ada), tally(bob)) == ((1, 1), (0, 1))


def test_only_registered_players_on_a_preset_with_a_clock_are_rated():
    ada, bob = member("Ada"), member("Bob")
    unrated = [
        started([ada, bob]),
        started([ada, guest()], **CLOCK),
        started([ada, bob], bots=["easy"], **CLOCK),
        started([ada, bob], options={"target": 100}, **CLOCK),
    ]
    assert [room.setup.is_rated for room in [*unrated, started([ada, bob], **CLOCK)]] == [False] * 4 + [True]


def test_whether_a_match_is_rated_is_fixed_at_its_first_deal():
    visitor = guest()
    room = started([member("Ada"), visitor], "draw", **CLOCK)
    membership.hand_over(visitor, member("Bob"))
    assert not dealt(round_played(load_room(room.id))).setup.is_rated


def test_three_matches_a_day_between_two_players_are_rated(fake_clock):
    ada, bob, cy = member("Ada"), member("Bob"), member("Cy")
    assert [started([ada, bob], **CLOCK).setup.is_rated for _ in range(4)] == [True, True, True, False]
    assert not started([cy, bob, ada], **CLOCK).setup.is_rated
    assert started([ada, cy], **CLOCK).setup.is_rated
    fake_clock.advance(days=1)
    assert started([ada, bob], **CLOCK).setup.is_rated


def test_rebuilding_gets_the_same_figures(fake_clock):
    players, chance = [member(f"Member {number}") for number in range(5)], Random(2)
    for _ in range(15):
        rated_win(*chance.sample(players, chance.choice([2, 3, 4])))
        fake_clock.advance(days=1)

    def figures():
        ratings = Rating.objects.order_by("player").values_list("player", "board", "mu", "sigma", "played")
        return list(ratings), list(MatchScore.objects.order_by("pk").values())

    before = figures()
    Rating.objects.update(mu=0)
    MatchScore.objects.update(rating_after=0)
    call_command("rebuild_ratings")
    assert figures() == before


def test_players_of_known_strength_end_in_the_right_order():
    chance, strengths = Random(7), [1200, 1350, 1500, 1650, 1800]
    skills = [Skill()] * len(strengths)
    for _ in range(1500):
        one, other = chance.sample(range(len(strengths)), 2)
        one_wins = chance.random() < 1 / (1 + 10 ** ((strengths[other] - strengths[one]) / 400))
        skills[one], skills[other] = rate([skills[one], skills[other]], [[0], [1]], [1, 2] if one_wins else [2, 1])
    assert skills == sorted(skills)


def test_places_sort_numbers_as_numbers():
    match = arranged("mexican_train", ["1-0 2-0 3-0", "4-0 5-0 6-0", "7-0 8-0 9-0"])
    current = match.rounds[0]
    match = match._replace(rounds=(current._replace(position=current.position._replace(scores=(102, 95, 9))),))
    assert scores.places(match) == [3, 2, 1]
    assert scores.places(match.stop("resigned", 2)) == [2, 1, 3]
    assert scores.places(Match(make_rules("block", 4, {"teams": True})).stop("resigned", 1)) == [1, 2, 1, 2]


def test_bots_house_rules_and_early_unrated_resignations_do_not_count():
    ada, bob = guest(), guest()
    finished(seated([ada], options={"rounds": 1}, bots=["easy"]))
    finished(seated([ada, bob], options={"rounds": 1, "hand": 5}))
    act(started([ada, bob]), leaving.resign, bob)
    assert (MatchScore.objects.count(), Standing.objects.count()) == (6, 0)
    second_round_win(ada, bob)
    assert (tally(ada), tally(bob)) == ((1, 1), (0, 1))


def second_round_win(winner, loser):
    act(dealt(round_played(started([winner, loser], "draw"))), leaving.resign, loser)


def test_wins_are_capped_by_day_for_each_opponent_and_for_guests_as_a_whole(monkeypatch, fake_clock):
    monkeypatch.setattr(standings, "WINS_A_DAY_OVER_ONE_OPPONENT", 2)
    monkeypatch.setattr(standings, "WINS_A_DAY_OVER_GUESTS", 3)
    ada, bob = member("Ada"), member("Bob")
    for _ in range(3):
        second_round_win(ada, bob)
    assert tally(ada) == (2, 2)
    for _ in range(4):
        second_round_win(ada, guest())
    assert tally(ada) == (5, 5)
    fake_clock.advance(days=1)
    second_round_win(ada, bob)
    assert tally(ada) == (6, 6)
    counted = set(Standing.objects.filter(player=ada).values_list("board", "period", "wins", "played"))
    standings.recount([ada.pk])
    assert set(Standing.objects.filter(player=ada).values_list("board", "period", "wins", "played")) == counted
