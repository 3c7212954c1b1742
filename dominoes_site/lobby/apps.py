from django.apps import AppConfig


class LobbyConfig(AppConfig):
    name = "dominoes_site.lobby"

    def ready(self) -> None:
        from dominoes_site.accounts.signals import guest_absorbed, player_deleted
        from dominoes_site.lobby import belongings

        guest_absorbed.connect(belongings.hand_over)
        player_deleted.connect(belongings.forget)
