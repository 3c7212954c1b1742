"""A pad as its page and the API show it. It is read once, and only `you` and `again_url` differ between viewers."""

from collections.abc import Iterable
from typing import cast

from django.db.models import Q
from django.utils.translation import gettext

from dominoes_site.scorepads.models import Change, Pad, StoredRound
from dominoes_site.scorepads.protocol import (
    PadChange,
    PadChangeKind,
    PadNext,
    PadPlayer,
    PadRound,
    PadState,
    PadViewer,
    PadWritten,
)
from dominoes_site.scorepads.services import access, pens
from games.base.faces import animals_at_table
from games.engine.pad.guide import guide_to
from games.engine.pad.sheet import Line
from games.engine.totals import places_for

# The state has this many of the latest changes, and as many of the latest that did more than add to the pad.
CHANGES_SHOWN = 20


class Reading:
    """Makes all the queries, for all these viewers at once. Raises Refusal if the pad is gone."""

    def __init__(self, pad_id: int, viewers: Iterable[int | None]) -> None:
        pad = Pad.objects.existing().select_related("club", "again").with_names().filter(pk=pad_id).first()
        if pad is None:
            raise access.no_such_pad()
        self.pad, self.sheet, self.roles = pad, pad.sheet(), access.roles_of(pad, viewers)
        # A write may have been committed since the pad was read, and must not be listed before its round shows.
        made = pad.changes.order_by("pk").values("pk")[: pad.change_count]
        latest = Change.objects.filter(pk__in=made).order_by("-pk").values("pk")
        amended = latest.exclude(kind__in=("written", "agreed"))
        shown = Change.objects.filter(Q(pk__in=latest[:CHANGES_SHOWN]) | Q(pk__in=amended[:CHANGES_SHOWN]))
        self._changes = list(shown.select_related("player").order_by("pk"))

    def state_for(self, role: access.Role) -> PadState:
        """In the present language. It makes no query."""
        pad, sheet, rules = self.pad, self.sheet, self.sheet.rules
        # One old link must not lead an outsider through all of a club's later matches.
        may_go_on = role.has_pen or role.is_member or not pad.club_id
        return {
            "code": pad.code,
            "rev": pad.rev,
            "game": pad.game,
            "title": pad.title,
            "back_url": pad.back_url,
            "again_url": pad.again.get_absolute_url() if pad.again and may_go_on else None,
            "bell_at": pad.bell_at,
            "is_locked": pad.is_locked,
            "is_for_table": pad.is_for_table,
            "players": self._players(),
            "sides": [list(side) for side in rules.sides],
            "rounds": [list(line.points) for line in sheet.lines],
            "totals": list(sheet.totals),
            "winners": list(sheet.winners) if sheet.winners else None,
            "places": places_for(rules, sheet.totals),
            "ended_after": sheet.ended_after,
            "is_finished_early": sheet.finished_after is not None,
            "may_finish": sheet.may_finish,
            "ahead": list(sheet.ahead),
            "needs": list(sheet.needs) if sheet.needs else None,
            "next": self._next(),
            "sheet": [_round(line, stored) for line, stored in zip(sheet.lines, pad.rounds, strict=True)],
            "changes": [_change(change) for change in self._changes],
            "traits": rules.traits(0),
            "guide": guide_to(rules),
            "you": self._you(role),
        }

    def _players(self) -> list[PadPlayer]:
        seats = self.pad.seats.all()
        # A typed name's stand-in id sorts last, so that players keep their own animals.
        ids = [seat.player.public_id if seat.player else f"fff{seat.number}" for seat in seats]
        faces = animals_at_table(
            {each: seat.player.face if seat.player else None for seat, each in zip(seats, ids, strict=True)}
        )
        return [
            {"name": str(seat), "id": each if seat.player else None, "face": faces[each]}
            for seat, each in zip(seats, ids, strict=True)
        ]

    def _next(self) -> PadNext | None:
        if self.sheet.next is None:
            return None
        number, lead, stake = self.sheet.next
        engine = self.sheet.rules.engine_tile(number)
        return {
            "round": number,
            "engine": engine,
            "lead": {"rule": lead.rule, "seats": list(lead.seats)},
            "stake": stake,
        }

    def _you(self, role: access.Role) -> PadViewer:
        """A club's link admits anyone who has it, so only members are told of the club."""
        pad, club = self.pad, self.pad.club
        return {
            "has_pen": role.has_pen,
            "may_write": role.has_pen and not pad.is_locked,
            "may_play_again": role.has_pen and (role.is_member or not club),
            "keeps": role.keeps,
            "side": role.side,
            "pen_path": pens.pen_path(pad) if role.keeps else None,
            "club": {"name": club.name, "url": club.get_absolute_url()} if club and role.is_member else None,
        }


def state_for(pad: Pad, player_id: int | None) -> PadState:
    """The pad is read afresh, so this shows a change that was just made."""
    reading = Reading(pad.pk, [player_id])
    return reading.state_for(reading.roles[player_id])


def _round(line: Line, stored: StoredRound) -> PadRound:
    return {
        "version": stored["versions"][0],
        "written": cast(PadWritten, stored["written"]),
        "points": list(line.points),
        "worths": list(line.worths),
        "totals": list(line.totals),
        "winner": line.winner,
        "is_open": line.is_open,
        "is_wipe": line.is_wipe,
        "is_refused": line.is_refused,
        "is_late": line.is_late,
        "is_counted": line.is_counted,
        "was": stored.get("was"),
    }


def _change(change: Change) -> PadChange:
    return {
        "key": change.key,
        "kind": cast(PadChangeKind, change.kind),
        "round": change.round,
        "before": change.before,
        "after": change.after,
        "by": str(change.player or gettext("Deleted player")),
        "side": change.side,
        "at": change.at,
    }
