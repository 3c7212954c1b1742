"""Dealing with no room and no players' nonces: at random, or so that every round follows from one secret."""

from random import Random

from games.engine.match import Match, set_deal
from games.engine.shuffle import Deal, chained_secret


def random_deal(match: Match, random: Random) -> Deal:
    tiles = match.next_tiles()
    return Deal(tuple(random.sample(tiles, len(tiles))), tuple(random.sample(tiles, match.rules.seats)))


def dealt_on(match: Match) -> Match:
    """The match with its next round dealt, if one is due and the round before has a secret for it to follow from."""
    if match.phase == "waiting" and match.rounds and (secret := match.rounds[-1].deal.secret):
        return match.deal(set_deal(match, chained_secret(secret)))
    return match
