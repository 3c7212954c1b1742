from random import Random

import pytest
from django.core.management import call_command

from games.base.rating import Skill, rate
from games.base.refusals import Refusal
from games.engine.catalog import make_rules
from games.engine.match import Match
from games.models import MatchScore, Rating, Standing
from games.protocol.seat_state import state_for
from games.queries.players import head_to_head
from games.results import scores, standings
from games.rooms import leaving, seating, voting
from games.storage import membership
from games.storage.commit import perform
from games.storage.loading import load_room
from tests.support.matches import arranged
from tests.support.tables import act, dealt, finished, guest, member, round_played, seated, send, started
from tests.support.visitors import browser_of, merged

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
    merged(visitor, member("Bob"))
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


def stakes(room):
    state = state_for(load_room(room.id), None)
    assert state["counted"] == (state["uncounted"] is None)
    return state["uncounted"], state["unrated"]


def test_every_match_with_winners_and_people_on_two_sides_counts():
    ada, bob = guest(), guest()
    counted = [
        finished(seated([ada, bob], options={"rounds": 1, "hand": 5})),
        act(started([ada, bob]), leaving.resign, bob),
        finished(seated([ada, bob], options={"rounds": 1}, bots=["easy"])),
    ]
    partners = act(
        seated([ada, bob], "block", bots=["easy"] * 2, options={"teams": True, "rounds": 1}), seating.sit, bob, 2
    )
    one_sided = [finished(partners), finished(seated([ada], options={"rounds": 1}, bots=["easy"]))]
    called_off = act(act(started([ada, bob]), voting.call_off, ada), voting.call_off, bob)
    assert [stakes(room)[0] for room in (*counted, *one_sided, called_off)] == [
        *[None] * 3,
        *["one_side"] * 2,
        "called_off",
    ]
    assert [tally(player)[1] for player in (ada, bob)] == [3, 3]


def test_the_waiting_room_forecasts_what_is_at_stake_and_why():
    ada, bob = member("Ada"), member("Bob")
    room = seated([ada], seats=2, **CLOCK)
    assert stakes(room) == (None, None)
    assert stakes(send(room, ada, "add_bot", seat=1, level="easy")) == ("one_side", "bot")
    send(room, ada, "remove", seat=1)
    membership.join(room.code, guest())
    assert stakes(room) == (None, "guest")
    assert stakes(send(room, ada, "setup", turn_seconds=None)) == (None, "no_clock")
    assert stakes(send(room, ada, "setup", options={"target": 100})) == (None, "house_rules")
    for _ in range(3):
        rated_win(ada, bob)
    fourth = seated([ada, bob], **CLOCK)
    assert stakes(fourth) == stakes(dealt(fourth)) == (None, "daily_limit")
    act(fourth, leaving.resign, ada)
    assert "three rated matches a day" in browser_of(ada).get("/history").text


def test_a_forecast_is_renewed_at_the_first_deal(fake_clock):
    ada, bob = member("Ada"), member("Bob")
    for _ in range(3):
        rated_win(ada, bob)
    room = seated([ada, bob], **CLOCK)
    fake_clock.advance(days=1)
    assert (dealt(room).setup.is_rated, stakes(room)) == (True, (None, None))


def test_the_daily_limit_covers_shared_wins_but_not_partners(monkeypatch):
    monkeypatch.setattr(standings, "WINS_A_DAY_OVER_ONE_OPPONENT", 2)
    ada, bob, cy, di = (member(name) for name in ("Ada", "Bob", "Cy", "Di"))
    for opponents in ([cy, di], [member("Ed"), member("Flo")]):
        room = started([ada, opponents[0], bob, opponents[1]], "block", options={"teams": True})
        perform(room.id, lambda latest: latest.stop("resigned", 1))
    verdicts = []
    for _ in range(3):
        room = started([ada, bob])
        verdicts.append((stakes(room)[0], stakes(perform(room.id, lambda latest: latest.stop("agreed")))[0]))
    assert verdicts == [(None, None), (None, None), ("daily_limit", "daily_limit")]


def test_partners_under_house_rules_is_filed_under_partners():
    players = [guest() for _ in range(4)]
    finished(seated(players, "block", options={"teams": True, "rounds": 1}))
    assert set(Standing.objects.values_list("board", flat=True)) == {"partners"}
    assert "Partners, house rules" in browser_of(players[0]).get("/history").text


def test_someone_whose_stand_in_won_finished_behind_those_who_stayed():
    players = [guest() for _ in range(3)]
    room = round_played(started(players, "mexican_train"))
    leader = players.pop(room.match.scores.index(min(room.match.scores)))
    act(room, leaving.resign, leader)
    assert send(send(room, players[0], "finish"), players[1], "finish").match.winners == (room.seat_of(leader.pk),)
    assert [head_to_head(leader, players[0]), head_to_head(players[0], leader)] == [(0, 0, 1), (1, 0, 0)]


def test_a_shared_place_is_worth_the_mean_of_the_places_that_it_spans():
    skills, sides = [Skill(1400, 80), Skill(1700, 80), Skill(1500, 120), Skill(1550, 60)], [[0], [1], [2], [3]]
    tied = rate(skills, sides, [1, 1, 3, 4])
    assert tied == rate(skills, sides, [1, 1, 2, 3])
    assert [skill.mu for skill in tied] == pytest.approx(
        [skill.mu for skill in rate(skills[::-1], sides, [4, 3, 1, 1])][::-1]
    )
    first, second = (rate(skills, sides, places)[0].mu for places in ([1, 2, 3, 4], [2, 1, 3, 4]))
    assert second < tied[0].mu == pytest.approx((first + second) / 2)
    assert len({round(skill.mu, 6) for skill in rate([Skill()] * 8, [[n] for n in range(8)], [1] * 7 + [8])}) == 2
    assert [skill.mu for skill in rate([Skill()] * 2, sides[:2], [1, 1])] == pytest.approx([1500, 1500])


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
