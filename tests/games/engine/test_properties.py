"""What holds in every random match under random options."""

import json
import re
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.errors import IllegalMoveError
from games.engine.match import Match
from games.engine.records import final_match, parse_record, write_record
from games.engine.tiles import DOUBLES, HALVES, tile_of
from games.engine.view import own_view, public_view, seat_view
from tests.games.bots.positions import with_hidden
from tests.support.matches import random_match

chances = st.integers(0, 2**32).map(Random)
many = settings(max_examples=150)


def on_table(played):
    return [tile for tile in map(tile_of, played.moves) if tile]


@many
@given(chances)
def test_no_tile_is_lost_or_doubled(chance):
    for match in random_match(chance):
        current = match.rounds[-1]
        held = [tile for hand in current.position.hands for tile in hand]
        everywhere = [*held, *current.position.boneyard, *on_table(current)]
        assert sorted(everywhere) == sorted(match.rules.tiles(len(match.rounds)))


@many
@given(chances)
def test_there_is_always_a_legal_move_and_every_round_ends(chance):
    for match in random_match(chance):
        assert bool(match.legal) == (match.phase == "playing")
        assert len(set(match.legal)) == len(match.legal)
        # Each tile is drawn and played at most once, with at most two turns of the table of passes between.
        assert len(match.rounds[-1].moves) <= len(match.rounds[-1].deal.order) * (2 + 2 * match.rules.seats)
    assert match.winners


@many
@given(chances)
def test_playing_on_is_the_same_as_playing_each_move(chance):
    *_, match = random_match(chance)
    again, moves = Match(match.rules), (move for played in match.rounds for move in played.moves)
    for played in match.rounds:
        again = again.deal(played.deal).play_on(islice(moves, chance.randrange(40))).play_on(moves)
    assert again == match
    with pytest.raises(IllegalMoveError):
        Match(match.rules).deal(match.rounds[0].deal).play_on(["99-99"])


@many
@given(chances)
def test_a_record_replays_to_the_same_scores(chance):
    *_, match = random_match(chance)
    again = final_match(parse_record(json.dumps(write_record(match)).encode()))
    assert (again.scores, again.pad, again.winners, again.seq) == (match.scores, match.pad, match.winners, match.seq)
    assert tuple(map(sum, zip(*match.pad, strict=True))) == match.scores


@settings(max_examples=60)
@given(chances)
def test_a_view_does_not_change_when_the_hidden_tiles_are_shuffled(chance):
    for match in random_match(chance):
        if match.phase != "playing":
            continue
        seat, current = chance.randrange(match.rules.seats), match.rounds[-1]
        hands, boneyard = current.position.hands, current.position.boneyard
        hidden = [tile for other, hand in enumerate(hands) if other != seat for tile in hand] + list(boneyard)
        chance.shuffle(hidden)
        hands = tuple(hand if other == seat else tuple(hidden.pop() for _ in hand) for other, hand in enumerate(hands))
        position = with_hidden(match.rules, current.position, hands, tuple(hidden))
        swapped = match._replace(rounds=(*match.rounds[:-1], current._replace(position=position)))
        assert seat_view(swapped, seat) == seat_view(match, seat)
        view = public_view(match) | own_view(match, seat)
        assert public_view(swapped) | own_view(swapped, seat) == view
        named = set(re.findall(r"\d+-\d+", json.dumps({**view, "lot": None})))
        assert named <= {*view["hand"], *on_table(current), view["table"].get("engine")}


@many
@given(chances)
def test_line_games_agree_with_a_count_of_each_tiles_neighbours(chance):
    """An independent reading of the rules: from the moves alone, with no list of ends."""
    for match in random_match(chance):
        current, options = match.rounds[-1], match.rules.options
        if match.rules.surface != "tree":
            return
        laid, touching = on_table(current), {}
        for move in current.moves:
            tile, _, place = move.partition("@")
            if place:
                (number,) = set(HALVES[tile]) & set(HALVES[place])
                touching.setdefault(tile, []).append(number)
                touching.setdefault(place, []).append(number)
        doubles = [tile for tile in laid if tile in DOUBLES]
        spinners = {"all": doubles, "first": doubles[:1], "none": []}[options.get("spinners", "none")]
        count, places = 0, set()
        for tile in laid:
            used = touching.get(tile, [])
            if tile in DOUBLES:
                count += sum(HALVES[tile]) if len(used) < 2 else 0
                free = HALVES[tile][:1] if len(used) < (4 if tile in spinners else 2) else ()
            else:
                free = [number for number in HALVES[tile] if number not in used]
                count += sum(free)
            places |= {(tile, number) for number in free}
        assert match.table_count == (count if match.rules.variant in ("fives", "fives_threes") else None)
        if laid and match.phase == "playing":
            hand = current.position.hands[match.turn]
            fits = {f"{tile}@{place}" for tile in hand for place, number in places if number in HALVES[tile]}
            assert fits == {move for move in match.legal if "@" in move}
