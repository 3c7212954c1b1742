from django.urls import path

from tests.toy_kind import views

urlpatterns = [path("sprints", views.sprints, name="sprints")]
