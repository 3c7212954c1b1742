"""Six Love: a line game with every tile dealt, in which a round is a point and the points can be wiped."""

from games.engine.options import OptionReader
from games.engine.rules import Item, Position, RoundEnding, RoundOutcome, Scores, add_scores
from games.engine.tiles import Hand, full_set
from games.engine.variants.line import MOST_ROUNDS, LineRules, Tree


class SixLove(LineRules):
    variant = "six_love"
    scoreboard = "marks"
    leftovers = "none"
    later_lead = "round_winner"
    blocked = "lightest_hand"

    def _read_options(self, reader: OptionReader) -> None:
        self.hand_size = len(full_set(self.highest)) // self.seats
        self.target = reader.take("target", range(2, 7), 6)
        self.love = reader.take("love", (False, True), True)
        self._take_teams(reader)

    def tiles(self, round_number: int) -> Hand:
        return tuple(tile for tile in full_set(self.highest) if self.seats != 3 or tile != "0-0")

    def is_match_over(self, rounds_played: int, scores: Scores) -> bool:
        return max(scores) >= self.target or rounds_played >= MOST_ROUNDS

    def totals_after(self, scores: Scores, winner: int, stake: int) -> Scores:
        totals = add_scores(scores, self._paid_to(winner, stake))
        return self.no_points if self.love and all(totals) else totals

    def _stake(self, round_number: int, previous: RoundOutcome | None) -> int:
        return 2 if previous and previous.winner is None else 1

    def _settle(
        self, position: Position[Tree], reason: RoundEnding, winner: int | None, items: tuple[Item, ...] = ()
    ) -> Position[Tree]:
        if winner is None:
            return position._replace(outcome=RoundOutcome(reason, None, self.no_points))
        won = Item("round", winner, position.table.stake)
        totals = self.totals_after(position.scores, winner, won.points)
        bonus = tuple(map(int.__sub__, totals, position.scores))
        if any(totals):
            outcome = RoundOutcome(reason, winner, bonus, (won,), self._next_leader(position, reason, winner))
        else:
            wiped = add_scores(position.scores, self._paid_to(winner, won.points))
            wipes = [Item("wipe", side[0], -wiped[side[0]]) for side in self.sides]
            outcome = RoundOutcome(reason, winner, bonus, (won, *wipes))
        return position._replace(scores=totals, outcome=outcome)
