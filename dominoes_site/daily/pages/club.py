"""A club's own daily boards."""

from django.http import HttpResponse
from django.views.decorators.http import require_safe

from dominoes_site.clubs.pages.visits import Visit, for_members
from dominoes_site.daily import boards, days, deals


@require_safe
@for_members
def page(visit: Visit) -> HttpResponse:
    day, today = deals.day_named(visit.request.GET.get("date")), days.today()
    of_the_day = deals.deals_on(day)
    context = {
        "day": day,
        "today": today,
        "yesterday": today - days.ONE_DAY,
        "boards": list(zip(of_the_day, boards.club_boards(visit.club, of_the_day), strict=True)),
    }
    return visit.render("daily", context)
