"""What a table decides together: calling off, adjourning, resuming, finishing early, and replacing someone."""

from django.utils.translation import gettext_lazy as _

from games.base import clock
from games.base.refusals import Refusal
from games.rooms import timing
from games.rooms.events import Adjourned, BotStoodIn, Resumed, Voted
from games.rooms.permissions import permit
from games.rooms.setup import Declined
from games.rooms.state import RoomState

STAND_IN_LEVEL = "medium"
CALL_OFF, ADJOURN, RESUME, FINISH = "call_off", "adjourn", "resume", "finish"


def call_off(room: RoomState, player_id: int | None) -> RoomState:
    seat = permit(room, player_id, CALL_OFF)
    if room.is_unstarted:
        return room.close("cancelled", seat)
    room = _cast(room, seat, CALL_OFF)
    return room.stop("called_off") if all_agree(room, CALL_OFF) else room


def adjourn(room: RoomState, player_id: int | None) -> RoomState:
    room = _cast(room, permit(room, player_id, ADJOURN), ADJOURN)
    if not all_agree(room, ADJOURN):
        return room
    paused_after = timing.waited(room, clock.now())
    return room.change_every_seat(vote="").change_setup(paused_after=paused_after).noting(Adjourned())


def resume(room: RoomState, player_id: int | None) -> RoomState:
    """This only casts the vote. The commit resumes the match, since a live clock also needs everyone to be there."""
    return _cast(room, permit(room, player_id, RESUME), RESUME)


def resumed(room: RoomState) -> RoomState:
    return room.change_every_seat(vote="").change_setup(paused_after=None).noting(Resumed())


def finish(room: RoomState, player_id: int | None) -> RoomState:
    room = _cast(room, permit(room, player_id, FINISH), FINISH)
    if not all_agree(room, FINISH):
        return room
    # With nobody ahead everyone would win, without having beaten anyone.
    return room.stop("called_off" if room.match.is_level else "agreed")


def replace(room: RoomState, player_id: int | None, target: int) -> RoomState:
    seat = permit(room, player_id, "replace")
    if target not in room.people_playing(but=seat):
        raise Refusal("illegal", _("No other person is playing in that seat."))
    room = _cast(room, seat, str(target))
    return stand_in(room, target) if all_agree(room, str(target), but=target) else room


def withdraw(room: RoomState, player_id: int | None) -> RoomState:
    seat = permit(room, player_id, "withdraw")
    return room.change_seat(seat, vote="").noting(Voted()) if room.seats[seat].vote else room


def decline(room: RoomState, player_id: int | None, only: str | int | None = None) -> RoomState:
    """End one vote, or every vote in which this seat has a say. A rematch is declined in its own room, not here."""
    seat = permit(room, player_id, "decline")
    voters = [voter for voter in room.voters_answerable_by(seat) if only in (None, room.seats[voter].shown_vote)]
    if not voters:
        return room
    proposers = [voter for voter in voters if voter != seat] or [seat]
    ended = (room.seats[proposer].shown_vote for proposer in proposers)
    declined = Declined(
        seat=seat, votes=list(dict.fromkeys(vote for vote in ended if vote is not None)), rev=room.rev + 1
    )
    for voter in voters:
        room = room.change_seat(voter, vote="")
    return room.change_setup(declined=declined).noting(Voted())


def without_votes_to_finish(room: RoomState) -> RoomState:
    """Drop the votes to finish early when the scores change, because they were cast on the old scores."""
    for number, seat in enumerate(room.seats):
        if seat.vote == FINISH:
            room = room.change_seat(number, vote="")
    return room


def stand_in(room: RoomState, target: int) -> RoomState:
    """Let a bot play a person's seat. Open votes are dropped, because the people at the table have changed."""
    room = room.change_every_seat(vote="").with_match(room.match.note("takeover", target))
    nonce = room.seats[target].nonce if room.match.phase == "playing" else None
    room = room.change_seat(target, bot=STAND_IN_LEVEL, was_replaced=True, timeouts=0, nonce=nonce)
    return room.noting(BotStoodIn(target))


def all_agree(room: RoomState, vote: str, but: int | None = None) -> bool:
    return all(room.seats[seat].vote == vote for seat in room.people_playing(but))


def _cast(room: RoomState, seat: int, vote: str) -> RoomState:
    if room.seats[seat].vote == vote:
        return room
    return room.change_seat(seat, vote=vote).change_setup(declined=None).noting(Voted())
