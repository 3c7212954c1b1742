"""The `state` message: the engine's view for a seat, and what all may know of the room."""

from typing import Any

from games import clock
from games.engine.shuffle import commitment_to
from games.engine.view import own_view, public_view
from games.live import timing
from games.live.state import RoomState, SeatState


def state_for(room: RoomState, player_id: int | None) -> dict[str, Any]:
    return shared_state(room) | own_state(room, room.seat_of(player_id))


def shared_state(room: RoomState) -> dict[str, Any]:
    match, setup = room.match, room.setup
    is_waiting = match.phase == "waiting"
    secret = None if is_waiting or not match.rounds else match.rounds[-1].deal.secret
    return {
        "type": "state",
        "rev": room.rev,
        **public_view(match),
        "commitment": commitment_to(secret or room.next_secret),
        "code": setup.code,
        "variant": match.rules.variant,
        "options": match.rules.options,
        "preset": setup.preset or None,
        "public": setup.is_public,
        "rated": setup.is_rated,
        "paired": setup.is_paired,
        "turn_seconds": setup.turn_seconds,
        "host": setup.host_seat,
        "rematch": setup.rematch,
        "players": [_player(seat, is_waiting) for seat in room.seats],
        "now": clock.now(),
        "deadline": timing.shown_deadline(room),
        "claim_at": timing.claim_at(room),
    }


def own_state(room: RoomState, seat: int | None) -> dict[str, Any]:
    state = own_view(room.match, seat)
    state["nonce"] = None if seat is None else room.seats[seat].nonce
    if seat is not None and room.seats[seat].bot:
        state["legal"] = ()
    return state


def _player(seat: SeatState, is_waiting: bool) -> dict[str, Any]:
    person, invited, bot, series_wins, _, timeouts, was_replaced, vote, rating = seat
    named = person or invited
    shown_rating = change = None
    if rating:
        shown_rating = round(rating.before if rating.after is None else rating.after)
        change = None if rating.after is None else shown_rating - round(rating.before)
    return {
        "taken": seat.is_taken,
        "id": named and named.public_id,
        "name": named and named.name,
        "guest": bool(named and named.is_guest),
        "bot": bot or None,
        "ready": is_waiting and seat.is_ready,
        "timeouts": timeouts,
        "replaced": was_replaced,
        "vote": int(vote) if vote.isdigit() else vote or None,
        "series": series_wins,
        "rating": shown_rating,
        "provisional": rating and rating.is_provisional,
        "rating_change": change,
    }
