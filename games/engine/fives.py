"""Fives: a line game in which a table that counts a multiple of five scores."""

from games.engine.line import LineRules, Tree, worth_after
from games.engine.options import OptionReader
from games.engine.tiles import WITHOUT_A_TILE, Move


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
        self.get_in = reader.take("get_in", (0, 10, 15), 0)

    def count(self, table: Tree | None) -> int:
        return table.worth if table else 0

    def points_for(self, table: Tree, move: Move) -> int:
        return 0 if move in WITHOUT_A_TILE else self._points_after(worth_after(table, move), table.is_empty)

    def _points_after(self, worth: int, is_lead: bool) -> int:
        return worth if worth % 5 == 0 and (self.lead_scores or not is_lead) else 0

    def _bonus_for(self, pips: int) -> int:
        return (pips + 2) // 5 * 5
