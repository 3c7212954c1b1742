from django.apps import AppConfig


class PuzzlesConfig(AppConfig):
    name = "dominoes_site.puzzles"

    def ready(self) -> None:
        from dominoes_site.puzzles import player_data  # noqa: F401  It registers itself.
