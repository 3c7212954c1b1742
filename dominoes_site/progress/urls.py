from django.urls import path

from dominoes_site.progress import views

urlpatterns = [
    path("mistakes", views.next_mistake, name="next-mistake"),
    path("mistakes/<int:number>", views.page, name="mistake"),
    path("mistakes/<int:number>/verdict", views.verdict),
]
