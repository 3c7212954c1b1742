from django.urls import path

from dominoes_site.puzzles import views

urlpatterns = [
    path("puzzles", views.overview, name="puzzles"),
    path("puzzles/next", views.next_puzzle, name="next-puzzle"),
    path("puzzles/<slug:name>", views.page, name="puzzle"),
    path("puzzles/<slug:name>/train", views.train),
    path("puzzles/<slug:name>/answer", views.answer),
    path("puzzles/<slug:name>/solution", views.solution),
]
