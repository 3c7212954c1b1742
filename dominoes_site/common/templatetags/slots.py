"""Slots let a feature add to another app's page without being named there."""

from functools import cache

from django import template
from django.apps import apps
from django.template import Context, Engine, TemplateDoesNotExist
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag(takes_context=True)
def slot(context: Context, name: str) -> SafeString:
    """Renders each app's `LABEL/slots/NAME.html`, if it has one, in the order of INSTALLED_APPS."""
    engine = Engine.get_default()
    with context.push():
        return SafeString("".join(engine.get_template(path).render(context) for path in _templates_for(name)).strip())


@cache
def _templates_for(name: str) -> list[str]:
    return list(filter(_exists, (f"{app.label}/slots/{name}.html" for app in apps.get_app_configs())))


def _exists(path: str) -> bool:
    try:
        Engine.get_default().get_template(path)
    except TemplateDoesNotExist:
        return False
    return True
