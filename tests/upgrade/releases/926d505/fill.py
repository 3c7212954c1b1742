"""Fills the database of commit 926d505. It runs inside that version, so its imports must stay as they are.

Prints the cast: each person's ways in, each room's code and people, and what is to be asked of the site.
"""

import json
import secrets
from random import Random

from django.conf import settings
from django.test import Client

from dominoes_site.accounts import confirmation
from dominoes_site.accounts.models import Token
from dominoes_site.clubs import members, running
from dominoes_site.tournaments import entering, organising
from games import clock
from games.live import chat
from games.models import OutboxEntry, Player
from games.notices import outbox
from games.notices.push import keys
from games.puzzles.collection import shipped
from games.rooms import leaving
from games.storage import downtime, finding, membership, opening
from games.storage.loading import load_room
from games.storage.process import Process, attach
from tests.support.clubs import club_of, club_table, club_win
from tests.support.daily import daily_room, played_out, short_deal
from tests.support.push_service import PushService, encoded
from tests.support.tables import act, dealt, finished, guest, member, moved, send, started
from tests.support.visitors import who

PASSWORD = "double six 66"
# Noon on a Wednesday in mid-month.
MADE_AT = 1_797_422_400_000
HOUR, DAY_SECONDS = 60 * clock.MINUTE, 24 * 60 * 60
SHORT = {"hand": 3, "rounds": 1}

chance = Random(1)
secrets.token_hex = lambda size: chance.randbytes(size).hex()
push = PushService().__enter__()
settings.PUSH_ORIGINS, settings.MAIL_CONFIGURED = [push.origin], True
settings.EMAIL_BACKEND = "django.core.mail.backends.locmem.EmailBackend"
players, browsers, devices = {}, {}, {}


class NobodyIsThere(Process):
    def __init__(self):
        self.but = set()

    def is_away(self, room_id, player_id):
        return player_id not in self.but


def it_is(ago):
    clock.now = lambda: MADE_AT - ago


def new_browser():
    return Client(headers={"Host": "localhost"})


def post(browser, path, *body):
    response = browser.post(path, *body)
    assert response.status_code < 400, response.text
    return response


def known(player, browser=None, name=None):
    if browser is None:
        browser = new_browser()
        browser.force_login(player)
    players[name or player.name], browsers[player] = player, browser
    return player


def subscribe(player):
    device = push.device(keys.public_key())
    post(browsers[player], "/api/v1/push/subscriptions", device.subscription, "application/json")
    devices[player.name] = {
        "path": device.endpoint.removeprefix(push.origin),
        "private_number": device._key.private_numbers().private_value,
        "auth": encoded(device._auth),
    }


def after(room, moves):
    for _ in range(moves):
        room = moved(room)
    return room


def turn_of(player, room):
    room = moved(room)
    while room.match.turn != room.seat_of(player.pk):
        room = moved(room)
    return room


def tournament(name, format, entrants, start=True, **terms):
    terms = organising.Terms(name, format, "block", SHORT, break_seconds=0, wait_seconds=DAY_SECONDS, **terms)
    made = organising.create(ada, terms)
    for player in entrants:
        entering.enter(made, player)
    if start:
        organising.start(made, ada)
    return made


def open_tables(event):
    outbox.carry_out_due("tournaments")
    tables = event.tables.filter(is_open=True).order_by("number")
    return [finding.room_state(code) for code in tables.values_list("room__code", flat=True)]


def played_through(event):
    while tables := open_tables(event):
        for room in tables:
            finished(room)
    return event


def solve(player, puzzle):
    post(browsers[player], f"/puzzles/{puzzle}/answer", {"moves": shipped()[puzzle].solution}, "application/json")


def save_rules(player, title, **choices):
    post(browsers[player], post(browsers[player], "/new", {**choices, "save": "1"}).url, {"title": title})


def people_at(room):
    names = {player.pk: name for name, player in players.items()}
    return [names[player_id] for player_id in load_room(room.id).player_ids]


def ask_for_seat(room, name, form):
    post(browser := new_browser(), f"/r/{room.code}/ask", form)
    return known(who(browser), browser, name)


attach(attendance := NobodyIsThere())

