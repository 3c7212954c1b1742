from django.apps import AppConfig


class DailyConfig(AppConfig):
    name = "dominoes_site.daily"

    def ready(self) -> None:
        from dominoes_site.accounts.signals import guest_absorbed, player_deleted
        from dominoes_site.daily import errands, people, results  # noqa: F401  Errands register themselves.
        from games.bans import ban_lifted, player_banned
        from games.rooms.events import MatchEnded
        from games.storage.commit import in_transaction

        in_transaction.subscribe(results.on_match_ended, MatchEnded)
        guest_absorbed.connect(people.hand_over)
        player_banned.connect(people.take_off_boards)
        ban_lifted.connect(people.put_back_on_boards)
        player_deleted.connect(people.forget)
