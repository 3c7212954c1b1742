"""Deals that fit what a seat has seen, each weighted by how well it explains the other seats' choices."""

from typing import NamedTuple

import numpy as np

from games.bots.knowledge import Knowledge
from games.bots.master.from_view import set_scores, table_after
from games.bots.master.rounds import Rounds
from games.bots.master.suits import TILE_INDEX, Array
from games.bots.master.value_network import Network, Turn, predict
from games.engine.tiles import Move, tile_of

# Other seats are assumed to choose by a softmax of the network's values: a move that is this many points worse is e
# times rarer.
_PARTNER_TEMPERATURE, _RIVAL_TEMPERATURE = 1.2, 2.0
# This share of their moves is assumed to be random, so that one odd move rules no deal out.
_RANDOM_MOVE_SHARE = 0.08


class Beliefs(NamedTuple):
    """The current round, once for each sampled deal. The weights add up to 1."""

    rounds: Rounds
    weights: Array

    @property
    def effective_size(self) -> float:
        """The effective sample size: how many deals of equal weight would give as much information."""
        return float(1 / (self.weights**2).sum())

    def resampled(self, most: int, random: np.random.Generator) -> "Beliefs":
        """At most `most` of the deals, chosen by systematic resampling."""
        marks = (np.arange(most) + random.random()) / most
        drawn = np.minimum(np.searchsorted(self.weights.cumsum(), marks), len(self.weights) - 1)
        kept, times = np.unique(drawn, return_counts=True)
        return Beliefs(self.rounds.take(kept), times / most)


def sample_beliefs(
    knowledge: Knowledge, network: Network, deals: int, moves_read: int, random: np.random.Generator
) -> Beliefs | None:
    """Sample deals, and weight them by the last `moves_read` moves. Returns None if none of the deals fits."""
    rules, view, history = knowledge.rules, knowledge.view, knowledge.history
    orders, weights = _orders_that_fit(knowledge, deals, random)
    if not weights.any():
        return None
    first = max(0, len(view.moves) - moves_read)
    rounds = table_after(view, first).redealt(orders[weights > 0], np.array(history.owners))
    weights = weights[weights > 0]
    for index in range(first, len(view.moves)):
        move, seat = view.moves[index], view.movers[index]
        # The first tile of a line may have been forced, and the view does not always say.
        if seat != view.seat and tile_of(move) and "@" in move:
            temperature = _PARTNER_TEMPERATURE if seat in rules.side_of[view.seat] else _RIVAL_TEMPERATURE
            weights *= _chance_of(move, rounds, network, temperature)
        rounds.follow(move)
    set_scores(rounds, view)
    return Beliefs(rounds, weights / weights.sum())


def _orders_that_fit(knowledge: Knowledge, deals: int, random: np.random.Generator) -> tuple[Array, Array]:
    """Random orders of the whole deal, with their weights.

    The weights undo the bias of filling the hands tile by tile. An order that could not be completed has a weight of 0.
    """
    view, history = knowledge.view, knowledge.history
    tiles = knowledge.rules.tiles(view.round)
    known = history.played | {held.place: tile for held, tile in zip(history.hands[view.seat], view.hand, strict=True)}
    unseen = knowledge.unseen
    indexes = np.array([TILE_INDEX[tile] for tile in unseen], np.intp)
    orders = np.empty((deals, len(tiles)), np.intp)
    orders[:, list(known)] = [TILE_INDEX[tile] for tile in known.values()]
    is_free, weights, each = np.ones((deals, len(unseen)), bool), np.ones(deals), np.arange(deals)
    hidden = [held for hand in history.hands for held in hand if held.place not in known]
    for held in sorted(hidden, key=lambda held: -len(held.ruled_out.intersection(unseen))):
        options = is_free & [tile not in held.ruled_out for tile in unseen]
        weights *= options.sum(axis=1)
        taken = (options + random.random(options.shape, np.float32) + is_free).argmax(axis=1)
        orders[:, held.place], is_free[each, taken] = indexes[taken], False
    boneyards = indexes[np.nonzero(is_free)[1]].reshape(deals, -1)
    orders[:, len(history.owners) :] = random.permuted(boneyards, axis=1)
    return orders, weights


def _chance_of(move: Move, rounds: Rounds, network: Network, temperature: float) -> Array:
    """In each deal, the chance that the seat on turn makes this move."""
    chances, turn = np.ones(len(rounds)), Turn(rounds)
    if turn.has_choices:
        prediction, plays = predict(network, rounds, turn.choices), turn.choices
        odds = np.exp(
            (prediction.worth - prediction.spread(np.maximum.reduceat(prediction.worth, prediction.starts)))
            / temperature
        )
        softmax = odds / prediction.spread(np.add.reduceat(odds, prediction.starts))
        chance = (1 - _RANDOM_MOVE_SHARE) * softmax + _RANDOM_MOVE_SHARE / np.bincount(plays.rounds)[plays.rounds]
        place, showing = rounds.locate(move)
        is_made = (plays.places == rounds.standing_for(place)) & (plays.showing == showing)
        chances[plays.rounds[is_made]] = chance[is_made]
    return chances
