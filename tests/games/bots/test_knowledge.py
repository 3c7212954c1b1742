from collections import Counter
from random import Random

import pytest

from games.bots.knowledge import Knowledge
from games.engine.catalog import VARIANTS
from games.engine.match import Match
from games.engine.tiles import SUITS, tile_of
from games.engine.variants.line import lead_rank
from games.engine.view import seat_view
from tests.games.bots.positions import arranged, random_play, random_rules, some_choices


def could_be(slots, hand):
    """Whether the tiles can be matched to the slots. The sets are nested, so it is enough to count."""
    return len(slots) == len(hand) and all(len(allowed & set(hand)) > index for index, allowed in enumerate(slots))


def deal_behind(match, sample, own_seat):
    """A deal that leads to the sample by the same moves, if any does. A tile held is taken to be the latest drawn."""
    played = match.rounds[-1]
    history = list(zip(played.moves, played.movers, strict=True))
    hands, drawn = [list(hand) for hand in sample.hands], []
    tables = [moment.rounds[-1].position.table for moment in moments_of(match)]
    real_draws = list(played.deal.order[match.rules.seats * match.rules.hand_size :][: played.moves.count("draw")])
    for index in reversed(range(len(history))):
        move, seat = history[index]
        if tile := tile_of(move):
            hands[seat].append(tile)
        elif move == "draw":
            real = real_draws.pop()
            stuck = [tables[at] for at in range(index + 1) if history[at] in (("draw", seat), ("pass", seat))]
            latest = max(hands[seat], key=lambda held: lateness(match, held, stuck, seat))
            drawn.insert(0, real if seat == own_seat else latest)
            hands[seat].remove(drawn[0])
    return played.deal._replace(order=(*(tile for hand in hands for tile in hand), *drawn, *sample.boneyard))


def lateness(match, tile, stuck_at, seat):
    """How late a tile must have arrived: after the last time that it would have spared a draw or a pass."""
    fits = [tile_of(match.rules.legal_moves((tile,), table, seat, False)[0]) for table in stuck_at]
    beats_the_lead = match.rules.surface == "tree" and lead_rank(tile) > lead_rank(match.rounds[-1].moves[0])
    return max((index for index, fit in enumerate(fits) if fit), default=-1), beats_the_lead


def moments_of(match, deal=None):
    played = match.rounds[-1]
    moments = [Match(match.rules, match.rounds[:-1]).deal(deal or played.deal)]
    for move in played.moves:
        moments.append(moments[-1].play(move))
    return moments


def is_lead_forced_unseen(match):
    opening = moments_of(match)[0].rounds[-1].position.table
    return match.rules.surface == "tree" and opening.forced_lead and not match.rules.always_forces_lead(2)


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_real_hands_are_never_ruled_out(variant):
    for seed in range(8):
        random = Random(seed)
        for match in random_play(random_rules(variant, random), random, 2):
            if match.turn is not None and random.random() < 0.4:
                knowledge = Knowledge(seat_view(match, match.turn))
                for seat, hand in enumerate(match.rounds[-1].position.hands):
                    assert seat == match.turn or could_be(knowledge.slots[seat], hand)


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_sampled_deal_would_have_given_the_same_draws_and_passes(variant):
    for seed in range(15):
        for match in some_choices(variant, seed, 3):
            view = seat_view(match, match.turn)
            if view.round > 1 and is_lead_forced_unseen(match):
                continue  # The view does not say how the round before ended, so nothing is read into this lead.
            sample = Knowledge(view).sample(Random(seed))
            replayed = moments_of(match, deal_behind(match, sample, view.seat))[-1].rounds[-1]
            assert replayed.movers == view.movers
            assert list(map(set, replayed.position.hands)) == list(map(set, sample.hands))
            assert replayed.position.boneyard == sample.boneyard


def test_a_draw_rules_out_only_the_tiles_held_at_the_time():
    match = arranged("fives", ["6-6 6-1 6-2", "1-0 2-0 3-0"], "6-6 draw pass 6-1@6-6 1-0@6-1", boneyard="5-4")
    knowledge = Knowledge(seat_view(match, 0))
    hands = [knowledge.sample(Random(seed)).hands[1] for seed in range(200)]
    assert all(SUITS[6].isdisjoint(hand) for hand in hands)

    match = arranged("draw", ["6-6 6-1 6-2", "1-0 2-0 3-0"], "6-6 draw", boneyard="6-5")
    knowledge = Knowledge(seat_view(match, 0))
    sixes = Counter(len(SUITS[6].intersection(knowledge.sample(Random(seed)).hands[1])) for seed in range(200))
    assert set(sixes) == {0, 1}


def test_nobody_was_dealt_a_double_above_a_forced_lead():
    match = arranged("block", ["2-2 6-1 6-2", "2-0 1-0 3-0"], "2-2")
    knowledge = Knowledge(seat_view(match, 1))
    dealt = {tile for seed in range(300) for tile in knowledge.sample(Random(seed)).hands[0]}
    assert dealt == set(knowledge.unseen) - {"3-3", "4-4", "5-5", "6-6"}
