"""A face that a player chooses follows them everywhere."""

import re

import pytest

from dominoes_site.accounts.services.players import delete_player
from games.base import faces
from games.models import Player
from games.player_data import registry
from games.protocol.seat_state import shared_state
from games.storage.loading import load_room
from tests.clubs.helpers import club_of, club_table, club_win
from tests.support.tables import guest, member, seated, started
from tests.support.visitors import browser_of, call, merged, refusal_of
from tests.tournaments.helpers import Cup

pytestmark = pytest.mark.django_db(transaction=True)


def choose(player, face):
    assert call("POST", "me/face", {"face": face}, player).json() == {"face": face}
    player.refresh_from_db()


def at_table(room):
    return [player["face"] for player in shared_state(load_room(room.id))["players"]]


def test_a_chosen_face_is_kept_over_a_drawn_one_and_by_everyone_who_chose_it():
    table = {"0000a": None, "0001b": None, "0005c": 0, "0006d": 0}
    assert faces.animals_at_table(table) == {"0000a": 2, "0001b": 1, "0005c": 0, "0006d": 0}


def test_it_shows_at_my_table_and_leaves_the_clock_alone():
    ada, ben = guest(), guest("Ben")
    room = started([ada, ben], turn_seconds=86400)
    bens = at_table(room)[1]
    choose(ada, bens)
    mine, his = at_table(room)
    assert mine == bens != his
    after = load_room(room.id)
    assert (after.deadline, after.active_at, after.rev) == (room.deadline, room.active_at, room.rev + 1)


@pytest.mark.parametrize("wrong", [faces.robot("easy"), -1, "3", True, None])
def test_a_robot_or_nonsense_is_refused(wrong):
    ada = guest()
    assert refusal_of(call("POST", "me/face", {"face": wrong}, ada)) == (400, "malformed")
    assert Player.objects.get(pk=ada.pk).face is None


def test_pages_that_have_been_drawn_already_show_the_new_face():
    cup = Cup(2)
    ada, ben = cup.players
    club = club_of(ada, ben)
    over = club_win(club, ada, ben)
    club_table(club, [ada], seats=2)
    seated([ada], seats=2, public=True)
    paths = ["/", cup.path, f"/c/{club.code}", f"/players/{ada.public_id}", "/leaderboards/fives", "/history"]
    browser, tint = browser_of(ben), faces.tint(ada.public_id)
    bens = faces.animal(ben.public_id)
    first, second = (bens + 1) % faces.ANIMALS, (bens + 2) % faces.ANIMALS
    for face in (first, second):
        choose(ada, face)
        for path in paths:
            shown = set(re.findall(r'data-face="(\d+)" data-tint="(\d)"', browser.get(path).text))
            assert {(int(each), int(its)) for each, its in shown if int(each) != bens} == {(face, tint)}, path
        assert at_table(over)[0] == face


def test_an_account_inherits_a_guests_face_unless_it_has_chosen_one():
    ada, first, second = member("Ada"), guest(), guest()
    room = started([ada, guest("Ben")])
    face = (at_table(room)[0] + 1) % faces.ANIMALS
    choose(first, face)
    choose(second, (face + 1) % faces.ANIMALS)
    for each in (first, second):
        merged(each, Player.objects.get(pk=ada.pk))
        assert Player.objects.get(pk=ada.pk).face == at_table(room)[0] == face


def test_it_is_in_the_download_and_goes_with_the_player():
    ada = guest()
    choose(ada, 7)
    files = {name: held for feature in registry.features() for name, held in feature.export(ada).items()}
    assert b'"face": 7' in files["account.json"]
    delete_player(ada)
    assert Player.objects.get(pk=ada.pk).face is None
