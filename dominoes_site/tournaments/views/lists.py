"""The list of tournaments."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from dominoes_site.tournaments import queries, words


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    me = request.user.pk
    mine = queries.my_tournaments(me).listed if me else []
    listed = {each.tournament.pk for each in mine}
    context = {
        "mine": mine,
        "past": me and queries.past_tournaments(me),
        "public": [each for each in queries.public_tournaments(me) if each.tournament.pk not in listed],
    }
    return render(request, "tournaments/index.html", {**context, "formats": words.FORMATS})
