"""Deals that fit what a seat has seen, each weighted by how well it explains the other seats' choices."""

from random import Random
from typing import Any, NamedTuple

import numpy as np

from games.bots.knowledge import Knowledge
from games.bots.master.network import Network
from games.bots.master.rounds import Rounds, effect_of
from games.bots.master.suits import Array
from games.bots.master.turns import Turn
from games.engine.rules import Position, RoundOutcome
from games.engine.tiles import HALVES, Hand, Move, tile_of, weight
from games.engine.variants.line import LineRules, lead_rank

# Other seats are assumed to choose by a softmax of the network's values: a move that is worse by this share of a
# typical round is e times rarer.
_PARTNER_TEMPERATURE, _RIVAL_TEMPERATURE = 0.05, 0.1
# This share of their moves is assumed to be random, so that one odd move rules no deal out.
_RANDOM_MOVE_SHARE = 0.08
_ONLY_ROUND = np.zeros(1, np.intp)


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


class History:
    """A seat's round, replayed on the engine. `rounds[n]` is the round after n moves, in a deal that could be true."""

    def __init__(self, knowledge: Knowledge) -> None:
        self._knowledge = knowledge
        rules, view, history = knowledge.rules, knowledge.view, knowledge.history
        own = zip(history.hands[view.seat], view.hand, strict=True)
        # These are the tiles whose index in the deal's order is known.
        self._known = history.played | {held.place: tile for held, tile in own}
        tiles = rules.tiles(view.round)
        leader = view.movers[0] if view.movers else view.turn
        # Either the lot or the round before chooses the leader, so both are made to name the same seat.
        lot = tuple([(max if seat == leader else min)(tiles, key=weight) for seat in range(rules.seats)])
        before = RoundOutcome("out", leader, rules.no_points, (), leader)
        dealt = rules.deal(view.round, self._any_order(), lot, view.opening_scores, before)
        self.rounds = [Rounds(rules, [dealt], [view.round])]
        for move in view.moves:
            self.rounds.append(self.rounds[-1].after(_ONLY_ROUND, [move]))

    @property
    def now(self) -> Rounds:
        return self._with_true_table(self.rounds[-1])

    def sample(self, network: Network, deals: int, moves_read: int, random: np.random.Generator) -> Beliefs | None:
        """Sample deals, and weight them by the last `moves_read` moves. Returns None if none of the deals fits."""
        rules, view = self._knowledge.rules, self._knowledge.view
        orders, weights = self._orders_that_fit(deals, random)
        if not weights.any():
            return None
        first = max(0, len(view.moves) - moves_read)
        rounds = self.rounds[first].redealt(self._positions_after(first, orders[weights > 0]))
        weights, each = weights[weights > 0], np.arange(len(rounds))
        for move, seat in zip(view.moves[first:], view.movers[first:], strict=True):
            if seat != view.seat and self._was_chosen(move):
                temperature = _PARTNER_TEMPERATURE if seat in rules.side_of[view.seat] else _RIVAL_TEMPERATURE
                weights *= _chance_of(move, Turn(network, rounds), temperature * network.unit)
            rounds = rounds.after(each, [move] * len(rounds))
        return Beliefs(self._with_true_table(rounds), weights / weights.sum())

    def _was_chosen(self, move: Move) -> bool:
        """The first tile of a line may have been forced, and the view does not always say."""
        rules, number = self._knowledge.rules, self._knowledge.view.round
        if move in HALVES and isinstance(rules, LineRules):
            return not rules.always_forces_lead(number) and move != max(rules.tiles(number), key=lead_rank)
        return tile_of(move) is not None

    def _with_true_table(self, rounds: Rounds) -> Rounds:
        """The replay does not know how the round before ended, on which the stake may depend."""
        view = self._knowledge.view
        if rounds.positions[0].table == view.table:
            return rounds
        return rounds.with_table(view.table, view.legal)

    def _any_order(self) -> Hand:
        knowledge, history = self._knowledge, self._knowledge.history
        position, order = knowledge.sample(Random(0)), dict(self._known)
        for held, hand in zip(history.hands, position.hands, strict=True):
            order |= dict(zip([each.place for each in held], hand, strict=True))
        return (*map(order.__getitem__, sorted(order)), *position.boneyard)

    def _positions_after(self, moves: int, orders: Array) -> list[Position[Any]]:
        """The position after that many moves, had the tiles been dealt in each of these orders."""
        rules, history = self._knowledge.rules, self._knowledge.history
        _, boneyard, table, turn, has_drawn, scores, _, _ = self.rounds[moves].positions[0]
        dealt, laid = orders.shape[1] - len(boneyard), set(map(tile_of, self._knowledge.view.moves[:moves]))
        held = [place for place in range(dealt) if place not in history.played or history.played[place] not in laid]
        by_seat = [orders[:, [at for at in held if history.owners[at] == seat]].tolist() for seat in range(rules.seats)]
        may_draw, positions = rules.may_draw(boneyard, has_drawn), []
        for rest, *lists in zip(orders[:, dealt:].tolist(), *by_seat, strict=True):
            hands = tuple(map(tuple, lists))
            legal = rules.legal_moves(hands[turn], table, turn, may_draw)
            positions.append(Position(hands, tuple(rest), table, turn, has_drawn, scores, legal))
        return positions

    def _orders_that_fit(self, deals: int, random: np.random.Generator) -> tuple[Array, Array]:
        """Random orders of the whole deal, with their weights.

        The weights undo the bias of filling the hands tile by tile. An order that could not be completed weighs 0.
        """
        history, unseen, known = self._knowledge.history, self._knowledge.unseen, self._known
        tiles = np.array(unseen, object)
        orders = np.empty((deals, len(known) + len(unseen)), object)
        orders[:, list(known)] = np.array(list(known.values()), object)
        is_free, weights, each = np.ones((deals, len(unseen)), bool), np.ones(deals), np.arange(deals)
        hidden = [held for hand in history.hands for held in hand if held.place not in known]
        for held in sorted(hidden, key=lambda held: -len(held.ruled_out.intersection(unseen))):
            options = is_free & [tile not in held.ruled_out for tile in unseen]
            weights *= options.sum(axis=1)
            taken = (options + random.random(options.shape, np.float32) + is_free).argmax(axis=1)
            orders[:, held.place], is_free[each, taken] = tiles[taken], False
        boneyards = np.nonzero(is_free)[1].reshape(deals, -1)
        orders[:, len(history.owners) :] = tiles[random.permuted(boneyards, axis=1)]
        return orders, weights


def _chance_of(move: Move, turn: Turn, temperature: float) -> Array:
    """In each deal, the chance that the seat on turn makes this move."""
    effect = effect_of(move)
    made = np.array([effect_of(each) == effect for each in turn.moves])
    chances: Array = (1 - _RANDOM_MOVE_SHARE) * turn.chances(temperature)[made] + _RANDOM_MOVE_SHARE / turn.counts
    return chances
