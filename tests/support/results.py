"""Finished matches with a chosen result, for tests of the pages that show them."""

from functools import partial, reduce
from itertools import count, groupby
from random import Random

from games.engine.shuffle import Deal, shuffled
from games.models import MatchScore
from games.rooms import leaving
from games.rooms.state import RoomState
from games.storage.commit import perform
from tests.support.tables import act, finished, started

HOSTILE_NAMES = ("<script>alert(1)</script>", "\"'><img src=x onerror=alert(1)>", "W" * 32, "محمد الأمين 🎲")


def quick_match(players, **choices):
    """A whole match of Fives, one round."""
    return finished(started(players, "fives", options={"rounds": 1}, **choices))


def win(winner, loser, variant="fives", **choices):
    """A match that the loser resigns."""
    return act(started([winner, loser], variant, **choices), leaving.resign, loser)


def played_out(room, seat=0, wins=True):
    """Play to the end with the seat's side winning outright, or losing, by trying seeds on the engine first."""
    for seed in count():
        chance, match, steps = Random(seed), room.match, []
        while match.phase != "finished":
            if match.phase == "waiting":
                steps.append(shuffled(match.next_tiles(), f"{chance.getrandbits(256):064x}", [""] * len(room.seats)))
                match = match.deal(steps[-1])
            else:
                steps.append(chance.choice(match.legal))
                match = match.play(steps[-1])
        if set(match.winners) == set(match.rules.side_of[seat]) if wins else seat not in match.winners:
            break
    for is_deal, run in groupby(steps, lambda step: isinstance(step, Deal)):
        room = perform(room.id, partial(_dealing if is_deal else _playing, list(run)))
    return room


def _dealing(deals, room):
    return room.with_match(room.match.deal(*deals))


def _playing(moves, room):
    return reduce(RoomState.play, moves, room)


def beat(player, *bots, variant="block", **choices):
    """A whole match that the player wins against these bots."""
    return played_out(started([player], variant, bots=list(bots), **choices))


def score_of(room, player):
    return MatchScore.objects.get(room_id=room.id, player=player)
