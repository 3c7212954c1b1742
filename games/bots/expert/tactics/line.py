"""Tactics for the line games."""

from collections.abc import Hashable
from functools import cache
from typing import Any

from games.bots.expert.tactics.base import Features, Tactics, hand_shape, tiles_with
from games.bots.knowledge import Knowledge, Tiles
from games.bots.margins import margin
from games.engine.rules import Position
from games.engine.tiles import DOUBLES, HALVES, PIPS, SUITS, Move, Tile, tile_of
from games.engine.variants.fives import FivesThrees
from games.engine.variants.line import LineRules, Tree
from games.engine.variants.six_love import SixLove

_SEARCH_STEPS = 6000

# These are the heuristic's preferences, in points.
_PER_PIP = 0.3
_FOR_A_DOUBLE = 1.5
_PER_FOLLOWER = 1.5
# In Six Love, winning a round is worth this many points more than losing it, whatever it does to the totals.
_FOR_THE_ROUND = 40


class LineTactics(Tactics):
    """For Block, and the base class for the other line games."""

    rules_class = LineRules
    rules: LineRules
    game = "block"
    per_pip = _PER_PIP

    def heuristic_move(self, position: Position[Tree]) -> Move:
        """Score, shed pips and doubles, and leave open a number of which the hand has more."""
        hands, _, table, seat, _, scores, legal, _ = position
        hand, counts = hands[seat], self.rules.count_multiples
        best, best_worth = legal[0], -1.0
        for move in legal:
            worth, followers = _base_worth(move, self.per_pip)
            worth += _PER_FOLLOWER * len(followers.intersection(hand))
            if counts and (points := self.rules.points_for(table, move)):
                worth += self.scale * self.rules.allowed(points, scores[seat])
            if worth > best_worth:
                best, best_worth = move, worth
        return best

    def effect(self, move: Move) -> Hashable:
        ends, counts = self.knowledge.after(move).table.ends, bool(self.rules.count_multiples)
        return tile_of(move), *sorted((end.number, end.sides + end.tips, counts and end.worth) for end in ends)

    def search_steps(self) -> int:
        return _SEARCH_STEPS

    def features(self, move: Move) -> Features:
        tile = move.partition("@")[0]
        after = self.knowledge.after(move)
        table, hand = after.table, after.hands[self.view.seat]
        numbers = {end.number for end in table.ends}
        fitting = tiles_with(numbers)
        playable = fitting.intersection(hand)
        openings = sum(end.sides + end.tips for end in table.ends if not SUITS[end.number].isdisjoint(hand))
        stuck = self.knowledge.chance_of_none(self.next_seat, fitting)
        return {
            **hand_shape(hand, numbers),
            "pips": PIPS[tile],
            "double": tile in DOUBLES,
            "playable": len(playable),
            "playable_share": len(playable) / max(1, len(hand)),
            "no_opening": openings == 0,
            "one_opening": openings == 1,
            "followers": len(_base_worth(move, self.per_pip)[1].intersection(hand)),
            "open_numbers": len(numbers),
            "open_places": sum(end.sides + end.tips for end in table.ends),
            "answers": len(fitting.intersection(self.knowledge.unseen)),
            "rival_stuck": stuck,
            "rival_stuck_late": stuck / max(1, self.view.hand_sizes[self.next_seat]),
        }


class DrawTactics(LineTactics):
    """For a line game with a boneyard and no count, where a rival who is stuck has to take more tiles."""

    game = "draw"

    @classmethod
    def applies_to(cls, rules: Any, table: Any) -> bool:
        return super().applies_to(rules, table) and rules.drawing != "never"

    def features(self, move: Move) -> Features:
        features = super().features(move)
        stuck, answers = features["rival_stuck"], features["answers"]
        wasted_draws = max(0, self.view.boneyard - answers) / (answers + 1)
        return features | {"rival_draws": stuck * (wasted_draws if self.rules.drawing == "until_playable" else 0)}


class FivesTactics(LineTactics):
    """For a line game in which the table's count scores."""

    game = "fives"

    @classmethod
    def applies_to(cls, rules: Any, table: Any) -> bool:
        return super().applies_to(rules, table) and bool(rules.count_multiples)

    def features(self, move: Move) -> Features:
        after = self.knowledge.after(move)
        return super().features(move) | {
            "points": self.knowledge.points_for(move),
            "reply": self._expected_reply(after.table) if after.hands[self.view.seat] else 0,
            "count": after.table.worth,
        }

    def _expected_reply(self, table: Tree) -> float:
        """What the next seat can expect to score at once."""
        scorers: dict[int, set[Tile]] = {}
        total = self.view.scores[self.next_seat]
        for reply in self.rules.legal_moves(self.knowledge.unseen, table, self.next_seat, False):
            if points := self.rules.allowed(self.rules.points_for(table, reply), total):
                scorers.setdefault(points, set()).add(reply.partition("@")[0])
        expected, none_better = 0.0, 1.0
        as_good: Tiles = frozenset()
        for points in sorted(scorers, reverse=True):
            as_good |= scorers[points]
            none_as_good = self.knowledge.chance_of_none(self.next_seat, as_good)
            expected += points * (none_better - none_as_good)
            none_better = none_as_good
        return expected


class CubanTactics(LineTactics):
    game = "cuban"
    # Long rounds with heavy tiles allow few playouts, and those are noisy.
    judgement_deals = 150

    @classmethod
    def applies_to(cls, rules: Any, table: Any) -> bool:
        return super().applies_to(rules, table) and rules.board == "cuban"


class SixLoveTactics(LineTactics):
    """In Six Love only winning the round matters, and pips count for little."""

    rules_class = SixLove
    rules: SixLove
    game = "six_love"
    per_pip = 0.1

    def __init__(self, knowledge: Knowledge) -> None:
        super().__init__(knowledge)
        rules, view = self.rules, self.view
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


class FivesThreesTactics(FivesTactics):
    """In Fives and Threes, pips left in the hand cost nothing, and the target must be hit exactly."""

    rules_class = FivesThrees
    game = "fives_threes"
    scale = 4.0
    per_pip = 0.0

    def features(self, move: Move) -> Features:
        features = super().features(move)
        del features["pips"], features["stranded_pips"]
        if not self.view.hand_sizes[self.next_seat]:
            # That seat is skipped, and our partner may follow.
            features |= {"rival_stuck": 0, "rival_stuck_late": 0}
        return features


@cache
def _base_worth(move: Move, per_pip: float) -> tuple[float, Tiles]:
    """The part of a move's worth that does not depend on the hand, and the tiles that could follow it."""
    tile, _, place = move.partition("@")
    exposed = set(HALVES[tile]).difference(HALVES.get(place, ())) or HALVES[tile]
    followers = tiles_with(exposed) - {tile}
    return per_pip * PIPS[tile] + _FOR_A_DOUBLE * (tile in DOUBLES), followers
