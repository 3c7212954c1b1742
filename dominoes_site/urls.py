from django.urls import include, path

urlpatterns = [
    path("", include("dominoes_site.lobby.urls")),
    path("", include("dominoes_site.accounts.urls")),
    path("", include("dominoes_site.api.urls")),
    path("", include("games.pages.room")),
    path("", include("games.pages.replay")),
]
