"""A margin in words, and the line to share."""

from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext

from dominoes_site.daily.models import DailyDeal, Entry
from games.queries.paging import Placed
from games.words import catalog


def signed(margin: int | None) -> str:
    return f"{margin:+}".replace("-", "−") if margin else "0"


def share_line(deal: DailyDeal, row: Placed[Entry], players: int, streak: int, link: str) -> str:
    """The line for sharing a result. Like the board, it reveals no tile, no round's score and no room."""
    values = {
        "game": catalog.title_of(deal.variant),
        "date": date_format(deal.day, "j M Y"),
        "margin": signed(row.entry.margin),
        "place": row.place,
        "players": players,
    }
    parts = [gettext("Daily dominoes, %(game)s, %(date)s: margin %(margin)s against the bot.") % values]
    if players > 1 and deal.is_over:
        parts.append(gettext("No. %(place)s of %(players)s.") % values)
    elif players > 1:
        parts.append(gettext("No. %(place)s of %(players)s so far.") % values)
    if streak > 1:
        parts.append(ngettext("%(count)s day in a row.", "%(count)s days in a row.", streak) % {"count": streak})
    return " ".join([*parts, link])
