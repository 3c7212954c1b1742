"""Opening a table, under the club's rules or others, and saving those rules."""

from collections.abc import Callable
from functools import partial
from typing import cast

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext
from django.views.decorators.http import require_http_methods, require_POST

from dominoes_site.accounts.guests import spend_room
from dominoes_site.clubs.services import clubs, tables
from dominoes_site.clubs.views.base import Visit, for_members, for_runners
from dominoes_site.common.forms import RoomForm
from dominoes_site.lobby.saved_rules import saved_choices
from games.engine.catalog import shared_rules
from games.models import Player
from games.rooms.kinds import FRIENDLY
from games.storage import opening


@require_POST
@for_members
def new_table(visit: Visit) -> HttpResponse:
    """Open a table under the club's rules. A member who is already waiting at such a table is sent back to it."""
    form = RoomForm(visit.club.rules, existing=True, for_friends=True)
    rules = shared_rules(form.house.preset.variant, form.table_size, form.house.options)
    wanted = (rules.variant, rules.seats, rules.options, form.turn_seconds)
    for table in tables.waiting_tables_of(visit.club, _host(visit)).select_related("room"):
        room = table.room
        is_alike = room.kind == FRIENDLY and (room.rules_name or "") == form.name
        if is_alike and (room.variant, room.seat_count, room.options, room.turn_seconds) == wanted:
            return redirect("room", room.code)
    return _open(visit, form)


@require_http_methods(["GET", "HEAD", "POST"])
@for_members
def other_table(visit: Visit) -> HttpResponse:
    return _form_page(visit, partial(_open, visit), is_saving=False)


@require_http_methods(["GET", "HEAD", "POST"])
@for_runners
def saved_rules(visit: Visit) -> HttpResponse:
    def save(form: RoomForm) -> HttpResponse:
        clubs.save_rules(visit.club, visit.player_id, form.named_choices)
        messages.success(visit.request, gettext("The club’s rules are saved."))
        return visit.go_to("club")

    return _form_page(visit, save, is_saving=True)


def _form_page(visit: Visit, carry_out: Callable[[RoomForm], HttpResponse], *, is_saving: bool) -> HttpResponse:
    is_sent, saved = visit.request.method == "POST", saved_choices(_host(visit))
    form = RoomForm(visit.request.POST if is_sent else visit.club.rules, existing=True, for_friends=True, saved=saved)
    context = {"form": form, "is_saving": is_saving}
    if is_sent and form.errors:
        return visit.render("clubs/rules.html", context | {"errors": form.errors}, 400)
    return visit.form("clubs/rules.html", context, partial(carry_out, form))


def _open(visit: Visit, form: RoomForm) -> HttpResponse:
    host = _host(visit)
    spend_room(visit.request, host)
    return redirect("room", tables.open_table(visit.club, host, partial(opening.open_room, host, **form.choices)).code)


def _host(visit: Visit) -> Player:
    return cast(Player, visit.request.user)
