"""Deals that fit what a seat has seen, each weighed by how well it explains the choices that the others made."""

from typing import NamedTuple

import numpy as np

from games.bots.knowledge import rules_of
from games.bots.master.instinct import Turn, opinion_of
from games.bots.master.network import Network
from games.bots.master.rounds import Rounds
from games.bots.master.suits import TILE_INDEX, Array
from games.bots.master.viewing import set_scores, table_after
from games.bots.recall import Recall, recall_round
from games.engine.tiles import Move, tile_of
from games.engine.view import SeatView

# Others are taken to choose as the network would, but loosely: a move this many points worse is e times rarer.
_PARTNERS_SLACK, _RIVALS_SLACK = 1.2, 2.0
# And this share of their moves to be made for no reason, so that one odd move rules nothing out.
_WHIMS = 0.08


class Beliefs(NamedTuple):
    """The round as it stands, once for each deal. The weights add up to 1."""

    rounds: Rounds
    weights: Array

    @property
    def worth_in_deals(self) -> float:
        """How many deals of equal weight would tell as much."""
        return float(1 / (self.weights**2).sum())

    def thinned(self, most: int, random: np.random.Generator) -> "Beliefs":
        marks = (np.arange(most) + random.random()) / most
        drawn = np.minimum(np.searchsorted(self.weights.cumsum(), marks), len(self.weights) - 1)
        kept, times = np.unique(drawn, return_counts=True)
        return Beliefs(self.rounds.take(kept), times / most)


def believe(
    view: SeatView, network: Network, deals: int, moves_read: int, random: np.random.Generator
) -> Beliefs | None:
    """It reads the last `moves_read` moves. None if no deal that it tried fits."""
    rules = rules_of(view)
    recall = recall_round(rules, view)
    orders, weights = _orders_that_fit(view, recall, deals, random)
    if not weights.any():
        return None
    first = max(0, len(view.moves) - moves_read)
    rounds = table_after(view, first).redealt(orders[weights > 0], np.array(recall.owners))
    weights = weights[weights > 0]
    for index in range(first, len(view.moves)):
        move, seat = view.moves[index], view.movers[index]
        # The first tile of a line may have been forced, and the view does not always say.
        if seat != view.seat and tile_of(move) and "@" in move:
            slack = _PARTNERS_SLACK if seat in rules.side_of[view.seat] else _RIVALS_SLACK
            weights *= _chance_of(move, rounds, network, slack)
        rounds.follow(move)
    set_scores(rounds, view)
    return Beliefs(rounds, weights / weights.sum())


def _orders_that_fit(view: SeatView, recall: Recall, deals: int, random: np.random.Generator) -> tuple[Array, Array]:
    """Whole orders of the deal. The weights undo the bias of filling the hands tile by tile; 0 is a dead end."""
    tiles = rules_of(view).tiles(view.round)
    known = recall.played | {held.place: tile for held, tile in zip(recall.hands[view.seat], view.hand, strict=True)}
    unseen = [tile for tile in tiles if tile not in known.values()]
    indexes = np.array([TILE_INDEX[tile] for tile in unseen], np.intp)
    orders = np.empty((deals, len(tiles)), np.intp)
    orders[:, list(known)] = [TILE_INDEX[tile] for tile in known.values()]
    is_free, weights, each = np.ones((deals, len(unseen)), bool), np.ones(deals), np.arange(deals)
    hidden = [held for hand in recall.hands for held in hand if held.place not in known]
    for held in sorted(hidden, key=lambda held: -len(held.ruled_out.intersection(unseen))):
        options = is_free & [tile not in held.ruled_out for tile in unseen]
        weights *= options.sum(axis=1)
        taken = (options + random.random(options.shape, np.float32) + is_free).argmax(axis=1)
        orders[:, held.place], is_free[each, taken] = indexes[taken], False
    boneyards = indexes[np.nonzero(is_free)[1]].reshape(deals, -1)
    orders[:, len(recall.owners) :] = random.permuted(boneyards, axis=1)
    return orders, weights


def _chance_of(move: Move, rounds: Rounds, network: Network, slack: float) -> Array:
    """In each deal, the chance that the seat on turn makes this move."""
    chances, turn = np.ones(len(rounds)), Turn(rounds)
    if turn.has_choices:
        opinion, plays = opinion_of(network, rounds, turn.choices), turn.choices
        liking = np.exp((opinion.worth - opinion.spread(np.maximum.reduceat(opinion.worth, opinion.starts))) / slack)
        by_liking = liking / opinion.spread(np.add.reduceat(liking, opinion.starts))
        chance = (1 - _WHIMS) * by_liking + _WHIMS / np.bincount(plays.rounds)[plays.rounds]
        place, showing = rounds.locate(move)
        is_made = (plays.places == rounds.standing_for(place)) & (plays.showing == showing)
        chances[plays.rounds[is_made]] = chance[is_made]
    return chances