it_is(8 * clock.DAY)
ada = known(member("Ada", PASSWORD, email="ada@example.org", wants_turn_emails=True))
bo, cy = known(member("Bodil", PASSWORD)), known(member("Íñigo 🎲", PASSWORD, language="es"))
gus, hal, rex, lost = (known(guest(name)) for name in ("Gustav", "Halima", "Rexford", "Lorna"))
old_day = short_deal().day
played_out(daily_room(bo))
left_daily = after(dealt(daily_room(hal)), 2)

it_is(3 * clock.DAY)
club = club_of(ada, bo, cy, gus, hal, rex)
other_club = club_of(gus, rex, name="Los Mulos")
members.set_role(club, ada.pk, bo.public_id, runs=True)
running.save_rules(club, ada.pk, {"preset": "fives", "length": "100"})
club_win(club, rex, ada)
club_win(club, ada, bo)
club_win(other_club, rex, gus)
running.start_season(club, ada.pk, 1, "Winter")
over = {"partners": finished(club_table(club, [ada, bo, cy, gus], "block", options={**SHORT, "teams": True}))}
chat.say(over["partners"], cy.pk, "¿Otra? 🙂")
club_win(club, cy, hal, "draw")
members.remove(club, bo.pk, rex.public_id)
old_link = club.code
running.change_link(club, ada.pk)

it_is(2 * clock.DAY)
tournaments = {
    "finished": played_through(tournament("Autumn Swiss", "swiss", [ada, bo, cy, gus, hal, rex], rounds=3)),
    "of_a_club": played_through(tournament("Club cup", "knockout", [ada, bo, gus, hal], club=club)),
}

# What this guest does passes to Bodil's account.
merged = guest("Passerby")
browsers[merged] = new_browser()
browsers[merged].force_login(merged)
spent = {"id": merged.public_id, "token": Token.issue(merged), "cookie": browsers[merged].cookies["sessionid"].value}
over["of_the_merged"] = finished(started([merged, hal], "fives", options=SHORT))
members.join(other_club, merged)
PUZZLES = ["0144d7ef", "0103ac35", "0f584b47", "0083f90b", "05196ffa"]
solve(merged, PUZZLES[0])
save_rules(merged, "From the train", preset="fives", length="100")
post(browsers[merged], "/login", {"username": "Bodil", "password": PASSWORD})
browsers[bo] = browsers.pop(merged)

for puzzle in PUZZLES[:4]:
    solve(ada, puzzle)
solve(gus, PUZZLES[4])
post(browsers[gus], f"/puzzles/{PUZZLES[1]}/solution")
save_rules(ada, "Abuela & co", preset="dominican", capicua="30", length="150")
save_rules(gus, "Six toes", preset="chicken_foot", toes="6")
over["rated"] = act(after(started([bo, cy], "draw", turn_seconds=DAY_SECONDS), 5), leaving.resign, cy)

it_is(21 * HOUR)
subscribe(cy)
subscribe(hal)
ending_open = {"slow": turn_of(cy, started([cy, bo], "fives", options={"target": 60}, turn_seconds=DAY_SECONDS))}

it_is(HOUR + clock.MINUTE)
tournaments["in_progress"] = tournament("Night league", "round_robin", [bo, gus, rex, lost])
for room in open_tables(tournaments["in_progress"]):
    finished(room)
begun, unbegun = open_tables(tournaments["in_progress"])
waiting = {"begun_table": moved(dealt(begun)), "unbegun_table": unbegun}

short_deal()
over["daily"] = played_out(daily_room(ada))
played_out(daily_room(gus), -1)
waiting["untouched_daily"], waiting["left_daily"] = daily_room(bo), left_daily

ending_known = {"granted": after(started([ada, lost], "block", options={"rounds": 1}), 3)}
found = ask_for_seat(ending_known["granted"], "Lorna again", {"owner": lost.public_id})
attendance.but = {found.pk}
ending_known["granted"] = send(ending_known["granted"], ada, "answer", id=found.public_id, yes=True)
assert ending_known["granted"].player_ids == [ada.pk, found.pk]

asked = after(started([ada, bo, gus], "draw", options={"rounds": 2}), 3)
ask_for_seat(asked, "Tardy", {"name": "Tardy"})
claimant = ask_for_seat(asked, "Gustav again", {"owner": gus.public_id})
waiting["asked"] = send(asked, ada, "answer", id=claimant.public_id, yes=True)
assert [len(request.agreed) for request in waiting["asked"].setup.requests] == [0, 1]

for lane in ("mail", "push", "rooms", "tournaments"):
    outbox.carry_out_due(lane)

