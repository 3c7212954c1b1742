from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.notices import mail, rematch
        from games.rooms import events
        from games.storage.commit import in_transaction

        in_transaction.subscribe(mail.on_turn_began, events.TurnBegan)
        in_transaction.subscribe(rematch.on_change_of_table, *events.OF_SEATS, events.Dealt, events.MatchEnded)
