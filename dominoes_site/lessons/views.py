"""The list of lessons, and starting one."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from dominoes_site.accounts.guests import named_player, spend_room
from dominoes_site.accounts.sessions import all_or_nothing
from dominoes_site.common.public_pages import public_page
from dominoes_site.lessons import services
from dominoes_site.lessons.catalog import LESSONS, SEQUELS
from dominoes_site.lessons.words import ABOUT
from dominoes_site.lobby import game_cards


@public_page()
@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    offered = [(game_cards.card(key), ABOUT[key].promise) for key, lesson in LESSONS.items() if not lesson.name]
    return render(request, "lessons/index.html", {"lessons": offered, "sequels": list(SEQUELS)})


@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest, game: str) -> HttpResponse:
    """No name is asked for, and the home page is not told of the game."""
    if game not in LESSONS:
        raise Http404
    if request.method != "POST":
        return redirect("lessons")
    with all_or_nothing(request):
        learner = named_player(request, may_be_nameless=True)
        spend_room(request, learner)
        code = services.open_lesson(learner, LESSONS[game])
    services.end_other_lessons(learner, code)
    return redirect("room", code)
