"""Tactics for Six Love, where only winning the round matters."""

from games.bots.knowledge import Knowledge
from games.bots.line_tactics import LineTactics
from games.bots.playouts import margin
from games.bots.shapes import tiles_with
from games.bots.tactics import Features
from games.engine.six_love import SixLove
from games.engine.tiles import Move

# Winning a round in place of losing it, whatever that does to the totals.
_FOR_THE_ROUND = 40


class LoveTactics(LineTactics):
    per_pip = 0.1

    def __init__(self, knowledge: Knowledge, rules: SixLove) -> None:
        super().__init__(knowledge, rules)
        self.game = "six_love"
        view = self.view
        won, lost = (
            margin(rules, rules.totals_after(view.scores, winner, view.table.stake), view.seat)
            for winner in (view.seat, self.next_seat)
        )
        self.scale = _FOR_THE_ROUND / max(1.0, abs(won - lost))

    def features(self, move: Move) -> Features:
        view, own_side = self.view, self.rules.side_of[self.view.seat]
        fitting = tiles_with({end.number for end in self.knowledge.after(move).table.ends})
        stuck = {seat: self.knowledge.chance_of_none(seat, fitting) for seat in range(self.rules.seats)}
        partners = [seat for seat in own_side if seat != view.seat]
        later_rivals = [seat for seat in stuck if seat not in (*own_side, self.next_seat)]
        return super().features(move) | {
            "partner_stuck": sum(stuck[seat] for seat in partners),
            "partner_stuck_late": sum(stuck[seat] / view.hand_sizes[seat] for seat in partners),
            "later_rivals_stuck": sum(stuck[seat] / view.hand_sizes[seat] for seat in later_rivals),
        }
