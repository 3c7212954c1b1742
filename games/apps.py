from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.notices import mail
        from games.rooms.events import TurnBegan
        from games.storage.commit import in_transaction

        in_transaction.subscribe(mail.on_turn_began, TurnBegan)
