from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "dominoes_site.tournaments"

    def ready(self) -> None:
        from dominoes_site.accounts.signals import guest_absorbed, player_deleted
        from dominoes_site.tournaments import people, progress, results
        from games.bans import player_banned
        from games.storage.commit import in_transaction
        from games.storage.downtime import clock_set_back

        results.listen(in_transaction)
        clock_set_back.connect(progress.follow_clock_back)
        guest_absorbed.connect(people.hand_over)
        player_banned.connect(people.see_out)
        player_deleted.connect(people.see_out)
