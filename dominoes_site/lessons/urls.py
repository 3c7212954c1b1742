from django.urls import path

from dominoes_site.lessons import views

urlpatterns = [
    path("learn", views.index, name="lessons"),
    path("learn/<slug:game>", views.start, name="lesson"),
]
