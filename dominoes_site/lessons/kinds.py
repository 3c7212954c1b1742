"""A lesson's room: arranged deals, a coach in the state, and an end when the deals run out."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from dominoes_site.lessons import words
from dominoes_site.lessons.catalog import LEARNER, lesson_under
from dominoes_site.lessons.coach import coach_of
from dominoes_site.lessons.protocol import StateFields
from games.bots.levels import LEVELS
from games.engine.rules import Rules
from games.engine.shuffle import Deal
from games.rooms.deals import Dealer
from games.rooms.kinds import Policy, RoomKind, register
from games.rooms.state import RoomState


class LessonDealer(Dealer):
    """The tiles are arranged, so no secret is used."""

    def next_deal(self, room: RoomState) -> Deal:
        return lesson_under(room.match.rules).next_deal(room.match)


@register
class LessonRoom(RoomKind):
    name = "lesson"
    policy = Policy(
        may_arrange=False,
        may_vote=False,
        may_hint=False,
        may_watch=False,
        keeps_results=False,
        is_listed=False,
        shows_skill=False,
    )
    dealer = LessonDealer()
    template = "lessons/at_table.html"
    why_played_out = _("This is only a lesson, so you can just leave.")
    why_no_rematch = _("To play a lesson again, choose it from the list of lessons.")

    def title(self, preset: str | None, rules: Rules[Any], name: str | None) -> str:
        return gettext("Lesson: %(game)s") % {"game": words.title_of(lesson_under(rules))}

    def after_round(self, room: RoomState) -> RoomState:
        return room.stop("agreed") if lesson_under(room.match.rules).is_over(room.match) else room

    def own_state(self, room: RoomState, seat: int) -> StateFields:
        match = room.match
        coach = coach_of(lesson_under(match.rules), match)
        return {"coach": coach.cue(match) if match.turn == LEARNER else None, "remark": coach.remark}

    def page_context(self, request: HttpRequest, room: RoomState) -> Mapping[str, Any]:
        lesson = lesson_under(room.match.rules)
        script = {"steps": len(lesson.ideas), "sayings": words.sayings_of(lesson), "remarks": words.remarks_of(lesson)}
        learnt = words.ABOUT[lesson.key].learnt
        return {"lesson": {"name": lesson.name, "script": script, "learnt": learnt, "first_level": LEVELS[0]}}
