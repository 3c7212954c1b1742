import pytest

from dominoes_site.pairing import services
from dominoes_site.pairing.models import Seek
from games.models import Player, PlayerBlock, Rating, Room, Seat
from tests.support.tables import guest, member

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("fake_clock")]


class Seeker:
    def __init__(self, player, game="fives"):
        self.player = player
        self.id = services.begin(player.pk, game)

    def look(self):
        return services.look(self.player.pk, self.id)


def rated(name, rating):
    player = member(name)
    Rating.objects.create(player=player, board="fives", mu=rating, played=20)
    return Seeker(player)


def people_in(paired):
    return {seat.player.name for seat in Seat.objects.filter(room__code=paired.code)}


def test_two_who_seek_one_game_get_one_room_with_a_clock():
    ada = Seeker(guest("Ada"))
    assert ada.look() == services.Waiting(0, (1400, 1600), 0)
    paired = Seeker(guest("Bob")).look()
    assert ada.look() == paired
    assert people_in(paired) == {"Ada", "Bob"}
    room = Room.objects.get()
    assert (room.preset, room.turn_seconds, room.kind) == ("fives", 30, "paired")
    assert not Seek.objects.exists()


def test_a_seeker_who_reconnects_finds_the_match_that_was_made_meanwhile():
    ada = Seeker(guest("Ada"))
    paired = Seeker(guest("Bob")).look()
    assert Seeker(ada.player).look() == paired
    assert not Seek.objects.exists()


def test_another_game_is_no_match():
    Seeker(guest("Ada"), "draw")
    assert Seeker(guest("Bob")).look().others == 0


def test_a_second_tab_takes_over_and_is_not_paired_with_the_first():
    first = Seeker(guest())
    second = Seeker(first.player)
    assert first.look() is None
    services.give_up(first.id)
    assert second.look().others == 0


def test_the_nearest_rating_is_chosen():
    rated("Far", 1590)
    rated("Near", 1480)
    assert people_in(rated("Ada", 1500).look()) == {"Ada", "Near"}


def test_an_account_is_paired_with_an_account_before_a_guest():
    Seeker(guest("Guest"))
    rated("Bob", 1560)
    assert people_in(rated("Ada", 1500).look()) == {"Ada", "Bob"}


@pytest.mark.parametrize(("gap", "seconds"), [(100, 0), (250, 10), (2000, 30)])
def test_the_reach_widens_with_the_wait(fake_clock, gap, seconds):
    ada, bob = rated("Ada", 1000), rated("Bob", 1000 + gap)
    for _ in range(seconds):
        assert ada.look().others == bob.look().others == 1
        fake_clock.advance(1)
    assert people_in(ada.look()) == {"Ada", "Bob"}


@pytest.mark.parametrize("how", ["closed the page", "fell silent", "was banned", "blocks me", "is blocked"])
def test_nobody_is_paired_with_someone_who(fake_clock, how):
    gone, me = Seeker(guest("Gone")), guest("Me")
    if how == "closed the page":
        services.give_up(gone.id)
    elif how == "fell silent":
        fake_clock.advance(7)
    elif how == "was banned":
        Player.objects.filter(pk=gone.player.pk).update(is_active=False)
    else:
        blocker, blocked = (gone.player, me) if how == "blocks me" else (me, gone.player)
        PlayerBlock.objects.create(blocker=blocker, blocked=blocked)
    assert Seeker(me).look() == services.Waiting(0, (1400, 1600), 0)


def test_a_look_that_finds_nobody_is_one_write_and_no_transaction(django_assert_num_queries):
    ada, _ = rated("Ada", 1000), rated("Bob", 2000)
    with django_assert_num_queries(4) as queries:
        assert ada.look().others == 1
    assert [query["sql"].split()[0] for query in queries] == ["UPDATE", "SELECT", "SELECT", "SELECT"]


def test_abandoned_searches_are_cleared_away(fake_clock):
    Seeker(guest("Gone"))
    fake_clock.advance(days=1)
    assert Seeker(guest()).id == Seek.objects.get().pk
