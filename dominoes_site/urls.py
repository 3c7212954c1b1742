from django.urls import include, path, re_path

from dominoes_site import api
from dominoes_site.common.api import unknown_path
from dominoes_site.common.features import modules_named

urlpatterns = [
    *(path("", include(module)) for module in modules_named("urls")),
    path("api/v1/", unknown_path),
    path("api/v1/docs", api.docs, name="api-docs"),
    path("api/v1/", api.api.urls),
    re_path(r"^api/", unknown_path),
]
