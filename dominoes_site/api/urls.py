from django.urls import path, re_path

from dominoes_site.api import docs
from dominoes_site.api.errors import unknown_path
from dominoes_site.api.routes import api

urlpatterns = [
    path("api/v1/", unknown_path),
    path("api/v1/docs", docs.page, name="api-docs"),
    path("api/v1/", api.urls),
    re_path(r"^api/", unknown_path),
]
