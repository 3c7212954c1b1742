"""Django's command, forgiving the name's case and ending the player's other ways in."""

from typing import Any

from django.contrib.auth.management.commands import changepassword
from django.core.management import CommandError

from dominoes_site.accounts.credentials import finish_reset
from games.base.names import name_key
from games.models import Player


class Command(changepassword.Command):
    help = "Set a player's password. Logs them out everywhere, revokes their tokens and unlocks their name."

    def handle(self, *args: Any, **options: Any) -> str:
        if not options["username"]:
            raise CommandError("Name the player: dominoes changepassword NAME")
        player = Player.objects.filter(username=name_key(options["username"])).first()
        if player is None:
            raise CommandError(f"No account is named {options['username']!r}.")
        report = super().handle(*args, **{**options, "username": player.username})
        finish_reset(player)
        return str(report)
