from django.urls import path

from dominoes_site.lobby.views import games, home, house_rules, invitations, rooms

urlpatterns = [
    path("", home.home, name="home"),
    path("lobby", home.my_matches, name="lobby"),
    path("matches", home.all_matches, name="my-matches"),
    path("join", home.find_room, name="find-room"),
    path("games", games.all_games, name="games"),
    path("games/ours", games.find_game, name="game-quiz"),
    path("games/ours/<path:answers>", games.find_game, name="game-quiz"),
    path("house-rules", house_rules.my_rules, name="my-rules"),
    path("house-rules/save", house_rules.save_rules, name="save-rules"),
    path("house-rules/<int:number>/delete", house_rules.delete_rules, name="delete-rules"),
    path("new", rooms.new_room, name="new-room"),
    path("new/fields", rooms.room_fields, name="room-fields"),
    path("players/<slug:public_id>/challenge", rooms.challenge, name="challenge"),
    path("players/<slug:public_id>/again", rooms.play_again, name="play-again"),
    path("next", invitations.next_match, name="next-match"),
    path("next/count", invitations.count_waiting),
    path("invitations", invitations.invitations, name="invitations"),
    path("news/<int:number>/seen", invitations.news_seen, name="news-seen"),
    path("r/<str:code>/decline", invitations.decline, name="decline"),
    path("r/<str:code>/cancel", invitations.cancel, name="cancel-room"),
    path("r/<str:code>/setup", rooms.change_rules, name="change-rules"),
    path("r/<str:code>/rematch", rooms.rematch_with_changes, name="rematch-with-changes"),
]
