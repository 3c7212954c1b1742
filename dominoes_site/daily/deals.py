"""What is played each day, and its secret."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from dominoes_site.daily import days
from dominoes_site.daily.models import DailyDeal
from games.engine.catalog import make_rules
from games.engine.options import Options
from games.engine.set_deals import chained_secret
from games.engine.shuffle import Deal, shuffled
from games.refusals import Refusal

BOT = "expert"
# Some 30 to 40 moves of the player's. A set number of rounds, unlike a target, gives everyone all the same tiles.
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
    """Today, if none is named."""
    if typed is None:
        return days.today()
    try:
        day = date.fromisoformat(typed)
    except ValueError:
        raise Refusal("malformed", _("A date must be written as year-month-day, such as 2026-12-31.")) from None
    if not date(2000, 1, 1) <= day <= days.today():
        raise Refusal("not_found", _("There is no daily deal for that date."))
    return day


def deal_for(variant: str, day: date) -> DailyDeal:
    """It has no `pk` until someone plays it, so reading writes nothing."""
    return DailyDeal.objects.filter(variant=variant, day=day).first() or _derived(variant, day)


def deals_on(day: date) -> list[DailyDeal]:
    stored = {deal.variant: deal for deal in DailyDeal.objects.filter(variant__in=GAMES, day=day)}
    return [stored.get(variant) or _derived(variant, day) for variant in GAMES]


def open_rounds(deal: DailyDeal) -> Iterator[OpenRound]:
    """Every round's shuffle, once the day is over. Before that, none."""
    rules, secret = deal.rules, deal.secret
    for number in range(1, (rules.rounds or 0) + 1) if deal.is_over else ():
        yield OpenRound(number, shuffled(rules.tiles(number), secret, [""] * rules.seats))
        secret = chained_secret(secret)


def _derived(variant: str, day: date) -> DailyDeal:
    """From the site's key, so every process agrees, and one day's secret tells nothing of another's."""
    secret = salted_hmac("daily deal", f"{day.isoformat()}|{variant}", algorithm="sha256").hexdigest()
    options = dict(make_rules(variant, 2, GAMES[variant]).options)
    return DailyDeal(day=day, variant=variant, options=options, bot=BOT, secret=secret)