# From here on nothing is carried out, as if the server had been stopped before it could.
it_is(0)
ending_open["with_a_guest"] = turn_of(ada, started([ada, rex], "draw", options={"target": 40}))
linked = started([rex, bo], "block", options=SHORT)
waiting["linked"] = linked
seat_link = post(browsers[rex], f"/api/v1/rooms/{linked.code}/seat-link", {}, "application/json").json()["url"]
waiting["challenge"] = opening.open_room(bo, "block", options=SHORT, invited=hal)
waiting["calling"] = club_table(club, [ada], seats=2)
membership.join(club_table(other_club, [gus], seats=2).code, rex)
rematch = send(over["of_the_merged"], hal, "rematch").setup.rematch["code"]
membership.join(rematch, bo)
starts_at = MADE_AT + clock.MINUTE
scheduled = tournament("Noon knockout", "knockout", [rex, lost], start=False, starts_at=starts_at)
short_deal("draw", ["easy"], **SHORT)
Player.objects.filter(pk=bo.pk).update(email="bodil@example.org", email_is_unconfirmed=True)
confirmation.ask_to_confirm(Player.objects.get(pk=bo.pk), "127.0.0.1")
post(new_browser(), "/reset", {"email": "ada@example.org"})
downtime.pulse()
assert set(OutboxEntry.objects.values_list("kind", flat=True)) == set(outbox._ERRANDS)

people = {
    name: {
        "id": player.public_id,
        "token": Token.issue(player, "Bot"),
        "cookie": browsers[player].cookies["sessionid"].value,
    }
    for name, player in players.items()
}
groups = {"over": over, "ending_known": ending_known, "ending_open": ending_open, "waiting": waiting}
rooms = {
    name: {
        "code": room.code,
        "group": group,
        "people": people_at(room),
    }
    for group, named in groups.items()
    for name, room in named.items()
}
home, codes = f"/c/{club.code}", {name: event.code for name, event in tournaments.items()}
api = {
    "Ada": [
        *(f"clubs/{club.code}/leaderboards/{game}" for game in ("all", "fives", "partners", "draw")),
        f"clubs/{club.code}/leaderboards/all?period=season",
        f"clubs/{club.code}/daily/fives",
        "daily/fives",
        f"daily/fives?date={old_day}",
        *(f"tournaments/{code}" for code in codes.values()),
    ],
    "Bodil": [f"clubs/{other_club.code}/leaderboards/all", f"tournaments/{codes['in_progress']}"],
}
pages = {
    "Ada": [
        *(f"{home}/{page}" for page in ("members", "settings", "standings", "standings?period=1", "daily")),
        *(f"/t/{code}/{page}" for code in codes.values() for page in ("", "chart", "players")),
        *("/", "/clubs", "/tournaments", "/daily/fives", f"/daily/fives/{old_day}", "/puzzles", "/house-rules"),
    ],
    "Bodil": [f"{home}/settings", "/clubs", "/puzzles", "/house-rules", "/history"],
    "Gustav": [f"{home}/settings", f"/c/{old_link}", f"/c/{other_club.code}/settings", "/puzzles", "/house-rules"],
    "Rexford": [f"{home}/members", f"/c/{old_link}", f"/t/{codes['of_a_club']}", f"/c/{other_club.code}/members"],
    "Lorna again": ["/"],
}
sheets = {
    "Ada": [
        *(f"{home}/standings/{sheet}.csv?period=ever" for sheet in ("players", "head-to-head", "partnerships")),
        f"/t/{codes['finished']}/standings.csv",
    ]
}
cast = {
    "password": PASSWORD,
    "made_at": MADE_AT,
    "people": people,
    "merged": spent,
    "rooms": rooms,
    "other_club": other_club.code,
    "rematch": rematch,
    "tournaments": {**codes, "scheduled": scheduled.code},
    "seat_link": seat_link.removeprefix("http://localhost"),
    "push": {"origin": push.origin, "server_key": keys.public_key(), "devices": devices},
    "asked": {"api": api, "pages": pages, "sheets": sheets},
    "facts": [
        *{player.name: None for player in players.values()},
        *("Sunday Bones", "Los Mulos", "Abuela & co", "Six toes", "From the train"),
        *(event.name for event in tournaments.values()),
        *(room["code"] for room in rooms.values()),
        *PUZZLES,
    ],
}
print(json.dumps(cast))
