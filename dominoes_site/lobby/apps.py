from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "dominoes_site.lobby"

    def ready(self) -> None:
        from dominoes_site.lobby import player_data  # noqa: F401  It registers itself.
