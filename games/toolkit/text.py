"""A match in a few lines of text, as the seat on turn sees it."""

from collections.abc import Sequence

from games.engine.match import Match
from games.engine.rules import ShownTable
from games.engine.view import seat_view


def match_text(match: Match) -> str:
    rules = match.rules
    view = seat_view(match, match.turn or 0)
    rows: dict[str, Sequence[object]] = {
        "round": [view.round],
        "scores": view.scores,
        "tiles held": view.hand_sizes,
        "boneyard": [view.boneyard],
        "moves": view.moves,
        "ends": _ends(rules.describe(view.table, view.turn)),
        "count": [] if match.table_count is None else [match.table_count],
        f"seat {view.seat}": view.hand if view.legal else (),
        "legal": view.legal,
        "winners": match.winners or (),
    }
    return "\n".join(f"{label:<12}{' '.join(map(str, values))}" for label, values in rows.items() if values)


def _ends(table: ShownTable) -> list[str]:
    """Each is the number wanted and its place, in the order of a move. A marked train has a star."""
    if foot := table.get("foot"):
        return [f"{foot['number']}@{foot['tile']}"] * (foot["size"] - foot["filled"])
    trains = [f"{train['end']}@{train['id']}{'*' * train['marked']}" for train in table.get("trains", ())]
    return trains + [f"{end['number']}@{end['tile']}" for end in table.get("ends", ())]
