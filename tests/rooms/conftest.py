import pytest

from games.storage.process import Process, attach


class Attendance(Process):
    """A process that knows who is at which table."""

    def __init__(self):
        self.present = set()
        # Those whose socket is open, and has not answered yet.
        self.silent = set()

    def is_away(self, room_id, player_id):
        return player_id not in self.present

    def is_confirmed(self, room_id, player_id):
        return player_id in self.present - self.silent

    def come(self, *players):
        self.present |= {player.pk for player in players}

    def go(self, *players):
        self.present -= {player.pk for player in players}


@pytest.fixture
def attendance():
    replaced = attach(process := Attendance())
    yield process
    attach(replaced)
