"""/privacy must cover all that is stored. For anything new, make the page true of it, and then list it here."""

import ast
import math
import re
from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps
from django.conf import settings
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.sessions.models import Session
from django.utils import timezone

from dominoes_site.about import privacy
from dominoes_site.accounts.models import DeviceRequest, OwnerLink, SeatLink
from dominoes_site.accounts.services import owners
from dominoes_site.accounts.services.players import delete_player
from dominoes_site.pairing.models import Pair, Seek
from dominoes_site.server.tunnel.programs import PROGRAMS
from games.base import clock
from games.live import housekeeping
from games.models import ChatLine, OutboxEntry, Player, PushSubscription, Revocation
from games.notices.revocations import end_sockets
from tests.clubs.helpers import club_of, club_win
from tests.support.server import ROOT
from tests.support.tables import guest, member, started
from tests.support.visitors import browser_of
from tests.tournaments.helpers import Cup

pytestmark = pytest.mark.django_db
on_one_database = pytest.mark.sqlite_only("the page makes no query")

# By the id of the page's entry that covers them.
MODELS = {
    "you": "games.Player",
    "matches": """games.Room games.Seat games.Round games.Move games.RoundScore games.MatchScore games.Standing
        games.Rating games.Review games.CareerTally games.Rivalry games.LineupTally games.SoloTally games.SoloStanding
        games.RatedMeeting clubs.ClubRoom clubs.ClubMatch clubs.Result clubs.PlayerTally clubs.PairTally
        tournaments.Entrant tournaments.Table""",
    "own": """games.ChatLine games.PlayerBlock games.RoomNews lobby.SavedRules puzzles.Attempt daily.Entry daily.Streak
        clubs.Membership tournaments.News""",
    "progress": "progress.WeekTally progress.Mistake",
    "pads": "scorepads.Pad scorepads.PadSeat scorepads.Pen scorepads.Change",
    "groups": "clubs.Club clubs.FormerCode clubs.Season tournaments.Tournament",
    "logins": """sessions.Session accounts.Token accounts.SeatLink accounts.DeviceRequest games.Revocation lobby.Seek
        lobby.Pair""",
    "reports": "games.Report games.StaffAction admin.LogEntry",
    "mail": "games.OutboxEntry",
    "push": "games.PushSubscription",
}
ABOUT_NOBODY = """accounts.OwnerLink auth.Group auth.Permission contenttypes.ContentType daily.DailyDeal
    daily.LevelMargin daily.MarginCount games.Heartbeat games.PlaceCount games.ServerProcess games.SiteDetails
    games.StuckRoom owner.Week server.KeptKey"""
PLAYER_FIELDS = """id public_id username name password email email_is_unconfirmed language wants_turn_emails preferences
    preferences_at is_guest is_name_only is_bot is_deleted heir recovery_digest is_active is_staff is_superuser
    login_epoch date_joined last_login face"""
# The scripts that keep something in the browser, by the page's words for it.
SCRIPTS = {
    "your preferences": "lib/storage.js site/preferences.js site/theme.js",
    "what you have already been shown": """room/social/new-address.js site/failed_load.js site/invitations.js
        site/notice.js tournaments/seat.js""",
    "notes on your recent tables": "room/notes.js",
    "scores that are not sent yet": "scorepads/queue.js tournaments/desk.js",
    "your latest score pads": "notify/worker.js scorepads/pad.js site/kept-pages.js",
    "slow matches, with your hand": "room/kept-table.js",
}
_STORES = re.compile(r"localStorage|sessionStorage|indexedDB|\bcaches\.|cookieStore|\.cookie =|\bsave\b.*/storage\.js")


def listed(table):
    return sorted(" ".join(table).split())


def cookies_that_the_code_sets():
    for file in (file for package in ("dominoes_site", "games") for file in (ROOT / package).rglob("*.py")):
        if "_cookie(" in (source := file.read_text(encoding="utf-8")):
            for node in ast.walk(ast.parse(source)):
                if isinstance(node, ast.Call) and re.search(r"\.set_(signed_)?cookie$", ast.unparse(node.func)):
                    module = import_module(".".join(file.relative_to(ROOT).with_suffix("").parts))
                    name = ast.unparse(node.args[0])
                    yield getattr(module, name, name.strip("'"))


def cookies_that_scripts_set():
    """Each with its life in seconds."""
    scripts = "".join(file.read_text(encoding="utf-8") for file in (ROOT / "static" / "js").rglob("*.js"))
    found = re.findall(r"\.cookie = .(\w+)=.*max-age=\$\{(\w+)\}", scripts)
    assert len(found) == scripts.count(".cookie =")
    products = {name: re.search(rf"const {life} = ([\d *]+);", scripts)[1] for name, life in found}
    return {name: math.prod(map(int, product.split("*"))) for name, product in products.items()}


@on_one_database
def test_every_table_is_accounted_for(client, settings):
    assert sorted(model._meta.label for model in apps.get_models()) == listed([*MODELS.values(), ABOUT_NOBODY])
    assert sorted(field.name for field in Player._meta.concrete_fields) == listed([PLAYER_FIELDS])
    fields = [field for label in ABOUT_NOBODY.split() for field in apps.get_model(label)._meta.concrete_fields]
    assert [field for field in fields if field.related_model is Player] == []
    settings.MAIL_CONFIGURED = True
    assert set(MODELS) <= set(re.findall(r'<dt id="(\w+)"', client.get("/privacy").text))


