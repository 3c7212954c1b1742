from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "dominoes_site.daily"

    def ready(self) -> None:
        from dominoes_site.daily import listeners, player_data
        from games.player_data.bans import ban_lifted, player_banned
        from games.rooms.events import MatchEnded
        from games.storage.commit import in_transaction

        in_transaction.subscribe(listeners.on_match_ended, MatchEnded)
        player_banned.connect(player_data.take_off_boards)
        ban_lifted.connect(player_data.put_back_on_boards)
