from django.urls import include, path

from dominoes_site.lobby.pages.too_large import too_large

urlpatterns = [
    path("too-large", too_large),
    path("", include("dominoes_site.lobby.urls")),
    path("", include("dominoes_site.accounts.urls")),
    path("", include("dominoes_site.clubs.urls")),
    path("", include("dominoes_site.tournaments.urls")),
    path("", include("dominoes_site.daily.urls")),
    path("", include("dominoes_site.puzzles.urls")),
    path("", include("dominoes_site.api.urls")),
    path("", include("dominoes_site.tunnel.pages")),
    path("", include("games.pages.room")),
    path("", include("games.pages.replay")),
    path("", include("games.pages.retry")),
]
