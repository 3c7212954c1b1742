from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "dominoes_site.accounts"

    def ready(self) -> None:
        # Any process may have to run their jobs, whether or not it has served a page.
        from dominoes_site.accounts.credentials import end_logins_from_before_a_ban
        from dominoes_site.accounts.services import emails, merging  # noqa: F401
        from games.player_data.bans import ban_lifted

        ban_lifted.connect(end_logins_from_before_a_ban)
