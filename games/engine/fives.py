"""Fives: a line game in which a table that counts a multiple of five scores."""

from games.engine.line import LineRules, Tree
from games.engine.options import OptionReader
from games.engine.tiles import DRAW, PASS, Move


class Fives(LineRules):
    variant = "fives"
    default_drawing = "once"
    default_blocked = "last_player"
    default_length = ("target", 250)

    def _read_options(self, reader: OptionReader) -> None:
        super()._read_options(reader)
        self.lead_scores = reader.take("lead_scores", (False, True), False)

    def count(self, table: Tree | None) -> int:
        return sum([end.worth for end in table.ends]) if table else 0

    def points_for(self, table: Tree, move: Move) -> int:
        if move in (DRAW, PASS):
            return 0
        tile, _, place = move.partition("@")
        return self._points_after(self._lay(table, tile, place, 0), is_lead=not place)

    def _points_after(self, table: Tree, is_lead: bool) -> int:
        count = self.count(table)
        return count if count % 5 == 0 and (self.lead_scores or not is_lead) else 0

    def _bonus_for(self, pips: int) -> int:
        return (pips + 2) // 5 * 5
