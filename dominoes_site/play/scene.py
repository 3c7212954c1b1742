"""A position as one seat sees it, for a page on which that seat chooses a move outside any match."""

from typing import TypedDict

from games.engine.match import Match
from games.engine.options import Options
from games.engine.rules import Scores, ShownTable, Traits
from games.engine.tiles import DRAW, PASS, Hand, Move, tile_of
from games.engine.view import own_view, public_view


class Frame(TypedDict):
    moves: tuple[Move, ...]
    movers: tuple[int, ...]
    points: tuple[int, ...]
    turn: int | None
    scores: Scores
    count: int | None
    hand_sizes: list[int]
    boneyard: int
    table: ShownTable | None
    hand: Hand
    legal: tuple[Move, ...]


class Stuck(TypedDict):
    """The numbers that were open to a seat when it passed, and when it drew."""

    passed: list[int]
    drew: list[int]


class Scene(Frame):
    options: Options
    rules: Traits
    round: int
    seat: int
    stuck: list[Stuck]


def frame_for(match: Match, seat: int) -> Frame:
    public, own = public_view(match), own_view(match, seat)
    return {
        "moves": public["moves"],
        "movers": public["movers"],
        "points": public["points"],
        "turn": public["turn"],
        "scores": public["scores"],
        "count": public["count"],
        "hand_sizes": list(public["hand_sizes"]),
        "boneyard": public["boneyard"],
        "table": public["table"],
        "hand": tuple(sorted(own["hand"])),
        "legal": own["legal"],
    }


def scene_for(match: Match) -> Scene:
    """What the seat on turn can see of the position."""
    seat, rules = match.rounds[-1].position.turn, match.rules
    return {
        **frame_for(match, seat),
        "options": rules.options,
        "rules": rules.traits(len(match.rounds)),
        "round": len(match.rounds),
        "seat": seat,
        "stuck": _stuck_on(match),
    }


def rewound(match: Match, round_number: int, moves: int) -> Match:
    """The match as it stood after so many moves of a round."""
    played = match.rounds[round_number - 1]
    return Match(match.rules, match.rounds[: round_number - 1]).deal(played.deal).play_on(played.moves[:moves])


def _stuck_on(match: Match) -> list[Stuck]:
    rules = match.rules
    numbers: dict[Move, list[set[int]]] = {move: [set() for _ in range(rules.seats)] for move in (PASS, DRAW)}
    position = rewound(match, len(match.rounds), 0).rounds[-1].position
    for move in match.rounds[-1].moves:
        if move in numbers:
            # A number was open if its double would have fitted.
            numbers[move][position.turn].update(
                number
                for number in range(rules.highest + 1)
                if tile_of(rules.legal_moves((f"{number}-{number}",), position.table, position.turn, False)[0])
            )
        position = rules.play(position, move)
    return [
        {"passed": sorted(passed), "drew": sorted(drew)}
        for passed, drew in zip(numbers[PASS], numbers[DRAW], strict=True)
    ]
