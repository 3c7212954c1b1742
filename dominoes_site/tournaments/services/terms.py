"""What a tournament is set up with, and whether that goes together. Every function may raise Refusal."""

from typing import Any, Final, Literal, NamedTuple, get_args

from django.utils.translation import gettext_lazy as _

from dominoes_site.clubs.models import Club
from dominoes_site.tournaments import limits
from dominoes_site.tournaments.models import NAME_LENGTH, Tournament
from dominoes_site.tournaments.pure.history import Format, Ranking
from games.base import clock
from games.base.names import clean_text
from games.base.refusals import Refusal
from games.engine.catalog import VARIANTS
from games.engine.rules import Rules
from games.rooms.choices import check_clock, preset_key, settle_rules

USUAL_WAIT = 180
USUAL_BREAK = 10
SHORTEST_WAIT = 5
LONGEST_WAIT = 365 * 24 * 60 * 60
# As a mixer's `rounds`: as many as it takes for everyone to partner everyone.
EVERYONE: Final = "everyone"

_MOST_ROUNDS = {"swiss": limits.SWISS_ROUNDS, "mixer": limits.MIXER_ROUNDS}


class Terms(NamedTuple):
    """`seats` is the size of a full table, or None for the smallest allowed. `starts_at` is in ms since 1970."""

    name: str
    format: str
    variant: object
    options: Any = None
    seats: object = None
    turn_seconds: int | None = None
    rounds: int | Literal["everyone"] | None = None
    wait_seconds: int = USUAL_WAIT
    break_seconds: int = USUAL_BREAK
    starts_at: int | None = None
    public: bool = False
    club: Club | None = None
    in_person: bool = False
    minutes: int | None = None
    ranking: str = "usual"
    third_place: bool = False
    time_zone: str = ""
    rules_name: str = ""


def tournament_name(typed: str) -> str:
    too_long = _("A name may have at most %(most)s characters.")
    return clean_text(typed, NAME_LENGTH, _("Please give the tournament a name."), too_long)


def checked_columns(terms: Terms) -> dict[str, Any]:
    """The tournament's columns that follow from these terms, but for its start."""
    name, rules = tournament_name(terms.name), _rules(terms)
    _check_format(terms, rules)
    _check_numbers(terms)
    if terms.in_person and terms.turn_seconds is not None:
        raise Refusal("malformed", _("At real tables there is no clock for each turn. Set a time limit instead."))
    if terms.club and terms.public:
        raise Refusal("malformed", _("A club’s tournament cannot be listed on the home page."))
    is_counted = isinstance(terms.rounds, int)
    return {
        "name": name,
        "club": terms.club,
        "format": terms.format,
        "variant": rules.variant,
        "options": dict(terms.options or {}),
        "preset": preset_key(rules),
        "rules_name": terms.rules_name,
        "seat_count": rules.seats,
        "turn_seconds": terms.turn_seconds,
        "rounds": terms.rounds if is_counted else 0,
        "length": "" if is_counted else terms.rounds or "usual",
        "ranking": terms.ranking,
        "has_third_place": terms.third_place,
        "in_person": terms.in_person,
        "minutes": terms.minutes,
        "wait_seconds": terms.wait_seconds,
        "break_seconds": terms.break_seconds,
        "is_public": terms.public,
        "time_zone": terms.time_zone,
    }


def terms_of(tournament: Tournament) -> Terms:
    """The terms as they were asked for, before the start settled the number of rounds."""
    lengths: dict[str, Literal["everyone"] | None] = {"usual": None, EVERYONE: EVERYONE}
    return Terms(
        name=tournament.name,
        format=tournament.format,
        variant=tournament.variant,
        options=tournament.options,
        seats=tournament.seat_count,
        turn_seconds=tournament.turn_seconds,
        rounds=lengths.get(tournament.length, tournament.rounds or None),
        wait_seconds=tournament.wait_seconds,
        break_seconds=tournament.break_seconds,
        starts_at=tournament.next_at,
        public=tournament.is_public,
        club=tournament.club,
        in_person=tournament.in_person,
        minutes=tournament.minutes,
        ranking=tournament.ranking,
        third_place=tournament.has_third_place,
        time_zone=tournament.time_zone,
        rules_name=tournament.rules_name,
    )


def check_start(starts_at: int | None) -> None:
    if starts_at is not None and not 0 < starts_at - clock.now() <= LONGEST_WAIT * clock.SECOND:
        raise Refusal("malformed", _("The start must be in the future, and within a year."))


def suits_a_mixer(rules: Rules[Any]) -> bool:
    return bool(rules.target) and [len(side) for side in rules.sides] == [2, 2]


def _rules(terms: Terms) -> Rules[Any]:
    if terms.seats is not None:
        return settle_rules(terms.variant, terms.seats, terms.options)
    variant = VARIANTS.get(str(terms.variant).strip().lower())
    refusals = []
    for seats in variant.seat_counts if variant else (2,):
        try:
            return settle_rules(terms.variant, seats, terms.options)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0]


def _check_format(terms: Terms, rules: Rules[Any]) -> None:
    if terms.format not in get_args(Format):
        raise Refusal("malformed", _("format must be one of: %(formats)s."), formats=", ".join(get_args(Format)))
    if terms.ranking not in get_args(Ranking):
        raise Refusal("malformed", _("ranking must be one of: %(rankings)s."), rankings=", ".join(get_args(Ranking)))
    if terms.format == "mixer" and not suits_a_mixer(rules):
        raise Refusal("malformed", _("A mixer needs a game for two pairs that ends at a score, such as Partners."))
    if terms.ranking != "usual" and not rules.target:
        raise Refusal("malformed", _("Ranking by difference needs a game that ends at a score."))
    if terms.ranking != "usual" and terms.format == "knockout":
        raise Refusal("malformed", _("A knockout is ranked by how far each side got, so it takes no other ranking."))
    if terms.third_place and terms.format != "knockout":
        raise Refusal("malformed", _("Only a knockout has a match for third place."))
    if terms.third_place and len(rules.sides) > 2:
        raise Refusal("malformed", _("A match for third place needs tables of two players or two pairs."))
    if terms.rounds is not None and terms.format not in _MOST_ROUNDS:
        raise Refusal("malformed", _("Only a Swiss or a mixer takes a number of rounds."))
    if terms.rounds == EVERYONE and terms.format != "mixer":
        raise Refusal("malformed", _("Only in a mixer can everyone partner everyone."))


def _check_numbers(terms: Terms) -> None:
    check_clock(terms.turn_seconds)
    for label, value, least, most in (
        ("rounds", None if terms.rounds == EVERYONE else terms.rounds, 1, _MOST_ROUNDS.get(terms.format, 0)),
        ("minutes", terms.minutes, 1, limits.MINUTES),
        ("wait_seconds", terms.wait_seconds, SHORTEST_WAIT, LONGEST_WAIT),
        ("break_seconds", terms.break_seconds, 0, LONGEST_WAIT),
    ):
        if value is not None and not least <= value <= most:
            text = _("“%(label)s” must be a whole number from %(least)s to %(most)s.")
            raise Refusal("malformed", text, label=label, least=least, most=most)
