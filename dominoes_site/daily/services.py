"""What is played each day, its secret, and a player's one try at it."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from typing import NamedTuple

from django.db import transaction
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from dominoes_site.daily import jobs, models
from dominoes_site.daily.kinds import DailyRoom
from dominoes_site.daily.models import DailyDeal, Entry, LevelMargin
from games.base.refusals import Refusal
from games.bots.levels import LEVELS, levels_for
from games.engine.catalog import make_rules
from games.engine.options import Options
from games.engine.shuffle import Deal, chained_secret, shuffled
from games.models import Player
from games.rooms.seats import Person, SeatState
from games.rooms.setup import Setup
from games.storage.opening import create_room

BOT = "expert"
# Each game takes the player about 30 to 40 moves. A fixed number of rounds, unlike a target, gives everyone exactly the
# same tiles.
GAMES: dict[str, Options] = {"draw": {"rounds": 4}, "fives": {"rounds": 4}, "mexican_train": {"last_engine": 12}}


class OpenRound(NamedTuple):
    number: int
    deal: Deal


def game_named(typed: str) -> str:
    variant = typed.strip().lower()
    if variant not in GAMES:
        text = _("There is no daily deal in that game. Choose from: %(games)s.")
        raise Refusal("not_found", text, games=", ".join(GAMES))
    return variant


def day_named(typed: str | None) -> date:
    """The day that was typed, or today if none was."""
    if typed is None:
        return models.today()
    try:
        day = date.fromisoformat(typed)
    except ValueError:
        raise Refusal("malformed", _("A date must be written as year-month-day, such as 2026-12-31.")) from None
    if not date(2000, 1, 1) <= day <= models.today():
        raise Refusal("not_found", _("There is no daily deal for that date."))
    return day


def deal_for(variant: str, day: date) -> DailyDeal:
    """The day's deal. It is unsaved, with no `pk`, until someone plays it, so that reading it writes nothing."""
    return DailyDeal.objects.filter(variant=variant, day=day).first() or _derived(variant, day)


def deals_on(day: date) -> list[DailyDeal]:
    stored = {deal.variant: deal for deal in DailyDeal.objects.filter(variant__in=GAMES, day=day)}
    return [stored.get(variant) or _derived(variant, day) for variant in GAMES]


def open_rounds(deal: DailyDeal) -> Iterator[OpenRound]:
    """Every round's shuffle once the day is over, and nothing before then."""
    rules, secret = deal.rules, deal.secret
    for number in range(1, (rules.rounds or 0) + 1) if deal.is_over else ():
        yield OpenRound(number, shuffled(rules.tiles(number), secret, [""] * rules.seats))
        secret = chained_secret(secret)


def _derived(variant: str, day: date) -> DailyDeal:
    """Derive a deal from the site's secret key, so that all processes agree and no day's secret reveals another's."""
    secret = salted_hmac("daily deal", f"{day.isoformat()}|{variant}", algorithm="sha256").hexdigest()
    options = dict(make_rules(variant, 2, GAMES[variant]).options)
    return DailyDeal(day=day, variant=variant, options=options, bot=BOT, secret=secret)


def room_for_today(player: Player, variant: str, spend_allowance: Callable[[], None] = lambda: None) -> str:
    """The code of the player's room for today, which is opened if need be. Only opening one spends an allowance."""
    day = models.today()
    own = Entry.objects.filter(player=player, deal__variant=variant, deal__day=day).values_list("room__code", flat=True)
    if code := own.first():
        return code
    with transaction.atomic():
        # Of two requests at once, the second waits here and finds the first one's room.
        Player.objects.lock([player.pk])
        if code := own.first():
            return code
        spend_allowance()
        return _open(player, store(deal_for(variant, day)))


@transaction.atomic
def store(deal: DailyDeal, levels: Sequence[str] = LEVELS) -> DailyDeal:
    """Save the deal if it is new, and then queue a job for each bot level to play it."""
    if deal.pk:
        return deal
    terms = {"options": deal.options, "bot": deal.bot, "secret": deal.secret}
    stored, is_new = DailyDeal.objects.get_or_create(variant=deal.variant, day=deal.day, defaults=terms)
    if is_new:
        for level in filter(levels_for(deal.rules).__contains__, levels):
            jobs.play_level.post(row_id=LevelMargin.objects.create(deal=stored, level=level).pk)
        jobs.close_later(stored)
    return stored


def _open(player: Player, deal: DailyDeal) -> str:
    setup = Setup(chosen_options=deal.options, kind=DailyRoom.name, sealed_until=deal.ends_at)
    seats = [SeatState(person=Person.of(player)), SeatState(bot=deal.bot)]
    room = create_room(setup, deal.rules, seats, deal.secret)
    Entry.objects.create(deal=deal, player=player, room_id=room.id)
    return room.code
