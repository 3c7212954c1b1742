from django.urls import path

from dominoes_site.server.tunnel.views import public_address

urlpatterns = [path("tunnel", public_address, name="tunnel")]
