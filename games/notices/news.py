"""Telling players what became of a room while they were not looking: on any page, by push, and by email."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext

from games.base import clock
from games.models import RoomNews
from games.notices import mail
from games.notices.outbox import job
from games.notices.page import refresh_cards
from games.notices.push import tables
from games.notices.push.sending import Message, notice
from games.queries.news import others_in, unread_news
from games.rooms import events
from games.rooms.events import Listeners
from games.rooms.state import RoomState

# Only the latest are kept, so that someone who returns after months has few to dismiss.
MOST_KEPT = 10
Kind = RoomNews.Kind


class Told(NamedTuple):
    news: RoomNews
    title: str
    terms: str


def listen(listeners: Listeners[None]) -> None:
    listeners.subscribe(_on_match_ended, events.MatchEnded)
    listeners.subscribe(_on_declined, events.InvitationDeclined)
    listeners.subscribe(_on_invitation_ended, events.InvitationEnded)
    listeners.subscribe(_on_seat_given_away, events.SeatGivenAway)


def _on_match_ended(room: RoomState, event: events.MatchEnded) -> None:
    for seat in _seats_to_tell(room):
        person = room.seats[seat].person
        if person is None or tables.is_looking(room, person.id):
            continue
        news = _tell(room, person.id, _ending_for(room, seat))
        if room.match.rounds and mail.may_write_to(room, seat):
            ending_email.post(delay=mail.delay_for(room, seat), news_id=news.pk)


def _seats_to_tell(room: RoomState) -> list[int]:
    """Leaves out whoever ended the match or had left it, and everyone at a closed table that the site set up."""
    closed, end = room.setup.closed, room.match.end
    if closed:
        is_news = closed["reason"] == "cancelled" and room.policy.may_arrange
        return room.people_playing(but=closed["seat"]) if is_news else []
    resigner = end.seat if end and end.reason == "resigned" else None
    return room.people_playing(but=resigner) if room.policy.keeps_results else []


def _ending_for(room: RoomState, seat: int) -> Kind:
    if not room.match.winners:
        return Kind.CALLED_OFF
    return Kind.WON if seat in room.match.winners and not room.seats[seat].was_replaced else Kind.ENDED


def _on_declined(room: RoomState, event: events.InvitationDeclined) -> None:
    """A host who is looking at a table that closes sees why. If it stays open, only this news explains it."""
    host = room.seats[room.setup.host_seat].person
    if host and not (room.setup.closed and tables.is_looking(room, host.id)):
        _tell(room, host.id, Kind.DECLINED, event.player_id)


def _on_invitation_ended(room: RoomState, event: events.InvitationEnded) -> None:
    host, closed = room.seats[room.setup.host_seat].person, room.setup.closed
    has_lapsed = closed and closed["reason"] == "expired" and room.policy.may_arrange and not room.setup.follows_id
    if host and has_lapsed and not tables.is_looking(room, host.id):
        _tell(room, host.id, Kind.UNANSWERED, event.player_id)


def _on_seat_given_away(room: RoomState, event: events.SeatGivenAway) -> None:
    _tell(room, event.player_id, Kind.SEAT_GIVEN)


def _tell(room: RoomState, player_id: int, kind: Kind, invited_id: int | None = None) -> RoomNews:
    news = RoomNews.objects.create(player_id=player_id, room_id=room.id, kind=kind, invited_id=invited_id)
    own = RoomNews.objects.filter(player=player_id)
    own.filter(pk__in=list(own.order_by("-pk").values_list("pk", flat=True)[MOST_KEPT:])).delete()
    refresh_cards(player_id)
    if not tables.is_looking(room, player_id):
        room_news.send(player_id, tables.topic_of(room), news_id=news.pk)
    return news


def put_away(player_id: int, news_id: int) -> None:
    """Dismiss the news on all the player's pages."""
    if RoomNews.objects.filter(player=player_id, pk=news_id).delete()[0]:
        refresh_cards(player_id)


def in_words(unread: Sequence[RoomNews], reader_id: int) -> list[Told]:
    names = others_in([news.room_id for news in unread], reader_id)
    return [
        Told(
            news,
            _title(news),
            tables.game_with(news.room.title, names[news.room_id]),
        )
        for news in unread
    ]


def _title(news: RoomNews) -> str:
    match news.kind:
        case Kind.WON:
            return gettext("You won your match")
        case Kind.ENDED:
            return gettext("Your match has ended")
        case Kind.CALLED_OFF:
            return gettext("Your match was called off")
        case Kind.SEAT_GIVEN:
            return gettext("The table gave your seat to someone who said they were you")
        case Kind.DECLINED:
            return gettext("%(name)s said no to your invitation") % {"name": news.invited}
    return gettext("%(name)s did not answer your invitation") % {"name": news.invited}


@notice("room news")
def room_news(player_id: int, news_id: int) -> Message | None:
    for news, title, terms in in_words(list(unread_news(player_id).filter(pk=news_id)), player_id):
        return Message(title, terms, f"/r/{news.room.code}")
    return None


@job("ending email", life=clock.DAY)
def ending_email(news_id: int) -> None:
    """Nothing is sent if they have seen the news, or opted out, meanwhile."""
    news = RoomNews.objects.filter(pk=news_id).first()
    if news and (player := mail.reader(news.room_id, news.player_id)):
        with mail.in_language_of(player):
            (told,) = in_words([news], player.pk)
            mail.send(player, f"/r/{news.room.code}", told.title, "accounts/ending_email.txt", terms=told.terms)
