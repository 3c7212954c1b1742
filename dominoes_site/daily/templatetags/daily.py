"""Margins and games as the daily deal's pages show them."""

from django import template

from dominoes_site.daily import words
from games.words import catalog

register = template.Library()

register.filter("signed", words.signed)
register.filter("daily_game", catalog.title_of)
