"""What a coach can point out on the learner's turn. `words.py` has the sentence for each, by its name.

An idea gives the values for its sentence when that is true of the turn, and otherwise None. `tile` is one to play.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, cast

from games.bots.knowledge import Knowledge
from games.engine.rules import Rules
from games.engine.tiles import DOUBLES, DRAW, HALVES, PASS, PIPS, SUITS, Move, Tile, tile_of
from games.engine.variants.countdown import double_of
from games.engine.variants.line import End, LineRules, end_for
from games.engine.view import SeatView

Values = dict[str, str | int | list[int]]


class Turn(NamedTuple):
    rules: Rules[Any]
    view: SeatView

    @property
    def plays(self) -> list[Move]:
        return [move for move in self.view.legal if tile_of(move)]

    @property
    def fitting(self) -> list[Tile]:
        return list(dict.fromkeys(map(_tile, self.plays)))

    @property
    def lone_plays(self) -> list[Move]:
        """Of tiles that have one place, so that naming the tile names the move."""
        tiles = list(map(_tile, self.plays))
        return [move for move in self.plays if tiles.count(_tile(move)) == 1]

    @property
    def partner(self) -> int:
        return next(seat for seat in self.rules.side_of[self.view.seat] if seat != self.view.seat)

    @property
    def next_seat(self) -> int:
        return (self.view.seat + 1) % self.rules.seats

    def passed_on(self, seat: int) -> set[int]:
        return cast(LineRules, self.rules).passed_on(self.view.moves, self.view.movers)[seat]

    def joined(self, move: Move) -> int:
        """The number of the end on which it goes."""
        return cast(End, _end_of(self, move)).number

    def ends_after(self, move: Move) -> list[int]:
        return sorted({end.number for end in Knowledge(self.view, use_history=False).after(move).table.ends})

    def forces_a_pass(self, move: Move) -> bool:
        """Whether it leaves only numbers on which the next seat has passed."""
        return self.passed_on(self.next_seat).issuperset(self.ends_after(move))


Idea = Callable[[Turn], Values | None]


def _tile(move: Move) -> Tile:
    return move.partition("@")[0]


def _place(move: Move) -> str:
    return move.partition("@")[2]


def _end_of(turn: Turn, move: Move) -> End | None:
    return end_for(turn.view.table.ends, _tile(move), _place(move))


def _first(moves: list[Move], **values: str | int) -> Values | None:
    return {"tile": _tile(moves[0]), **values} if moves else None


def _if(is_true: object) -> Values | None:
    return {} if is_true else None


def _last_tile(turn: Turn) -> Values | None:
    return _first(turn.plays) if len(turn.view.hand) == 1 else None


def _leading_double(turn: Turn) -> Values | None:
    return _first([move for move in turn.plays if move in DOUBLES]) if turn.view.table.forced_lead else None


def _heaviest(turn: Turn) -> Values | None:
    tiles = sorted(turn.fitting, key=PIPS.__getitem__, reverse=True)
    return {"tile": tiles[0]} if len(tiles) > 1 and PIPS[tiles[0]] > PIPS[tiles[1]] else None


# For a turn that has nothing new in it.


def drawn(turn: Turn) -> Values | None:
    return _first(turn.plays) if turn.view.has_drawn else None


def only_tile(turn: Turn) -> Values | None:
    return _first(turn.plays) if len(turn.fitting) == 1 else None


def any_tile(turn: Turn) -> Values | None:
    return _if(turn.plays)


def must_draw(turn: Turn) -> Values | None:
    return _if(DRAW in turn.view.legal)


def must_pass(turn: Turn) -> Values | None:
    return _if(PASS in turn.view.legal)


PLAIN: tuple[Idea, ...] = (drawn, only_tile, any_tile, must_draw, must_pass)


# Draw


def lead(turn: Turn) -> Values | None:
    return _leading_double(turn)


def match_an_end(turn: Turn) -> Values | None:
    for move in turn.plays:
        if end := _end_of(turn, move):
            return {"tile": _tile(move), "number": end.number}
    return None


def draw_until(turn: Turn) -> Values | None:
    return must_draw(turn)


def spinner(turn: Turn) -> Values | None:
    for move in turn.plays:
        if (end := _end_of(turn, move)) and not end.sides:
            return {"tile": _tile(move), "double": end.tile}
    return None


def shed_pips(turn: Turn) -> Values | None:
    return _heaviest(turn)


def go_out(turn: Turn) -> Values | None:
    return _last_tile(turn)


# Partners


def lead_for_the_side(turn: Turn) -> Values | None:
    values = _leading_double(turn)
    return values and values | {"seat": turn.partner}


def two_ends(turn: Turn) -> Values | None:
    numbers = sorted({end.number for end in turn.view.table.ends})
    return {"first": numbers[0], "second": numbers[1]} if turn.plays and len(numbers) == 2 else None


def no_boneyard(turn: Turn) -> Values | None:
    return _if(PASS in turn.view.legal and not turn.view.boneyard)


def shut_out(turn: Turn) -> Values | None:
    if len(turn.view.hand) == 1:
        return None
    return _first([move for move in turn.lone_plays if turn.forces_a_pass(move)], seat=turn.next_seat)


def out_for_the_side(turn: Turn) -> Values | None:
    return _last_tile(turn)


def seven_of_each(turn: Turn) -> Values | None:
    if not (values := _leading_double(turn)):
        return None
    number = HALVES[str(values["tile"])][0]
    suit = SUITS[number].intersection(turn.rules.tiles(turn.view.round))
    return values | {"number": number, "others": len(suit.difference(turn.view.hand))}


# Six Love


def one_mark(turn: Turn) -> Values | None:
    values = _leading_double(turn)
    return values and values | {"seat": turn.partner}


def lightest_hand(turn: Turn) -> Values | None:
    return _heaviest(turn)


def _would_wipe(turn: Turn) -> bool:
    return not turn.view.scores[turn.view.seat] and turn.view.scores[turn.next_seat] == 1


def at_love(turn: Turn) -> Values | None:
    return _if(turn.plays and _would_wipe(turn))


def wipe(turn: Turn) -> Values | None:
    return _last_tile(turn) if _would_wipe(turn) else None


# Mexican Train


def _on_own_train(turn: Turn) -> list[Move]:
    return [move for move in turn.plays if _place(move) == f"s{turn.view.seat}"]


def own_train(turn: Turn) -> Values | None:
    table = turn.view.table
    return _first(turn.plays, double=double_of(table.engine)) if table.first_turns_left else None


def public_train(turn: Turn) -> Values | None:
    return _first([move for move in turn.lone_plays if _place(move).startswith("p")])


def double_again(turn: Turn) -> Values | None:
    return _first([move for move in turn.plays if _tile(move) in DOUBLES]) if len(turn.view.hand) > 1 else None


def cover(turn: Turn) -> Values | None:
    return None if turn.view.table.open_double is None else _first(turn.plays)


def draw_one(turn: Turn) -> Values | None:
    return must_draw(turn)


def mark(turn: Turn) -> Values | None:
    return _if(PASS in turn.view.legal and turn.view.has_drawn and turn.view.seat not in turn.view.table.marked)


def unmark(turn: Turn) -> Values | None:
    return _first(_on_own_train(turn)) if turn.view.seat in turn.view.table.marked else None


def out_for_least(turn: Turn) -> Values | None:
    return _last_tile(turn)


# Chicken Foot


def engine_toes(turn: Turn) -> Values | None:
    table = turn.view.table
    return _first(turn.plays, double=table.foot.tile) if table.foot and table.foot.number == table.engine else None


def open_toes(turn: Turn) -> Values | None:
    return None if turn.view.table.foot else _first([move for move in turn.plays if _tile(move) not in DOUBLES])


def new_foot(turn: Turn) -> Values | None:
    table = turn.view.table
    return _first(turn.plays, double=table.foot.tile) if table.foot and table.foot.number != table.engine else None


def foot_first(turn: Turn) -> Values | None:
    table = turn.view.table
    if not table.foot or not turn.plays:
        return None
    for tile in turn.view.hand:
        if tile not in turn.fitting and any(tile in SUITS[toe.number] for toe in table.ends):
            return _first(turn.plays, double=table.foot.tile, other=tile)
    return None


def out_with_the_blank(turn: Turn) -> Values | None:
    return {"tile": "0-0", "points": turn.rules.double_blank} if turn.plays and turn.view.hand == ("0-0",) else None


# Fives


def _scoring(turn: Turn) -> list[tuple[int, Tile]]:
    """The tiles that score the same wherever they go, the best first."""
    points: dict[Tile, set[int]] = {tile: set() for tile in turn.fitting}
    for move in turn.plays:
        points[_tile(move)].add(turn.rules.points_for(turn.view.table, move))
    return sorted(((max(each), tile) for tile, each in points.items() if len(each) == 1 and max(each)), reverse=True)


def count_the_lead(turn: Turn) -> Values | None:
    values = _leading_double(turn)
    return values and values | {"count": PIPS[str(values["tile"])]}


def make_five(turn: Turn) -> Values | None:
    for points, tile in _scoring(turn):
        return {"tile": tile, "points": points, "count": turn.view.table.worth}
    return None


def covered_double(turn: Turn) -> Values | None:
    for end in turn.view.table.ends:
        if turn.plays and not end.sides and PIPS[end.tile]:
            return {"double": end.tile}
    return None


def best_score(turn: Turn) -> Values | None:
    match _scoring(turn):
        case [(points, tile), (less, other)] if points > less and len(turn.fitting) == 2:
            return {"tile": tile, "points": points, "other": other, "less": less}
    return None


def out_in_fives(turn: Turn) -> Values | None:
    return _last_tile(turn)
