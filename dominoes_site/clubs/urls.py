from django.urls import include, path

from dominoes_site.clubs.pages import front, making, managing, people, playing, standings

_of_a_club = [
    path("", front.club_page),
    path("back", front.back_in_club, name="back-in-club"),
    path("live", front.live, name="club-live"),
    path("qr.svg", front.qr_code, name="club-qr"),
    path("notices", front.choose_notices, name="club-notices"),
    path("tables", playing.new_table, name="club-new-table"),
    path("new", playing.other_table, name="club-other-table"),
    path("rules", playing.saved_rules, name="club-rules"),
    path("standings", standings.page, name="club-standings"),
    path("standings/<slug:sheet>.csv", standings.download, name="club-csv"),
    path("members", people.page, name="club-members"),
    path("members/<slug:public_id>", people.member, name="club-member"),
    path("members/<slug:public_id>/remove", people.remove, name="club-remove"),
    path("members/<slug:public_id>/let-back", people.let_back, name="club-let-back"),
    path("members/<slug:public_id>/place", people.give_place_back, name="club-place"),
    path("leave", people.leave, name="club-leave"),
    path("settings", managing.settings, name="club-settings"),
    path("season", managing.new_season, name="club-season"),
    path("link", managing.change_link, name="club-link"),
]

urlpatterns = [
    path("clubs", making.clubs, name="clubs"),
    path("r/<str:code>/club", making.club_of_table, name="club-of-table"),
    path("c/<str:code>", front.club_page, name="club"),
    path("c/<str:code>/", include(_of_a_club)),
]
