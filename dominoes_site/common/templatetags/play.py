"""Tiles for illustrations, and the words for rooms and results."""

from django import template
from django.contrib.auth.models import AnonymousUser
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext, ngettext

from dominoes_site.common.forms import RoomForm
from games.bots.levels import Level
from games.models import Player, Room, Seat
from games.rooms.kinds import KINDS
from games.words import catalog, labels
from games.words.stakes import Stakes, stakes_of

register = template.Library()
register.filter("clock", labels.clock_label)


@register.simple_tag
def tiles(line: str, upright: bool = False) -> SafeString:
    """Tiles as they lie in a line, such as "2-6 6-6": doubles crosswise, and the halves in the order given."""
    halves = (tile.split("-") for tile in line.split())
    return format_html_join(
        "",
        '<span class="tile{}"><span class="half" data-n="{}"></span><span class="half" data-n="{}"></span></span>',
        ((" vertical" if (first == second) != upright else "", first, second) for first, second in halves),
    )


@register.filter
def game_title(room: Room) -> str:
    return room.title


@register.filter
def listed_title(room: Room) -> str:
    """For a page that anyone may find, which leaves out the name that a player gave the rules."""
    return KINDS[room.kind].title(room.preset, room.rules, None)


@register.filter
def board_title(board: str) -> catalog.Text:
    return catalog.title_of(board)


@register.filter
def bot_name(level: Level) -> catalog.Text:
    return catalog.BOTS[level].name


@register.filter
def level_name(level: Level) -> catalog.Text:
    return catalog.BOTS[level].level


@register.filter
def ago(seconds: int) -> str:
    """How long ago, in words. A script keeps it up to date on an open page."""
    minutes, hours, days = seconds // 60, seconds // 3600, seconds // labels.DAY_SECONDS
    if days:
        return ngettext("%(count)s day ago", "%(count)s days ago", days) % {"count": days}
    if hours:
        return ngettext("%(count)s hour ago", "%(count)s hours ago", hours) % {"count": hours}
    if minutes:
        return ngettext("%(count)s minute ago", "%(count)s minutes ago", minutes) % {"count": minutes}
    return gettext("just now")


@register.filter
def bdi(name: object) -> SafeString:
    """A name for use inside a translated sentence or a list. A player's comes with their `bot_mark`."""
    return format_html("<bdi>{}</bdi>{}", name, bot_mark(name))


@register.filter
def bot_mark(player: object) -> str:
    is_bot = getattr(player, "is_bot", False)
    return format_html(' <span class="badge">{}</span>', gettext("bot account")) if is_bot else ""


@register.filter
def taken(seats: list[Seat]) -> list[Seat]:
    return [seat for seat in seats if seat.player_id or seat.bot]


@register.filter
def host(room: Room) -> Seat | None:
    return next((seat for seat in room.seats.all() if seat.number == room.host_seat), None)


@register.filter
def others(seats: list[Seat], player: Player) -> list[Seat]:
    return [seat for seat in seats if seat.player_id != player.pk]


@register.filter
def stakes(room: Room) -> Stakes | None:
    """What a finished match counted for."""
    return stakes_of(room.uncounted, room.unrated, has_own=KINDS[room.kind].policy.has_own_stakes)


@register.simple_tag
def stakes_for(form: RoomForm, host: Player | AnonymousUser, is_rival_a_bot: object) -> Stakes | None:
    has_account, is_bot = (not host.is_guest, host.is_bot) if isinstance(host, Player) else (False, False)
    return form.stakes(has_account=has_account, bot_accounts=is_bot + bool(is_rival_a_bot))
