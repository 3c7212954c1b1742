"""A tournament's terms: checking them, editing them, and running it again."""

from datetime import UTC, datetime

import pytest

from dominoes_site.tournaments.forms import TournamentForm
from dominoes_site.tournaments.models import News, Tournament
from dominoes_site.tournaments.services import entries, organiser
from dominoes_site.tournaments.services.terms import terms_of
from games.base import clock
from games.base.refusals import Refusal
from games.models import PlayerBlock
from tests.support.tables import guest
from tests.support.visitors import browser_of, call, refusal_of
from tests.tournaments.hall import PARTNERS, Hall
from tests.tournaments.helpers import Cup

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("fake_clock")]
FORM = {"title": "Cup", "format": "swiss", "preset": "partners", "clock": "60", "wait": "60", "break": "0", "name": "O"}


def edit(cup, **changes):
    cup.tool(organiser.edit, terms_of(cup.row)._replace(**changes))


def pairs_in(tournament):
    sides = {}
    for side, name in tournament.entrants.values_list("side", "player__name"):
        sides.setdefault(side, []).append(name)
    return sorted(map(sorted, sides.values()))


@pytest.mark.parametrize(
    ("wrong", "named"),
    [
        ({"format": "mixer", "options": {"target": 100}}, "two pairs"),
        ({"format": "mixer", "options": {"teams": True, "rounds": 3}}, "ends at a score"),
        ({"format": "mixer", "rounds": 251}, "from 1 to 250"),
        ({"rounds": 31}, "from 1 to 30"),
        ({"rounds": "everyone"}, "mixer"),
        ({"ranking": "difference", "options": {"rounds": 3}}, "ends at a score"),
        ({"ranking": "uncapped", "format": "knockout"}, "knockout"),
        ({"third_place": True}, "knockout"),
        ({"third_place": True, "format": "knockout", "options": {}}, "two players or two pairs"),
        ({"minutes": 0}, "from 1 to 240"),
        ({"minutes": 241}, "from 1 to 240"),
        ({"in_person": True, "turn_seconds": 30}, "no clock"),
    ],
)
def test_terms_that_do_not_go_together_are_refused_with_the_cause(wrong, named):
    response = call("POST", "tournaments", {"name": "Cup", "format": "swiss", **PARTNERS, **wrong}, guest())
    assert refusal_of(response) == (400, "malformed")
    assert named in response.json()["message"]


@pytest.mark.parametrize(("count", "asked", "rounds"), [(8, "everyone", 7), (5, "everyone", 5), (4, 6, 6)])
def test_a_mixers_length_is_settled_at_its_start(count, asked, rounds):
    assert Hall(count, "mixer", rounds=asked).state()["rounds"] == rounds


def test_the_form_ignores_what_it_hides(client):
    hidden = {"swiss_rounds": "9", "swiss_ranking": "difference", "third_place": "on", "zone": "../Nowhere"}
    chosen = {"where": "person", "format": "mixer", "mixer_rounds": "everyone", "minutes": "40"}
    page = client.post("/tournaments/new", FORM | hidden | chosen, follow=True)
    terms = terms_of(Tournament.objects.get())
    assert (terms.in_person, terms.turn_seconds, terms.rounds, terms.minutes) == (True, None, "everyone", 40)
    assert (terms.ranking, terms.third_place, terms.time_zone) == ("usual", False, "")
    assert all(words in page.text for words in ("At real tables", "40 min a match", "Everyone partners everyone"))


@pytest.mark.parametrize(
    "terms",
    [
        {"format": "mixer", **PARTNERS, "rounds": 77, "ranking": "uncapped", "minutes": 7, "wait_seconds": 45},
        {"format": "knockout", "third_place": True, "turn_seconds": 22, "public": True, "break_seconds": 11},
        {
            "format": "swiss",
            "variant": "mexican_train",
            "options": {"set": 12, "last_engine": 9},
            "seats": 5,
            "in_person": True,
        },
    ],
)
def test_saving_the_form_as_it_came_changes_nothing_and_tells_nobody(terms):
    cup = Cup(2, start=False, starts_at=clock.now() + clock.DAY + 1234, **terms)
    before = cup.row
    assert browser_of(cup.organiser).get(f"{cup.path}/edit").status_code == 200
    assert browser_of(cup.organiser).post(f"{cup.path}/edit", TournamentForm.of(before, {}).sent).status_code == 302
    assert terms_of(cup.row)._replace(options=cup.row.rules.options) == terms_of(before)._replace(
        options=before.rules.options
    )
    assert not News.objects.exists()


