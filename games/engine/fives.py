"""Fives: a line game in which a table that counts a multiple of five scores."""

from games.engine.line import LineRules, Tree, end_for, join
from games.engine.options import OptionReader
from games.engine.tiles import DRAW, PASS, Move


class Fives(LineRules):
    variant = "fives"
    count_multiples = (5,)
    pips_rounded_to = 5
    default_drawing = "once"
    default_blocked = "last_player"
    default_length = ("target", 250)

    def _read_options(self, reader: OptionReader) -> None:
        super()._read_options(reader)
        self.lead_scores = reader.take("lead_scores", (False, True), False)

    def count(self, table: Tree | None) -> int:
        return table.worth if table else 0

    def points_for(self, table: Tree, move: Move) -> int:
        if move in (DRAW, PASS):
            return 0
        tile, _, place = move.partition("@")
        # Bare tips count nothing, so it does not matter here whether the tile spins.
        _, _, gain = join(end_for(table.ends, tile, place), tile, False)
        return self._points_after(table.worth + gain, not place)

    def _points_after(self, worth: int, is_lead: bool) -> int:
        return worth if worth % 5 == 0 and (self.lead_scores or not is_lead) else 0

    def _bonus_for(self, pips: int) -> int:
        return (pips + 2) // 5 * 5
