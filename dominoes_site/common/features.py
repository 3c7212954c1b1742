"""How the site finds what its apps offer, so that no shared code has to name a feature."""

from importlib import import_module
from types import ModuleType

from django.apps import apps
from django.utils.module_loading import module_has_submodule


def modules_named(name: str) -> list[ModuleType]:
    """That module of each app that has one, in the order of INSTALLED_APPS. Django's own apps are left out."""
    return [
        import_module(f"{app.name}.{name}")
        for app in apps.get_app_configs()
        if not app.name.startswith("django.") and module_has_submodule(app.module, name)
    ]
