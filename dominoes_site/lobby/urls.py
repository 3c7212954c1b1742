from django.urls import path
from django.views.generic import TemplateView
from django.views.i18n import set_language

from dominoes_site.lobby import assets

urlpatterns = [
    path("", TemplateView.as_view(template_name="base.html"), name="home"),
    path("language", set_language, name="set_language"),
    path("catalog/<slug:version>/<slug:language>.js", assets.catalog, name="catalog"),
    path("manifest.webmanifest", assets.manifest, name="manifest"),
]