def test_an_edit_keeps_the_entrants_and_their_pairs_unless_the_game_has_none():
    cup = Cup(3, start=False, **PARTNERS)
    entries.enter(cup.row, cup.players[0], cup.players[1].public_id)
    edit(cup, format="knockout", name="Sunday cup")
    assert pairs_in(cup.row) == [["Player 0", "Player 1"], ["Player 2"]]
    assert "has changed your tournament" in browser_of(cup.players[0]).get("/").text
    assert "Sunday cup" in browser_of(cup.players[0]).get(cup.path).text
    edit(cup, format="mixer")
    assert pairs_in(cup.row) == [["Player 0"], ["Player 1"], ["Player 2"]]
    assert News.objects.count() == 3


def test_an_edit_moves_the_start_or_takes_it_away(fake_clock):
    later, never = (Cup(2, start=False, starts_at=clock.now() + clock.MINUTE, public=True) for _cup in range(2))
    edit(later, starts_at=clock.now() + 3 * clock.MINUTE)
    edit(never, starts_at=None, public=False)
    fake_clock.advance(120)
    assert later.state()["phase"] == "waiting"
    fake_clock.advance(60)
    assert (later.state()["phase"], never.state()["phase"], never.row.listed_until) == ("playing", "waiting", None)


def test_only_the_organiser_edits_and_only_before_the_start():
    cup = Cup(2, start=False)
    assert browser_of(cup.players[0]).post(f"{cup.path}/edit", FORM).status_code == 403
    refused = browser_of(cup.organiser).post(f"{cup.path}/edit", FORM | {"title": "Kept", "starts": "2001-01-01T10:00"})
    assert (refused.status_code, 'value="Kept"' in refused.text, cup.row.name) == (400, True, "Friday cup")
    cup.tool(organiser.start)
    with pytest.raises(Refusal, check=lambda refusal: "has begun" in refusal.message):
        edit(cup, name="Late")


def test_an_edit_cannot_strand_those_who_have_entered():
    hall = Hall(70, start=False)
    for change, words in (({"in_person": False}, "by name"), ({"format": "round_robin", "options": {}}, "have 64")):
        with pytest.raises(Refusal, check=lambda refusal, words=words: words in refusal.message):
            organiser.edit(hall.row, hall.organiser, terms_of(hall.row)._replace(**change))
    assert (hall.row.in_person, hall.row.format) == (True, "swiss")


def test_next_weeks_start_is_at_the_same_local_hour_and_nobody_is_entered_online(fake_clock):
    def moment(*parts):
        return int(datetime(*parts, tzinfo=UTC).timestamp()) * clock.SECOND

    # New York's clocks go forward in the week after this Saturday evening.
    fake_clock.advance((moment(2027, 3, 13, 23) - clock.now()) / 1000 - 60)
    cup = Cup(4, starts_at=moment(2027, 3, 13, 23), time_zone="America/New_York", minutes=20)
    browser, (told, removed, blocker, _other) = browser_of(cup.organiser), cup.players
    assert "once it is over" in browser.post(f"{cup.path}/again", follow=True).text
    cup.tool(organiser.remove, removed.public_id)
    cup.tool(organiser.end_early)
    cup.play_round()
    assert cup.state()["phase"] == "finished"
    PlayerBlock.objects.create(blocker=blocker, blocked=cup.organiser)
    assert browser_of(told).post(f"{cup.path}/again").status_code == 403
    urls = {browser.post(f"{cup.path}/again").url for _tap in range(2)}
    following = cup.row.reruns.get()
    assert urls == {following.get_absolute_url()}
    assert terms_of(following) == terms_of(cup.row)._replace(starts_at=moment(2027, 3, 20, 22))
    assert (following.rounds, following.entered) == (0, 0)
    assert f'href="{following.get_absolute_url()}"' in browser_of(told).get(cup.path).text
    assert ["played again" in browser_of(each).get("/").text for each in cup.players] == [True, False, False, True]
    entries.enter(following, told)
    assert "played again" not in browser_of(told).get("/").text


def test_at_real_tables_the_names_and_pairs_are_carried_over():
    hall = Hall(6, rounds=1)
    hall.play_round()
    gone = hall.row.entrants.last()
    hall.row.entrants.filter(pk=gone.pk).update(status="removed")
    hall.browser.post(f"{hall.path}/again")
    following = hall.row.reruns.get()
    assert pairs_in(following) == [[name for name in pair if name != gone.player.name] for pair in pairs_in(hall.row)]
    assert (following.entered, following.next_at, following.rounds, News.objects.count()) == (5, None, 1, 0)
