"""The loader that draws the fixed parts of a template once."""

import pytest
from django.template import Context, Engine
from django.templatetags.i18n import TranslateNode
from django.utils import translation

SOURCE = """{% load i18n static %}<a href="{% url 'home' %}">{% translate "Join" %}</a> {% static 'icons/icon.svg' %}
{% translate word %} {% translate "Join"|add:word %} {% translate "Watch" as kept %}{{ kept }} {% url 'room' word %}
{% if word == "Rules" %}{% translate "Draw" context "take a tile" %}{% else %}{% translate "Pass" %}{% endif %}
{% for letter in word %}{% translate "Menu" %}{{ letter }}{% endfor %} {% static word %}
{% language "es" %}{% translate "Watch" %}{% endlanguage %}
{% include "part" with first="<" second=_("Menu") %} {% include "part" with first=word second="" %}
{% include "part" with second="" %} {% url 'home' as address %}{{ address }}
{% if not word %}{% include "no" %}{% endif %}"""
PART = "{{ first }} {{ second }}"


def template(loader):
    libraries = {"i18n": "django.templatetags.i18n", "static": "django.templatetags.static"}
    sources = [("django.template.loaders.locmem.Loader", {"page": SOURCE, "part": PART})]
    return Engine(loaders=[(loader, sources)], libraries=libraries).get_template("page")


@pytest.fixture
def folded():
    return template("dominoes_site.serving.templates.Loader")


def test_it_draws_what_django_draws(folded):
    plain = template("django.template.loaders.cached.Loader")
    for language, word in [("en", "Rules"), ("es", "Rules"), ("es", "Chat"), ("en", "Chat")]:
        values = {"word": word, "first": word}
        with translation.override(language):
            assert folded.render(Context(values)) == plain.render(Context(values))


def test_only_what_can_differ_is_translated_again(folded, monkeypatch):
    folded.render(Context({"word": "Rules"}))
    translated = []
    monkeypatch.setattr(TranslateNode, "render", lambda node, context: translated.append(node.token.contents) or "")
    folded.render(Context({"word": "Rules"}))
    assert translated == ["translate word", 'translate "Join"|add:word', 'translate "Watch" as kept']
