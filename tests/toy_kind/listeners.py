from games.rooms.events import MatchEnded
from games.storage.commit import in_transaction
from tests.toy_kind.kinds import SprintRoom
from tests.toy_kind.models import Sprint


def record_points(room, event):
    if room.setup.kind == SprintRoom.name:
        Sprint.objects.filter(room=room.id).update(points=room.match.scores[0])


in_transaction.subscribe(record_points, MatchEnded)
