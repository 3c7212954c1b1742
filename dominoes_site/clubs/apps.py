from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "dominoes_site.clubs"
