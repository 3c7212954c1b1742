from django.urls import include, path
from django.views.i18n import set_language

from dominoes_site.lobby import assets
from dominoes_site.lobby.pages import again, changing, home, invitations, new_room, next_match

urlpatterns = [
    path("", home.home, name="home"),
    path("lobby", home.lobby, name="lobby"),
    path("join", home.find_room, name="find-room"),
    path("pairing/<slug:game>", home.wait_for_opponent, name="pairing"),
    path("new", new_room.new_room, name="new-room"),
    path("new/fields", new_room.room_fields, name="room-fields"),
    path("players/<slug:public_id>/challenge", new_room.challenge, name="challenge"),
    path("players/<slug:public_id>/again", again.play_again, name="play-again"),
    path("next", next_match.go, name="next-match"),
    path("next/count", next_match.count),
    path("invitations", invitations.invitations, name="invitations"),
    path("r/<str:code>/decline", invitations.decline, name="decline"),
    path("r/<str:code>/cancel", invitations.cancel, name="cancel-room"),
    path("r/<str:code>/setup", changing.change_rules, name="change-rules"),
    path("r/<str:code>/rematch", changing.rematch_with_changes, name="rematch-with-changes"),
    path("language", set_language, name="set_language"),
    path("catalog/<slug:version>/<slug:language>.js", assets.catalog, name="catalog"),
    path("manifest.webmanifest", assets.manifest, name="manifest"),
    path("service-worker.js", assets.service_worker),
    path("", include("games.pages.boards")),
    path("", include("games.pages.profiles")),
    path("", include("games.pages.rules")),
]
