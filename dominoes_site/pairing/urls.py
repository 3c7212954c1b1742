from django.urls import path

from dominoes_site.pairing import views

urlpatterns = [
    path("pairing/<slug:game>", views.wait_for_opponent, name="pairing"),
    path("pairing", views.queues, name="queues"),
    path("pairing/<slug:game>/meanwhile", views.play_meanwhile, name="meanwhile"),
    path("r/<str:code>/turn-down", views.turn_down),
    path("pairing/<slug:game>/how", views.alone_or_paired, name="alone-or-paired"),
    path("pairing/<slug:game>/with/<slug:token>", views.pair_page, name="pair"),
    path("pairing/<slug:game>/with/<slug:token>/cancel", views.cancel_pair, name="cancel-pair"),
]
