"""The proof for "Block, or feed your partner?": one move would block the round, and another lets the partner play."""

from bisect import bisect_right

from dominoes_site.puzzles.pure.endings import EndingProof, NoSureWinError
from dominoes_site.puzzles.pure.proof import LEVELS, NoPuzzleError
from games.bots.knowledge import Knowledge, Tiles
from games.engine.rules import RoundEnding
from games.engine.tiles import SUITS, Move
from games.engine.view import SeatView

# Each level after the first begins at this many deals that fit. The length of the proof would give the answer away.
_DEALS_FOR_LEVEL = (3, 6, 9, 20)


class BlockOrFeedProof(EndingProof):
    """Proves that only `block` is sure to win if `ending` is "blocked", and otherwise only `feed`, by going out.

    When the block is right, `feed` is the move that the partner is likeliest to be able to follow.
    """

    def __init__(self, view: SeatView, ending: RoundEnding) -> None:
        # Few positions offer a block, so that is looked for before anything costly.
        glance = Knowledge(view, use_history=False)
        self.fitting = fitting = {move: _fitting_after(glance, move) for move in view.legal}
        blocks = [move for move, tiles in fitting.items() if not tiles]
        if not blocks or not glance.rules.has_teams:
            raise NoSureWinError("it needs a partner, and a move that blocks the round")
        self.block = blocks[0]
        self.partner = next(seat for seat in glance.rules.side_of[view.seat] if seat != view.seat)
        super().__init__(view, ending)
        if (self.block in self.best) != (ending == "blocked"):
            raise NoPuzzleError("the other answer is the right one")
        hands = [deal.hands[self.partner] for deal in self.deals]
        fed = {move: sum(not tiles.isdisjoint(hand) for hand in hands) for move, tiles in fitting.items()}
        self.feed = max(fed, key=fed.__getitem__) if ending == "blocked" else self.best[0]
        if not fed[self.feed]:
            raise NoPuzzleError("no move leaves a number that the partner can hold")
        if ending == "out" and all(each.hands[self.partner] for each in self.findings[self.feed].endings):
            raise NoPuzzleError("the win owes nothing to the partner")

    @property
    def level(self) -> int:
        return LEVELS[bisect_right(_DEALS_FOR_LEVEL, len(self.deals))]


def _fitting_after(knowledge: Knowledge, move: Move) -> Tiles:
    """The tiles in anyone's hand that fit an end once the move is made."""
    after = knowledge.after(move)
    held = (*knowledge.unseen, *after.hands[knowledge.view.seat])
    return frozenset(tile for tile in held for end in after.table.ends if tile in SUITS[end.number])
