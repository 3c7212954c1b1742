from django.urls import include, path

from dominoes_site.tournaments.pages import acting, setting_up, viewing

_of_a_tournament = [
    path("", viewing.overview),
    path("chart", viewing.chart, name="tournament-chart"),
    path("players", viewing.players, name="tournament-players"),
    path("screen", viewing.screen, name="tournament-screen"),
    path("seat", viewing.seat, name="tournament-seat"),
    path("qr.svg", viewing.qr_code, name="tournament-qr"),
    path("standings.csv", viewing.download, name="tournament-csv"),
    path("tables/<int:table_id>", acting.correct, name="tournament-correct"),
    path("do/<slug:action>", acting.act, name="tournament-act"),
]

urlpatterns = [
    path("tournaments", setting_up.index, name="tournaments"),
    path("tournaments/new", setting_up.new_tournament, name="new-tournament"),
    path("t/<str:code>", viewing.overview, name="tournament"),
    path("t/<str:code>/", include(_of_a_tournament)),
]
