from typing import Any

from django.core.management.base import BaseCommand

from games.results.ratings import rebuild


class Command(BaseCommand):
    help = "Work out every rating again from the rated matches."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(f"Rebuilt the ratings from {rebuild()} matches.")
