from django.urls import path

from dominoes_site.daily import views

urlpatterns = [
    path("daily", views.index, name="daily"),
    path("daily/<slug:variant>", views.day_page, name="daily-game"),
    path("daily/<slug:variant>/<slug:date>", views.day_page, name="daily-day"),
    path("daily/<slug:variant>/<slug:date>/levels", views.levels, name="daily-levels"),
    path("c/<str:code>/daily", views.club_page, name="club-daily"),
    path("r/<str:code>/daily", views.to_its_day, name="room-daily"),
    path("r/<str:code>/daily/outcome", views.outcome, name="room-daily-outcome"),
]
