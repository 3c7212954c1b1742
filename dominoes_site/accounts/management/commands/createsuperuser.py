"""Django's command, with the site's rules for an account's name."""

from typing import Any

from django.contrib.auth.management.commands import createsuperuser
from django.core.management import CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from dominoes_site.accounts.validators import account_name
from games.base.refusals import Refusal


class Command(createsuperuser.Command):
    help = "Make an operator, who logs in at /admin/."
    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            raise CommandError("The database is not ready. Serve the site once, or run the command migrate.")
        super().handle(*args, **options)

    def _validate_username(self, username: str, verbose_field_name: str, database: str) -> str | None:
        """Django's hook: it asks again after a complaint, or stops if it cannot ask."""
        try:
            account_name(username)
        except Refusal as refusal:
            return refusal.message
        return None
