from collections import Counter
from random import Random

from games.engine.catalog import make_rules
from games.engine.tiles import DOUBLES, HALVES, pips_in, tile_of
from games.engine.view import public_view
from tests.support.matches import arranged, played, random_match


def open_places(engine, toes, moves, unplayed):
    """An independent reading of the rules, from the moves alone. Also the foot that is open, if one is."""
    free, taken = {engine: HALVES[engine][0]}, Counter()
    for tile, place in (move.split("@") for move in moves if tile_of(move)):
        free[tile] = sum(HALVES[tile]) - free[place]
        taken[place] += 1
    for tile, number in free.items():
        is_wanted = any(number in HALVES[other] for other in unplayed)
        if tile in DOUBLES and taken[tile] < (toes if tile == engine else 3) and is_wanted:
            return {tile: number}, tile
    return {tile: number for tile, number in free.items() if tile not in DOUBLES and not taken[tile]}, None


def test_legal_moves_and_endings_agree_with_a_reading_of_the_moves():
    endings = Counter()
    for seed in range(400):
        chance = Random(seed)
        highest = chance.choice([6, 6, 6, 9])
        options = {"set": highest, "toes": chance.choice([4, 6]), "last_engine": highest}
        seats = chance.choice([2, 4])
        options["hand"] = chance.choice(make_rules("chicken_foot", seats, options).allowed_options["hand"][-3:])
        for match in random_match(chance, make_rules("chicken_foot", seats, options)):
            current, table = match.rounds[-1], public_view(match)["table"]
            hands, boneyard = current.position.hands, current.position.boneyard
            held = [tile for hand in hands for tile in hand]
            places, foot = open_places(table["engine"], options["toes"], current.moves, [*held, *boneyard])
            assert (table["foot"] and table["foot"]["tile"]) == foot
            plays = {f"{tile}@{place}" for tile in held for place, number in places.items() if number in HALVES[tile]}
            assert (match.phase != "playing") == (not all(hands) or not (plays or boneyard))
            if match.phase == "playing":
                own = {move for move in plays if tile_of(move) in hands[match.turn]}
                may_draw = boneyard and current.moves[-1:] != ("draw",)
                assert set(match.legal) == (own or {"draw" if may_draw else "pass"})
        assert match.scores == tuple(pips_in(hand) + 50 * ("0-0" in hand) for hand in hands)
        endings[current.position.outcome.reason] += 1
    assert min(endings["out"], endings["blocked"]) > 5


def test_the_open_foot_says_how_full_it_is():
    match = played(arranged("chicken_foot", ["9-1 9-2 2-2 2-1", "9-3 9-4 4-4 5-5"]), "9-1@9-9 9-3@9-9 9-2@9-9")
    assert public_view(match)["table"]["foot"] == {"tile": "9-9", "number": 9, "filled": 3, "size": 4}
    table = public_view(played(match, "9-4@9-9 2-2@9-2"))["table"]
    assert (table["foot"], table["only"]) == ({"tile": "2-2", "number": 2, "filled": 0, "size": 3}, "foot")
