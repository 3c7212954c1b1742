from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "dominoes_site.daily"

    def ready(self) -> None:
        from dominoes_site.daily import listeners, player_data
        from games.player_data.bans import ban_lifted, player_banned
        from games.player_data.bot_accounts import mark_changed
        from games.rooms.events import MatchEnded
        from games.storage.commit import in_transaction

        in_transaction.subscribe(listeners.on_match_ended, MatchEnded)
        for signal in (player_banned, ban_lifted, mark_changed):
            signal.connect(player_data.refile)
