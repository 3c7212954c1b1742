from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "dominoes_site.clubs"

    def ready(self) -> None:
        from dominoes_site.accounts.signals import guest_absorbed, player_deleted
        from dominoes_site.clubs import following, tables
        from games.bans import player_banned
        from games.storage.commit import in_transaction

        tables.listen(in_transaction)
        guest_absorbed.connect(following.on_guest_absorbed)
        player_banned.connect(following.on_player_banned)
        player_deleted.connect(following.on_player_deleted)
