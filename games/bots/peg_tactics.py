"""Tactics for Fives and Threes, where pips left in the hand cost nothing and the target must be hit exactly."""

from games.bots.knowledge import Knowledge
from games.bots.line_tactics import LineTactics
from games.bots.tactics import Features
from games.engine.fives_threes import FivesThrees
from games.engine.tiles import Move


class PegTactics(LineTactics):
    scale = 4.0
    per_pip = 0.0

    def __init__(self, knowledge: Knowledge, rules: FivesThrees) -> None:
        super().__init__(knowledge, rules)
        self.game = "fives_threes"

    def features(self, move: Move) -> Features:
        features = super().features(move)
        del features["pips"], features["stranded_pips"]
        if not self.view.hand_sizes[self.next_seat]:
            # That seat is skipped, and our partner may follow.
            features |= {"rival_stuck": 0, "rival_stuck_late": 0}
        return features
