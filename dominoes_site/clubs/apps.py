from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "dominoes_site.clubs"

    def ready(self) -> None:
        from dominoes_site.clubs import listeners, player_data
        from games.player_data.bans import player_banned
        from games.storage.commit import in_transaction

        listeners.listen(in_transaction)
        player_banned.connect(player_data.on_player_banned)
