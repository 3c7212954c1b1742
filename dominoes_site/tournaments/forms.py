"""The form that sets a tournament up, or edits one. What does not apply is hidden by the page, and ignored here."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import Any
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.utils.translation import gettext

from dominoes_site.clubs.models import Club
from dominoes_site.common.forms import RoomForm, SavedChoices, choices_for
from dominoes_site.common.house_rules import Setting
from dominoes_site.tournaments import limits, words
from dominoes_site.tournaments.models import NAME_LENGTH, Tournament
from dominoes_site.tournaments.services.terms import EVERYONE, USUAL_WAIT, Terms, terms_of
from games.base import clock
from games.base.names import whole_number
from games.base.refusals import Refusal
from games.engine.catalog import PRESETS

_WAITS = (60, 180, 300, 600, 3600, 86400, 3 * 86400)
_BREAKS = (0, 30, 60, 120, 300, 900, 3600, 86400, 7 * 86400)
_MINUTES = (*range(5, 61, 5), 75, 90, 120)
_AT_FIRST = {"format": "swiss", "wait": str(USUAL_WAIT), "break": "60", "clock": "60", "plays": "on"}


class TournamentForm:
    def __init__(self, sent: Mapping[str, str], saved: SavedChoices) -> None:
        self.sent, self.room = sent, RoomForm(sent, existing=True, saved=saved)

    @classmethod
    def blank(cls, club: Club | None, saved: SavedChoices) -> "TournamentForm":
        return cls(_AT_FIRST | {name: value for name, value in (club.rules if club else {}).items() if value}, saved)

    @classmethod
    def of(cls, tournament: Tournament, saved: SavedChoices) -> "TournamentForm":
        terms, prefix = terms_of(tournament), "mixer" if tournament.format == "mixer" else "swiss"
        start = terms.starts_at and clock.as_datetime(terms.starts_at)
        fields = {
            "title": terms.name,
            "where": terms.in_person and "person",
            "format": terms.format,
            f"{prefix}_rounds": terms.rounds,
            f"{prefix}_ranking": terms.ranking,
            "minutes": terms.minutes,
            "third_place": terms.third_place and "on",
            "starts": start and f"{start:%Y-%m-%dT%H:%M}",
            "starts_utc": start and start.isoformat(),
            "wait": terms.wait_seconds,
            "break": str(terms.break_seconds),
            "listed": terms.public and "on",
        }
        sent = {name: str(value) for name, value in fields.items() if value}
        return cls(sent | choices_for(tournament.rules, terms.turn_seconds, terms.rules_name), saved)

    def terms(self, club: Club | None) -> Terms:
        """May raise Refusal."""
        sent, house = self.sent, self.room.house
        format, in_person, rules = sent.get("format", ""), sent.get("where") == "person", house.rules()
        rounds = sent.get(f"{format}_rounds")
        ranking = sent.get("mixer_ranking" if format == "mixer" else "swiss_ranking")
        return Terms(
            name=sent.get("title", ""),
            format=format,
            variant=house.preset.variant,
            options=house.options,
            seats=house.seats,
            turn_seconds=None if in_person else self.room.turn_seconds,
            rounds=EVERYONE if rounds == EVERYONE else _number(rounds) if rounds else None,
            wait_seconds=_number(sent.get("wait", "")),
            break_seconds=_number(sent.get("break", "")),
            starts_at=self._start(),
            public="listed" in sent,
            club=club,
            in_person=in_person,
            minutes=_number(sent["minutes"]) if sent.get("minutes") else None,
            ranking=ranking if ranking and rules.target and format != "knockout" else "usual",
            third_place="third_place" in sent and format == "knockout" and len(rules.sides) == 2,
            time_zone=self._zone(),
            rules_name=self.room.name,
        )

    def context(self) -> dict[str, Any]:
        counts = {n: str(n) for n in range(1, limits.SWISS_ROUNDS + 1)}
        rounds, ranking, usual = gettext("Rounds"), gettext("Ranking"), {"": gettext("Automatic")}
        everyone = {EVERYONE: gettext("Everyone partners everyone")}
        capped, uncapped = gettext("Wins, then difference"), gettext("Wins, then difference with no cap")
        rankings = {"usual": gettext("Wins, then the usual tie-breaks"), "difference": capped, "uncapped": uncapped}
        minutes = {n: words.duration(60 * n) for n in self._with_sent("minutes", _MINUTES)}
        waits = {n: words.duration(n) for n in self._with_sent("wait", _WAITS)}
        breaks = {n: words.duration(n) if n else gettext("No break") for n in self._with_sent("break", _BREAKS)}
        mixers = {n: str(n) for n in self._with_sent("mixer_rounds", counts)}
        selects = (
            ("where", gettext("Where"), {"": gettext("Online"), "person": gettext("At real tables")}),
            ("swiss_rounds", rounds, usual | counts),
            ("mixer_rounds", rounds, usual | everyone | mixers),
            ("minutes", gettext("Time limit for a match"), {"": gettext("No time limit")} | minutes),
            ("swiss_ranking", ranking, rankings),
            ("mixer_ranking", ranking, {"usual": capped, "uncapped": uncapped}),
            ("wait", gettext("Time to come to a table"), waits),
            ("break", gettext("Break between rounds"), breaks),
        )
        fields = {name: self._select(name, label, choices) for name, label, choices in selects}
        pairs_game = next(key for key, preset in PRESETS.items() if preset.rules.has_teams)
        facts = {"formats": words.FORMATS, "title_length": NAME_LENGTH, "pairs_game": pairs_game}
        return {"form": self.room, "sent": self.sent, "fields": fields, **facts}

    def _select(self, name: str, label: str, choices: Mapping[Any, str]) -> Setting:
        return Setting(name, label, [(str(value), text) for value, text in choices.items()], self.sent.get(name, ""))

    def _with_sent(self, name: str, offered: Iterable[int]) -> list[int]:
        """A tournament that a program set up may have a number that the form does not offer."""
        own = _number(self.sent.get(name, ""))
        return sorted({*offered, own} if own > 0 else offered)

    def _start(self) -> int | None:
        """The page's script gives the moment with its zone. Without the script, the field says that it is in UTC."""
        if not self.sent.get("starts"):
            return None
        try:
            when = datetime.fromisoformat(self.sent.get("starts_utc") or self.sent["starts"])
            return round(when.replace(tzinfo=when.tzinfo or UTC).timestamp() * clock.SECOND)
        except (ValueError, OverflowError):
            raise Refusal("malformed", gettext("The start is not a date and time.")) from None

    def _zone(self) -> str:
        """The browser names it. If this server does not know that name, next week's start goes by UTC."""
        try:
            return ZoneInfo(self.sent.get("zone", "")).key
        except (ZoneInfoNotFoundError, ValueError, OSError):
            return ""


def _number(text: str) -> int:
    """Text that is not a number becomes -1, which the range check then refuses."""
    return -1 if (number := whole_number(text)) is None else number
