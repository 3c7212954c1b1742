"""The proof for "Score the most": a move's points, either alone or less the most that any reply could score."""

from typing import Any, NamedTuple

from dominoes_site.puzzles.pure.proof import NoPuzzleError, OneMoveProof, can_fill, can_hold
from games.bots.knowledge import points_now
from games.engine.tiles import Move, tile_of
from games.engine.view import SeatView


class Gain(NamedTuple):
    """`reply` is the opponent's highest-scoring answer, if one could score and replies count."""

    total: int
    points: int
    reply: Move | None = None
    reply_points: int = 0

    @property
    def net(self) -> int:
        return self.points - self.reply_points


class ScoringProof(OneMoveProof):
    """Proves that the best move's `net` is higher than that of every move with another effect."""

    def __init__(self, view: SeatView, *, counts_reply: bool) -> None:
        super().__init__(view)
        rules = self.knowledge.rules
        if not rules.count_multiples or (counts_reply and rules.seats != 2):
            raise NoPuzzleError("it needs a game with a count, and for a reply one opponent")
        if min(view.hand_sizes) < 2 or 2 * max(view.scores) > rules.target > 0:
            raise NoPuzzleError("going out or reaching the target could matter more than the count")
        self.counts_reply, self.examined = counts_reply, len(self.choices)
        self.gains = {move: self._gain(move) for move in view.legal}
        most = max(gain.net for gain in self.gains.values())
        self._settle([move for move, gain in self.gains.items() if gain.net == most])
        points = self.gains[self.best[0]].points
        if not points:
            raise NoPuzzleError("the best move scores nothing")
        tempting = points if counts_reply else 1
        self.has_trap = any(gain.points >= tempting for move, gain in self.gains.items() if move not in self.best)

    def _gain(self, move: Move) -> Gain:
        rules, table = self.knowledge.rules, self.knowledge.after(move).table
        gain = Gain(rules.count(table) or 0, points_now(self.view, move))
        if not self.counts_reply:
            return gain
        rival = 1 - self.view.seat
        replies = self._possible_replies(table, rival)
        self.examined += len(replies) if move in self.choices else 0
        for reply in replies:
            points = rules.allowed(rules.points_for(table, reply), self.view.scores[rival])
            if points > gain.reply_points:
                gain = gain._replace(reply=reply, reply_points=points)
        return gain

    def _possible_replies(self, table: Any, rival: int) -> list[Move]:
        """The replies with a tile that the opponent could hold, or with any unseen tile if they might have to draw."""
        rules, unseen, slots = self.knowledge.rules, self.knowledge.unseen, self.knowledge.slots[rival]
        plays = {move: tile for move in rules.legal_moves(unseen, table, rival, False) if (tile := tile_of(move))}
        could_draw = not self.knowledge.is_drawing_over and can_fill(slots, set(unseen).difference(plays.values()))
        return [move for move, tile in plays.items() if could_draw or can_hold(slots, tile)]
