"""Finding a club and checking who belongs to it. Note that a club is deleted when its last member leaves."""

from django.utils.translation import gettext_lazy as _

from dominoes_site.clubs import live
from dominoes_site.clubs.models import CODE_LENGTH, Club, ClubRoom, Membership, Season
from games.base.names import clean_code
from games.base.refusals import Refusal

REMOVED = _("You were removed from this club. Whoever runs it can let you back in.")


def find_club(typed: str, player_id: int | None = None) -> Club:
    """The club for a code as someone typed it. A former code works only for members. Raises Refusal."""
    code = clean_code(typed)
    if len(code) == CODE_LENGTH:
        if club := Club.objects.filter(code=code, is_deleted=False).first():
            return club
        if (club := Club.objects.filter(former_codes__code=code).first()) and is_member(club, player_id):
            return club
    raise no_such_club()


def no_such_club() -> Refusal:
    return Refusal("not_found", _("There is no club at this link. Ask a member for the new one."))


def membership_of(club: Club, player_id: int | None) -> Membership | None:
    return Membership.objects.current().filter(club=club, player=player_id).first() if player_id else None


def is_member(club: Club, player_id: int | None) -> bool:
    return membership_of(club, player_id) is not None


def shared_club_of(room_id: int, *player_ids: int) -> Club | None:
    """A room's club, if all these players are its members."""
    club = Club.objects.filter(rooms=room_id).first()
    return club if club and all(is_member(club, player_id) for player_id in player_ids) else None


def runs(club: Club, player_id: int | None) -> bool:
    membership = membership_of(club, player_id)
    return membership is not None and membership.runs


def require_member(club: Club, player_id: int | None) -> Membership:
    membership = membership_of(club, player_id)
    if membership is None:
        refuse_if_removed(club, player_id)
        raise Refusal("forbidden", _("That is only for the club’s members."))
    return membership


def refuse_if_removed(club: Club, player_id: int | None) -> None:
    if player_id and club.memberships.filter(player=player_id, is_removed=True).exists():
        raise Refusal("forbidden", REMOVED)


def require_runner(club: Club, player_id: int | None) -> Membership:
    membership = require_member(club, player_id)
    if not membership.runs:
        raise Refusal("forbidden", _("Only those who run the club can do that."))
    return membership


def current_season(club_id: int) -> Season:
    return Season.objects.filter(club=club_id).latest("number")


def file_room(club: Club, room_id: int) -> ClubRoom:
    """File a room under the club, so that its result counts there. Members are not notified.

    Call it in the transaction that opens the room.
    """
    live.announce_change(club.pk)
    return ClubRoom.objects.create(room_id=room_id, club=club)
