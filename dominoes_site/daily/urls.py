from django.urls import path

from dominoes_site.daily.pages import club, day, table

urlpatterns = [
    path("daily", day.index, name="daily"),
    path("daily/<slug:variant>", day.page, name="daily-game"),
    path("daily/<slug:variant>/<slug:date>", day.page, name="daily-day"),
    path("daily/<slug:variant>/<slug:date>/levels", day.levels, name="daily-levels"),
    path("c/<str:code>/daily", club.page, name="club-daily"),
    path("r/<str:code>/daily", table.to_its_day, name="room-daily"),
    path("r/<str:code>/daily/outcome", table.outcome, name="room-daily-outcome"),
]
