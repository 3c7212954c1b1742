"""Driving a tournament in tests that have the database and no server."""

from dominoes_site.tournaments.models import Tournament
from dominoes_site.tournaments.services import entries
from dominoes_site.tournaments.services import organiser as organising
from games.engine.shuffle import commitment_to
from games.notices import outbox
from games.rooms import playing
from games.storage import finding
from games.storage.commit import perform
from tests.support.tables import dealt, due_rooms, guest, send
from tests.support.visitors import call

SHORT = {"variant": "block", "options": {"hand": 3, "rounds": 1}}


def come(room, *players):
    for player in players:
        room = send(room, player, "ready", commitment=commitment_to(room.next_secret), nonce="ab")
    return room


class Cup:
    def __init__(self, count, format="swiss", *, start=True, organiser=None, **terms):
        self.organiser = organiser or guest("Olga")
        self.players = [guest(f"Player {number}") for number in range(count)]
        terms = {**SHORT, "break_seconds": 0, "wait_seconds": 60, **terms}
        self.code = organising.create(self.organiser, organising.Terms("Friday cup", format, **terms)).code
        self.path = f"/t/{self.code}"
        for player in self.players:
            entries.enter(self.row, player)
        if start:
            organising.start(self.row, self.organiser)

    @property
    def row(self):
        return Tournament.objects.get(code=self.code)

    def state(self, player=None):
        """What the API says, once all that is due has been done."""
        for room_id in due_rooms():
            perform(room_id, playing.meet_deadline)
        outbox.carry_out_due()
        return call("GET", f"tournaments/{self.code}", player=player or self.organiser).json()

    def points(self):
        return {row["id"]: row["points"] for row in self.state()["standings"]}

    def rooms(self):
        """Those that are unfinished."""
        return [finding.room_state(table["room"]) for table in self.state()["tables"] if table["points"] is None]

    def at(self, room):
        by_id = {player.pk: player for player in self.players}
        return [by_id[player_id] for player_id in room.player_ids]

    def lose(self, room, seat=1):
        return send(dealt(room), self.at(room)[seat], "resign")

    def play_round(self):
        for room in self.rooms():
            self.lose(room)

    def tool(self, tool, *arguments):
        return tool(self.row, self.organiser, *arguments)
