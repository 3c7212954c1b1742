from django.urls import path
from django.views.i18n import set_language

from dominoes_site.common import assets, views

urlpatterns = [
    path("language", set_language, name="set_language"),
    path("catalog/<slug:version>/<slug:language>.js", assets.catalog, name="catalog"),
    path("manifest.webmanifest", assets.manifest, name="manifest"),
    path("service-worker.js", assets.service_worker),
    path("too-large", views.too_large),
]
