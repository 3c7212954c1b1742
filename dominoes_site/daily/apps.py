from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "dominoes_site.daily"

    def ready(self) -> None:
        from dominoes_site.daily import errands, player_data, results  # noqa: F401  Errands register themselves.
        from games.bans import ban_lifted, player_banned
        from games.rooms.events import MatchEnded
        from games.storage.commit import in_transaction

        in_transaction.subscribe(results.on_match_ended, MatchEnded)
        player_banned.connect(player_data.take_off_boards)
        ban_lifted.connect(player_data.put_back_on_boards)
