"""Moves as whole numbers and views as arrays, for learning. It asks the rules what a game is like, and names none."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, TypedDict, get_args

import numpy as np
from numpy.typing import NDArray

from games.bots.knowledge import rules_of
from games.engine.errors import DominoesError
from games.engine.rules import Restriction, Rules
from games.engine.tiles import DRAW, PASS, WITHOUT_A_TILE, Move, full_set, tile_of
from games.engine.view import SeatView

_RESTRICTIONS = get_args(Restriction)
_TILES_IN_A_UNIT = _ROUNDS_IN_A_UNIT = 10
_POINTS_IN_A_UNIT = 100
# No house rules take an amount past this many units.
_LARGEST_AMOUNT = 1000

Parts = Mapping[str, NDArray[np.float32]]


class Observation(TypedDict):
    observation: NDArray[np.float32]
    action_mask: NDArray[np.int8]


class Encoding:
    """`moves[action]` is a move and `actions[move]` is its action, whatever the position.

    There is an action for every tile at every place, since only the rules know what can fit.
    """

    def __init__(self, rules: Rules[Any]) -> None:
        self._seats = rules.seats
        self.tiles, self.places = full_set(rules.highest), rules.places()
        suffixes = ("", *(f"@{place}" for place in self.places))
        self.moves: tuple[Move, ...] = (*WITHOUT_A_TILE, *(tile + at for tile in self.tiles for at in suffixes))
        self.actions = {move: action for action, move in enumerate(self.moves)}
        self._tile = {tile: index for index, tile in enumerate(self.tiles)}
        self._place = {place: index for index, place in enumerate(self.places)}
        seats, tiles, places = rules.seats, len(self.tiles), len(self.places)
        shares = {
            "hand": (tiles,),
            "held_out": (tiles,),
            "played": (seats, tiles),
            "order": (tiles,),
            "drew_after": (seats, tiles),
            "passed_after": (seats, tiles),
            "ends": (places, rules.highest + 1),
            **dict.fromkeys(("open", "marked", "dead", "waiting"), (places,)),
            "only": (len(_RESTRICTIONS),),
            "seat": (seats,),
            "turn": (seats,),
            "has_drawn": (1,),
        }
        amounts = {
            "hand_sizes": (seats,),
            "scores": (seats,),
            "opening_scores": (seats,),
            "worth": (places,),
            **dict.fromkeys(("boneyard", "toes", "round", "count", "stake"), (1,)),
        }
        self._layout: dict[str, tuple[slice, tuple[int, ...]]] = {}
        self.size = 0
        for name, shape in {**shares, **amounts}.items():
            start, self.size = self.size, self.size + int(np.prod(shape))
            self._layout[name] = (slice(start, self.size), shape)
        self._amounts = tuple(amounts)

    @cached_property
    def bounds(self) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The least and the greatest value of each entry."""
        low, high = np.zeros(self.size, np.float32), np.ones(self.size, np.float32)
        for name in self._amounts:
            where = self._layout[name][0]
            low[where], high[where] = -_LARGEST_AMOUNT, _LARGEST_AMOUNT
        return low, high

    def parts(self, vector: NDArray[np.float32]) -> Parts:
        """An observation's array, cut up by name and shaped. The parts share its memory."""
        return {name: vector[where].reshape(shape) for name, (where, shape) in self._layout.items()}

    def observe(self, view: SeatView) -> Observation:
        """The view may be of other rules, such as a longer match, if they have the same tiles, seats and places."""
        rules = rules_of(view)
        if (rules.seats, full_set(rules.highest), rules.places()) != (self._seats, self.tiles, self.places):
            raise DominoesError("this view's game has other tiles, seats or trains than the encoding was made for")
        vector, mask = np.zeros(self.size, np.float32), np.zeros(len(self.moves), np.int8)
        parts = self.parts(vector)
        self._write_seats(parts, view, rules)
        self._write_history(parts, view, rules)
        self._write_table(parts, view, rules)
        mask[[self.actions[move] for move in view.legal]] = 1
        return {"observation": vector, "action_mask": mask}

    def _write_seats(self, parts: Parts, view: SeatView, rules: Rules[Any]) -> None:
        """Seats are counted from the viewer's, so that one policy can play them all."""
        seats = rules.seats
        for row in range(seats):
            seat = (view.seat + row) % seats
            parts["hand_sizes"][row] = view.hand_sizes[seat] / _TILES_IN_A_UNIT
            parts["scores"][row] = view.scores[seat] / _POINTS_IN_A_UNIT
            parts["opening_scores"][row] = view.opening_scores[seat] / _POINTS_IN_A_UNIT
        for tile in view.hand:
            parts["hand"][self._tile[tile]] = 1
        for tile in self._tile.keys() - rules.tiles(view.round):
            parts["held_out"][self._tile[tile]] = 1
        parts["seat"][view.seat] = 1
        parts["turn"][(view.turn - view.seat) % seats] = 1
        parts["has_drawn"][0] = view.has_drawn
        parts["boneyard"][0] = view.boneyard / _TILES_IN_A_UNIT
        parts["round"][0] = view.round / _ROUNDS_IN_A_UNIT

    def _write_history(self, parts: Parts, view: SeatView, rules: Rules[Any]) -> None:
        played, order, seats = parts["played"], parts["order"], rules.seats
        stuck = {DRAW: parts["drew_after"], PASS: parts["passed_after"]}
        engine = rules.engine_tile(view.round)
        latest, laid = self._tile[engine] if engine else None, 0
        for move, mover in zip(view.moves, view.movers, strict=True):
            row = (mover - view.seat) % seats
            if tile := tile_of(move):
                latest, laid = self._tile[tile], laid + 1
                played[row, latest], order[latest] = 1, laid
            elif move in stuck and latest is not None:
                stuck[move][row, latest] = 1
        order /= max(1, laid)

    def _write_table(self, parts: Parts, view: SeatView, rules: Rules[Any]) -> None:
        shown = rules.describe(view.table, view.turn)
        foot = shown.get("foot")
        for end in shown.get("ends", ()):
            place = self._place[end["tile"]]
            parts["ends"][place, end["number"]] = 1
            parts["open"][place] = not foot
            parts["worth"][place] += end["worth"] / _POINTS_IN_A_UNIT
        if foot:
            place = self._place[foot["tile"]]
            parts["ends"][place, foot["number"]] = parts["open"][place] = 1
            parts["toes"][0] = (foot["size"] - foot["filled"]) / _TILES_IN_A_UNIT
        for train in shown.get("trains", ()):
            place = self._place[train["id"]]
            parts["ends"][place, train["end"]] = 1
            parts["open"][place] = train["open"]
            parts["marked"][place] = train["marked"]
            parts["dead"][place] = train["dead"]
        for name in shown.get("waiting", ()):
            parts["waiting"][self._place[name]] = 1
        if shown["only"]:
            parts["only"][_RESTRICTIONS.index(shown["only"])] = 1
        parts["count"][0] = (rules.count(view.table) or 0) / _POINTS_IN_A_UNIT
        parts["stake"][0] = shown.get("stake", 0) / _POINTS_IN_A_UNIT
