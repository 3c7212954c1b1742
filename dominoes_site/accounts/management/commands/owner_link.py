from typing import Any

from django.core.management.base import BaseCommand

from dominoes_site.accounts.services import owners


class Command(BaseCommand):
    help = "Print a link that works once, and makes whoever confirms it an owner of the site."

    def handle(self, *arguments: Any, **options: Any) -> None:
        self.stdout.write(owners.further_link())
