"""Tactics for Draw, Block and Fives."""

from collections.abc import Hashable
from functools import cache

from games.bots.knowledge import Knowledge, Tiles
from games.bots.shapes import shape, tiles_with
from games.bots.tactics import Features, Tactics
from games.engine.line import LineRules, Tree
from games.engine.rules import Position
from games.engine.tiles import DOUBLES, HALVES, PIPS, SUITS, Hand, Move, Tile, tile_of

SEARCH_STEPS = 6000
# Long rounds with heavy tiles give few playouts, and noisy ones.
_CUBAN_JUDGEMENT_DEALS = 150

# The habit's preferences, in points.
_PER_PIP = 0.3
_FOR_A_DOUBLE = 1.5
_PER_FOLLOWER = 1.5


class LineTactics(Tactics):
    per_pip = _PER_PIP

    def __init__(self, knowledge: Knowledge, rules: LineRules) -> None:
        super().__init__(knowledge)
        self.rules = rules
        self.counts = bool(rules.count_multiples)
        uncounted_game = "block" if rules.drawing == "never" else "draw"
        self.game = "fives" if self.counts else uncounted_game
        if rules.board == "cuban":
            self.game, self.judgement_deals = "cuban", _CUBAN_JUDGEMENT_DEALS

    def habit(self, hand: Hand, table: Tree, seat: int, legal: tuple[Move, ...]) -> Move:
        return self._habit_with(self.view.scores[seat], hand, table, legal)

    def habit_at(self, position: Position[Tree]) -> Move:
        seat = position.turn
        return self._habit_with(position.scores[seat], position.hands[seat], position.table, position.legal)

    def _habit_with(self, total: int, hand: Hand, table: Tree, legal: tuple[Move, ...]) -> Move:
        """Score, shed pips and doubles, and leave a number that we hold more of."""
        best, best_worth = legal[0], -1.0
        for move in legal:
            worth, followers = _at_a_glance(move, self.per_pip)
            worth += _PER_FOLLOWER * len(followers.intersection(hand))
            if self.counts and (points := self.rules.points_for(table, move)):
                worth += self.scale * self.rules.allowed(points, total)
            if worth > best_worth:
                best, best_worth = move, worth
        return best

    def effect(self, move: Move) -> Hashable:
        ends = self.knowledge.after(move).table.ends
        return tile_of(move), *sorted((end.number, end.sides + end.tips, self.counts and end.worth) for end in ends)

    def search_steps(self) -> int:
        return SEARCH_STEPS

    def features(self, move: Move) -> Features:
        tile = move.partition("@")[0]
        after = self.knowledge.after(move)
        table, hand = after.table, after.hands[self.view.seat]
        numbers = {end.number for end in table.ends}
        fitting = tiles_with(numbers)
        playable = fitting.intersection(hand)
        openings = sum(end.sides + end.tips for end in table.ends if not SUITS[end.number].isdisjoint(hand))
        answers = len(fitting.intersection(self.knowledge.unseen))
        stuck = self.knowledge.chance_of_none(self.next_seat, fitting)
        features = {
            **shape(hand, numbers),
            "pips": PIPS[tile],
            "double": tile in DOUBLES,
            "playable": len(playable),
            "playable_share": len(playable) / max(1, len(hand)),
            "no_opening": openings == 0,
            "one_opening": openings == 1,
            "followers": len(_at_a_glance(move, self.per_pip)[1].intersection(hand)),
            "open_numbers": len(numbers),
            "open_places": sum(end.sides + end.tips for end in table.ends),
            "answers": answers,
            "rival_stuck": stuck,
            "rival_stuck_late": stuck / max(1, self.view.hand_sizes[self.next_seat]),
        }
        if self.game == "draw":
            wasted_draws = max(0, self.view.boneyard - answers) / (answers + 1)
            features["rival_draws"] = stuck * (wasted_draws if self.rules.drawing == "until_playable" else 0)
        if self.counts:
            features["points"] = self.knowledge.points_for(move)
            features["reply"] = self._expected_reply(table) if hand else 0
            features["count"] = table.worth
        return features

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


@cache
def _at_a_glance(move: Move, per_pip: float) -> tuple[float, Tiles]:
    """What a move is worth in any hand, and the tiles that could follow it."""
    tile, _, place = move.partition("@")
    exposed = set(HALVES[tile]).difference(HALVES.get(place, ())) or HALVES[tile]
    followers = tiles_with(exposed) - {tile}
    return per_pip * PIPS[tile] + _FOR_A_DOUBLE * (tile in DOUBLES), followers