@on_one_database
def test_every_cookie_is_named(client):
    djangos = [settings.SESSION_COOKIE_NAME, settings.CSRF_COOKIE_NAME, settings.LANGUAGE_COOKIE_NAME, "messages"]
    named = re.findall(r"<dt><code>(\w+)</code>", client.get("/privacy").text)
    assert set(named) == {*djangos, *cookies_that_the_code_sets(), *cookies_that_scripts_set()}


@on_one_database
def test_every_script_that_stores_something_is_accounted_for(client):
    folder = ROOT / "static" / "js"
    storing = [file for file in folder.rglob("*.js") if _STORES.search(file.read_text(encoding="utf-8"))]
    assert sorted(file.relative_to(folder).as_posix() for file in storing) == listed(SCRIPTS.values())
    page = client.get("/privacy").text
    assert [words for words in SCRIPTS if words not in page] == []


@on_one_database
def test_cookies_last_as_long_as_the_page_says(client):
    client.post("/signup", {"username": "Ada", "password": "double six 66"})
    client.post("/language", {"language": "en"})
    client.get(f"/r/{started([Player.objects.get(), guest()]).code}")
    given = {name: (cookie["max-age"] or 0) / 86400 for name, cookie in client.cookies.items()}
    given |= {name: seconds / 86400 for name, seconds in cookies_that_scripts_set().items()}
    assert len(given) >= 6
    assert given.items() <= {cookie.name: cookie.days for cookie in privacy.cookies()}.items()


@on_one_database
@pytest.mark.parametrize("is_on", [True, False])
def test_daily_backups_are_stated_only_if_they_are_made(client, settings, is_on):
    settings.BACKUPS = is_on
    page = client.get("/privacy").text
    assert ("keeps the last 14 copies" in page, "What you delete stays in those" in page) == (is_on, True)


@on_one_database
def test_the_page_follows_the_sites_settings_and_the_codes_periods(client, settings, monkeypatch):
    page = client.get("/privacy").text
    assert ("email service" in page, "pass through this company" in page) == (False, False)
    assert set(privacy.TUNNELS) >= set(PROGRAMS)
    monkeypatch.setattr(housekeeping, "GUESTS_KEPT_FOR", 45 * clock.DAY)
    settings.MAIL_CONFIGURED, settings.TUNNEL = True, "cloudflared"
    page = client.get("/privacy").text
    for words in ("over 45 days ago", "up to 16 days", "within 2 days", "Cloudflare", "and can read what passes"):
        assert words in page
    settings.TUNNEL = "tailscale"
    assert "but cannot read what passes" in client.get("/privacy").text


def test_a_quiet_site_deletes_what_has_expired_and_nothing_else(fake_clock, monkeypatch):
    def leave_traces(player):
        now, session = clock.now(), browser_of(player).session.session_key
        SeatLink.issue(player)
        owners.issue_link(is_for_first_owner=False)
        DeviceRequest.objects.create(guest=player, expires_at=timezone.now() + DeviceRequest.LIFETIME)
        Seek.objects.create(player=player, game="draw", rating=0, since=now, seen_at=now)
        Pair.objects.create(token=player.name, game="draw", host=player, made_at=now)
        OutboxEntry.objects.create(kind="reset email", details={"address": "a@example.com"}, expires_at=now + clock.DAY)
        end_sockets(player.pk, only="another login")
        PushSubscription.objects.create(player=player, session_key=session, endpoint=player.name, renewed_at=now)
        return Session.objects.filter(pk=session)

    models = (SeatLink, OwnerLink, DeviceRequest, Seek, Pair, OutboxEntry, Revocation, PushSubscription, Session)
    monkeypatch.setattr(timezone, "now", lambda: clock.as_datetime(clock.now()))
    leave_traces(member("Ada")).update(expire_date=timezone.now() + timedelta(days=1))
    fake_clock.advance(days=privacy.facts()["failure_days"])
    list(housekeeping.pieces())
    assert [model for model in models if model.objects.exists()] == []

    leave_traces(member("Bea"))
    list(housekeeping.pieces())
    assert [model for model in models if not model.objects.exists()] == []


def test_a_deleted_players_name_address_and_chat_are_in_no_table(django_capture_on_commit_callbacks):
    ada, bo = member("Zebedee"), member("Bo")
    Player.objects.filter(pk=ada.pk).update(email="zebedee@example.com")
    club_win(club_of(ada, bo), ada, bo)
    Cup(2, organiser=ada)
    ChatLine.objects.create(room_id=started([ada, bo]).id, author=ada, text="I am Zebedee")
    LogEntry.objects.log_actions(bo.pk, [ada], CHANGE)
    with django_capture_on_commit_callbacks(execute=True):
        delete_player(Player.objects.get(pk=ada.pk))
    assert [model for model in apps.get_models() if "zebedee" in str(list(model.objects.values())).lower()] == []
