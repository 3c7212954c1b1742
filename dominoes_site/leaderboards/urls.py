from django.urls import path

from dominoes_site.leaderboards import views

urlpatterns = [
    path("leaderboards", views.leaderboards, name="leaderboards"),
    path("leaderboards/<slug:board>", views.leaderboard, name="leaderboard"),
    path("players/<slug:public_id>", views.profile, name="profile"),
    path("history", views.history, name="history"),
    path("history/records.zip", views.download, name="download-records"),
]
