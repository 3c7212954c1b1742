import pytest

from dominoes_site.accounts.models import Token
from games.models import ChatLine, Player, Report, Room, Round
from games.storage import finding
from tests.support.tables import dealt, finished, guest, member, round_played, seated, started
from tests.support.visitors import PASSWORD, browser_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def operator():
    return browser_of(Player.objects.create_superuser("Operator", PASSWORD))


def test_players_are_kept_out():
    assert browser_of(member("Ada")).get("/admin/games/room/").url.startswith("/admin/login/")


def test_a_round_in_play_and_the_next_secret_stay_hidden(operator):
    room = dealt(round_played(started([guest(), guest("Bo")], "draw")))
    over, in_play = Round.objects.all()
    page = operator.get(f"/admin/games/room/{room.id}/change/").text
    assert over.secret in page
    for hidden in (in_play.secret, in_play.tiles, Room.objects.get().next_secret):
        assert hidden not in page


@pytest.mark.parametrize(
    "query",
    [
        "room/?next_secret__startswith=a",
        "room/?rounds__tiles__startswith=6-6",
        "matchscore/?room__next_secret__startswith=a",
        "report/?line__room__next_secret__startswith=a",
        "report/?reporter__password__startswith=a",
        "player/?password__startswith=a",
    ],
)
def test_a_filter_cannot_read_a_secret_letter_by_letter(operator, query):
    assert operator.get(f"/admin/games/{query}").status_code == 400


def test_matches_cannot_be_changed_or_deleted(operator):
    room = started([guest(), guest("Bo")])
    for action in ("add", f"{room.id}/change", f"{room.id}/delete"):
        assert operator.post(f"/admin/games/room/{action}/", {"post": "yes"}).status_code == 403


def test_every_page_opens_and_shows_no_hash(operator):
    ada = member("Ada", PASSWORD)
    room = finished(seated([ada, guest("Bo")], options={"rounds": 1}))
    Token.issue(ada)
    report = Report.objects.create(line=ChatLine.objects.create(room_id=room.id, author=ada, text="<b>"), reporter=ada)
    lists = ["", "room/?q=a", "room/?phase__exact=finished", "matchscore/?q=a", "player/?is_guest__exact=0", "report/"]
    rows = [f"player/{ada.pk}", f"report/{report.pk}", f"room/{room.id}", f"matchscore/{ada.scores.get().pk}"]
    for path in lists + [f"{row}/change/" for row in rows]:
        response = operator.get(f"/admin/games/{path}")
        assert response.status_code == 200
        assert ada.password not in response.text
        assert ada.tokens.get().digest not in response.text


def test_a_report_leads_to_a_ban_that_can_be_lifted(operator):
    rude, bo = member("Rude"), guest("Bo")
    room = started([rude, bo])
    line = ChatLine.objects.create(room_id=room.id, author=rude, seat=0, text="Something rude")
    report = Report.objects.create(line=line, reporter=bo)
    assert "Something rude" in operator.get("/admin/games/report/").text
    operator.post("/admin/games/report/?is_handled__exact=0", {"action": "ban_authors", "_selected_action": report.pk})
    assert (Player.objects.get(pk=rude.pk).is_active, Report.objects.get().is_handled) == (False, True)
    assert finding.room_state(room.code).match.winners == (1,)
    operator.post("/admin/games/player/", {"action": "lift_ban", "_selected_action": rude.pk})
    assert Player.objects.get(pk=rude.pk).is_active


def test_an_operator_cannot_ban_themselves(operator):
    operator.post("/admin/games/player/", {"action": "ban_players", "_selected_action": Player.objects.get().pk})
    assert Player.objects.get().is_active
