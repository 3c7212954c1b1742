from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "dominoes_site.accounts"

    def ready(self) -> None:
        # Any process may be the one to need these, whether or not it has served a page.
        from dominoes_site.accounts import confirmation, merging, player_data, reset_email  # noqa: F401
        from dominoes_site.accounts.credentials import end_logins_from_before_a_ban
        from games.bans import ban_lifted

        ban_lifted.connect(end_logins_from_before_a_ban)
