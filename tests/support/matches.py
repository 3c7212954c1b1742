"""Matches for tests of the engine: arranged tile by tile, or random."""

from games.engine.catalog import VARIANTS, make_rules
from games.engine.errors import OptionError
from games.engine.match import Match
from games.engine.shuffle import Deal, shuffled
from games.engine.tiles import weight


def arranged_deal(match, hands, boneyard="", first=0):
    """A deal with these hands and this front of the boneyard, whose lot `first` wins."""
    tiles = match.next_tiles()
    placed = " ".join([*hands, boneyard]).split()
    lot = sorted(tiles, key=weight)[: len(hands)]
    lot.insert(first, lot.pop())
    return Deal((*placed, *(tile for tile in tiles if tile not in placed)), tuple(lot))


def arranged(variant, hands, boneyard="", first=0, **options):
    match = Match(make_rules(variant, len(hands), {"hand": len(hands[0].split()), **options}))
    return match.deal(arranged_deal(match, hands, boneyard, first))


def played(match, moves):
    for move in moves.split():
        match = match.play(move)
    return match


def random_rules(chance):
    """Any variant and seats, with each option at any value that those before it allow. Matches are kept short."""
    variant = chance.choice(list(VARIANTS))
    seats = chance.choice(VARIANTS[variant].seat_counts)
    options = {}
    for name in make_rules(variant, seats).options:
        allowed = make_rules(variant, seats, options).allowed_options[name]
        short = {"rounds": allowed[:3], "target": allowed[:60], "last_engine": allowed[-2:]}
        if variant == "six_love":
            short["target"] = allowed[:2]
        candidate = {**options, name: chance.choice(short.get(name, allowed))}
        if name == "target" and "rounds" in candidate:
            candidate.pop(chance.choice(["rounds", "target"]))
        try:
            make_rules(variant, seats, candidate)
        except OptionError:
            candidate["last_engine"] = 0  # A first engine of 0 leaves no other choice.
        options = candidate
    return make_rules(variant, seats, options)


def random_match(chance, rules=None):
    """The match after each deal and move of random play."""
    match = Match(rules or random_rules(chance))
    while match.phase != "finished":
        if match.phase == "waiting":
            nonces = [f"{chance.getrandbits(16):x}" for _ in range(match.rules.seats)]
            match = match.deal(shuffled(match.next_tiles(), f"{chance.getrandbits(256):064x}", nonces))
        else:
            match = match.play(chance.choice(match.legal))
        yield match
