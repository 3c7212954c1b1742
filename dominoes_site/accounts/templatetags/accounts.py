"""Accounts on the pages of other apps."""

from typing import Any

from django import template
from django.template import Context
from django.urls import reverse

from dominoes_site.accounts.guests import name_context
from dominoes_site.accounts.services import logins, owners
from dominoes_site.accounts.views.recovery import guests_known_at
from games.models import Player
from games.storage.finding import requested_room

register = template.Library()


@register.simple_tag(takes_context=True)
def guests_kept_here(context: Context) -> list[Player]:
    request = context.get("request")
    return logins.kept_guests(request) if request and logins.KEPT_GUESTS_COOKIE in request.COOKIES else []


@register.simple_tag(takes_context=True)
def names_at_invitation(context: Context) -> list[Player]:
    """The names under "Been here before?".

    The host has only just sent the link, so their own name is shown only in the full list.
    """
    request, state = context["request"], context["state"]
    if request.user.is_authenticated or not Player.objects.owners().exists():
        return []
    host_id = state["players"][state["host"]]["id"]
    return [guest for guest in guests_known_at(requested_room(request, state["code"])) if guest.public_id != host_id]


@register.inclusion_tag("accounts/device_card.html", takes_context=True)
def device_cards(context: Context) -> dict[str, Any]:
    """For an owner, the oldest request to be let in.

    Only one is shown, so that the table stays in view and a newer one never takes its place under a tap.
    """
    asked = list(owners.unanswered().order_by("pk")[:2]) if context["request"].user.is_superuser else []
    return {"asked": next(iter(asked), None), "has_more": len(asked) > 1, "csrf_token": context.get("csrf_token")}


@register.simple_tag(takes_context=True)
def entry_url(context: Context, page: str) -> str:
    """A link to log in, sign up or reset a password, and then come back."""
    request = context.get("request")
    return logins.entry_url(request, page) if request else reverse(page)


@register.inclusion_tag("accounts/name_field.html", takes_context=True)
def name_field(context: Context) -> dict[str, Any]:
    return name_context(context["request"])
