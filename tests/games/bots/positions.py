"""Seeded matches under random rules, and positions set up by hand."""

from random import Random

from games.engine.catalog import VARIANTS, make_rules
from games.engine.dealing import random_deal
from games.engine.errors import OptionError
from games.engine.match import Match
from games.engine.shuffle import Deal


def random_rules(variant, random):
    seats = random.choice(VARIANTS[variant].seat_counts)
    options = {}
    for name in make_rules(variant, seats).options:
        wider = options | {name: random.choice(make_rules(variant, seats, options).allowed_options[name])}
        try:
            make_rules(variant, seats, wider)
        except OptionError:
            continue
        options = wider
    return make_rules(variant, seats, options)


def random_play(rules, random, rounds=1):
    """The match after each deal and each move."""
    match = Match(rules)
    while match.phase != "finished" and len(match.pad) < rounds:
        match = match.play(random.choice(match.legal)) if match.legal else match.deal(random_deal(match, random))
        yield match


def some_choices(variant, seed, count):
    """Moments with more than one legal move, from the first two rounds under random rules."""
    random = Random(f"{variant} {seed}")
    moments = [match for match in random_play(random_rules(variant, random), random, 2) if len(match.legal) > 1]
    return random.sample(moments, min(count, len(moments)))


def with_hidden(rules, position, hands, boneyard):
    """The same table, with the unplayed tiles shared out differently."""
    may_draw = rules.may_draw(boneyard, position.has_drawn)
    legal = () if position.outcome else rules.legal_moves(hands[position.turn], position.table, position.turn, may_draw)
    return position._replace(hands=hands, boneyard=boneyard, legal=legal)


def arranged(variant, hands, moves="", boneyard="", **options):
    """A match with these hands and this front of the boneyard, after these moves. Seat 0 wins any lot."""
    hands = [hand.split() for hand in hands]
    match = Match(make_rules(variant, len(hands), {"hand": len(hands[0]), **options}))
    tiles = match.next_tiles()
    front = [tile for hand in hands for tile in hand] + boneyard.split()
    order = (*front, *(tile for tile in tiles if tile not in front))
    match = match.deal(Deal(order, (tiles[-1], *tiles[: len(hands) - 1])))
    for move in moves.split():
        match = match.play(move)
    return match
