from django.apps import AppConfig


class PuzzlesConfig(AppConfig):
    name = "dominoes_site.puzzles"

    def ready(self) -> None:
        from dominoes_site.accounts.signals import guest_absorbed, player_deleted
        from dominoes_site.puzzles import belongings
        from games.pages import archive

        guest_absorbed.connect(belongings.hand_over)
        player_deleted.connect(belongings.forget)
        archive.OTHER_FILES["puzzles.csv"] = belongings.as_csv
