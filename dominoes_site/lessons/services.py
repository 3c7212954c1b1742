"""Opening a lesson's room."""

from django.db import transaction

from dominoes_site.lessons.catalog import BOT_LEVEL, LEARNER, Lesson
from dominoes_site.lessons.kinds import LessonRoom
from games.models import Player
from games.queries.lobby import open_seats
from games.rooms.seats import Person, SeatState
from games.rooms.setup import Setup
from games.rooms.state import RoomState
from games.storage.commit import perform
from games.storage.opening import create_room


@transaction.atomic
def open_lesson(learner: Player, lesson: Lesson) -> str:
    """The code of a room in which nothing has been played. A second tap waits for the first, and gets the same."""
    Player.objects.lock([learner.pk])
    rules = lesson.rules()
    unbegun = open_seats(learner.pk).filter(room__kind=LessonRoom.name, room__variant=rules.variant, room__seq=0)
    for code, options in unbegun.values_list("room__code", "room__options"):
        if options == rules.options:
            return str(code)
    setup = Setup(chosen_options=dict(rules.options), kind=LessonRoom.name, host_seat=LEARNER)
    seats = [SeatState(person=Person.of(learner)), *[SeatState(bot=BOT_LEVEL)] * (rules.seats - 1)]
    return create_room(setup, rules, seats).code


def end_other_lessons(learner: Player, code: str) -> None:
    """No list leads back to a lesson that was left, so it would stay open for ever."""
    others = open_seats(learner.pk).filter(room__kind=LessonRoom.name).exclude(room__code=code)
    for room_id in list(others.values_list("room_id", flat=True)):
        perform(room_id, _called_off)


def _called_off(room: RoomState) -> RoomState:
    return room if room.match.phase == "finished" else room.stop("called_off")
