from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "dominoes_site.tournaments"

    def ready(self) -> None:
        from dominoes_site.accounts.signals import guest_absorbed, player_deleted
        from dominoes_site.tournaments import people, results
        from games.bans import player_banned
        from games.storage.commit import in_transaction

        results.listen(in_transaction)
        guest_absorbed.connect(people.hand_over)
        player_banned.connect(people.see_out)
        player_deleted.connect(people.see_out)
