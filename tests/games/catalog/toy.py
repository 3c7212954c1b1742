"""A toy game: any tile may be laid at any time, and scores its pips. Importing this enters it in the catalog."""

from games.engine.catalog import enter
from games.engine.rules import Position, RoundOutcome, Rules, add_scores, lot_winner, without_tile
from games.engine.tiles import PIPS, full_set


class Heap(Rules):
    variant = "heap"
    seat_counts = range(2, 4)
    surface = "tree"
    rounds = 2

    def _read_options(self, reader):
        self._take_hand_size(reader, 7, 4, len(full_set(self.highest)))

    def tiles(self, round_number):
        return full_set(self.highest)

    def deal(self, round_number, order, lot, scores, previous):
        hands, boneyard = self._split(order)
        return Position(hands, boneyard, (), lot_winner(lot), False, scores, hands[lot_winner(lot)])

    def legal_moves(self, hand, table, turn, may_draw):
        return hand

    def may_draw(self, boneyard, has_drawn):
        return False

    def points_for(self, table, move):
        return PIPS[move]

    def play(self, position, move):
        seat, turn = position.turn, (position.turn + 1) % self.seats
        hands = without_tile(position.hands, seat, move)
        scores = add_scores(position.scores, [PIPS[move] * (each == seat) for each in range(self.seats)])
        after = position._replace(hands=hands, table=(*position.table, move), scores=scores)
        if hands[seat]:
            return after._replace(turn=turn, legal=hands[turn])
        return after._replace(legal=(), outcome=RoundOutcome("out", seat, self.no_points))

    def is_match_over(self, rounds_played, scores):
        return rounds_played == self.rounds

    def describe(self, table, turn):
        return {"ends": [], "only": None}


enter(Heap)
