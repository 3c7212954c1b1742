from django.urls import path

from dominoes_site.puzzles import pages

urlpatterns = [
    path("puzzles", pages.overview, name="puzzles"),
    path("puzzles/next", pages.next_puzzle, name="next-puzzle"),
    path("puzzles/<slug:name>", pages.page, name="puzzle"),
    path("puzzles/<slug:name>/train", pages.train),
    path("puzzles/<slug:name>/answer", pages.answer),
    path("puzzles/<slug:name>/solution", pages.solution),
]
