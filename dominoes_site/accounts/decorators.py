"""Decorators for the views of those who run the site."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache

from games.base.refusals import Refusal
from games.words.catalog import Text

View = Callable[..., HttpResponseBase]


def owner_required(view: View) -> View:
    return _only_if(view, lambda user: user.is_superuser, _("Only the site’s owner can do that."))


def staff_required(view: View) -> View:
    return _only_if(view, lambda user: user.is_staff or user.is_superuser, _("Only a moderator can do that."))


def _only_if(view: View, is_allowed: Callable[[Any], bool], refusal: Text) -> View:
    @never_cache
    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, **path: Any) -> HttpResponseBase:
        if not is_allowed(request.user):
            raise Refusal("forbidden", refusal)
        return view(request, **path)

    return guarded
