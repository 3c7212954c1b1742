"""Quick pairing in the games for two pairs: alone, or with a friend."""

import itertools

import pytest
from django.test import Client

from dominoes_site.accounts.services.players import delete_player
from dominoes_site.pairing import pairs, services
from dominoes_site.pairing.models import Pair, Seek
from games.base.refusals import Refusal
from games.engine.catalog import board_keys
from games.engine.shuffle import commitment_to
from games.models import Player, PlayerBlock, Rating, Room
from games.storage import finding
from tests.support.tables import dealt, guest, member, send
from tests.support.visitors import browser_of

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("fake_clock")]


class Seeker:
    def __init__(self, player, pair="", game="partners"):
        self.player, self.pair = player, pair
        self.id = services.begin(player.pk, game, pair)

    def look(self):
        return services.look(self.player.pk, self.id, self.pair)


def alone(*names):
    return [Seeker(guest(name)) for name in names]


def together(one, other):
    host, friend = guest(one), guest(other)
    pair = pairs.start(host, "partners")
    pairs.join(pair, friend)
    return Seeker(host, pair.token), Seeker(friend, pair.token)


def sides(paired):
    names = [seat.person.name for seat in finding.room_state(paired.code).seats]
    return sorted("".join(sorted(names[first::2])) for first in (0, 1))


@pytest.mark.parametrize("game", board_keys())
def test_every_board_is_paired_at_its_standard_rules_and_dealt(game):
    seekers = [Seeker(member(f"P{number}"), game=game) for number in range(services.seats_for(game))]
    (paired,) = {seeker.look() for seeker in seekers}
    room = dealt(finding.room_state(paired.code))
    assert (room.setup.preset, room.board, room.match.phase, room.setup.is_rated) == (game, game, "playing", True)
    assert not Seek.objects.exists()


def test_three_wait_for_a_fourth():
    assert [seeker.look().others for seeker in alone(*"ABC")] == [2, 2, 2]


def test_of_four_alone_the_strongest_plays_with_the_weakest():
    seekers = []
    for name, rating in zip("ABCD", (1500, 1560, 1480, 1520), strict=True):
        Rating.objects.create(player=(player := member(name)), board="partners", mu=rating, played=20)
        seekers.append(Seeker(player))
    assert sides(seekers[0].look()) == ["AD", "BC"]


@pytest.mark.parametrize("looker", range(4))
@pytest.mark.parametrize("rivals", [alone, together])
def test_friends_sit_as_partners_whoever_finds_the_table(rivals, looker):
    assert sides([*together("A", "B"), *rivals("C", "D")][looker].look()) == ["AB", "CD"]


def test_a_pair_is_never_split_to_fill_a_table():
    first, _, _ = alone(*"ABC")
    together("D", "E")
    assert "DE" in sides(first.look())
    assert Seek.objects.count() == 1


def test_half_a_pair_waits_and_is_offered_to_nobody(fake_clock):
    host = guest("A")
    pair = pairs.start(host, "partners")
    ada, others = Seeker(host, pair.token), alone(*"CDE")
    assert (ada.look(), others[0].look().others) == (services.AwaitingPartner(has_joined=False), 2)
    pairs.join(pair, friend := guest("B"))
    Seeker(friend, pair.token)
    fake_clock.advance(7)
    assert ada.look() == services.AwaitingPartner(has_joined=True)


@pytest.mark.parametrize(("blocker", "blocked"), list(itertools.permutations(range(4), 2)))
def test_a_block_between_any_two_keeps_the_four_apart(blocker, blocked):
    four = [*together("A", "B"), *alone("C", "D")]
    PlayerBlock.objects.create(blocker=four[blocker].player, blocked=four[blocked].player)
    assert not any(isinstance(seeker.look(), services.Paired) for seeker in four)


def test_a_fifth_takes_the_place_of_one_who_is_blocked():
    ada, bob, cy, _, _ = alone(*"ABCDE")
    PlayerBlock.objects.create(blocker=bob.player, blocked=cy.player)
    assert sorted("".join(sides(ada.look()))) == list("ABDE")


@pytest.mark.parametrize("who", [0, 1])
def test_either_of_a_pair_cancels_it_for_both(who):
    two = together("A", "B")
    cancel = Pair.objects.get().get_absolute_url() + "/cancel"
    browser_of(guest("Eve")).post(cancel)
    assert two[0].look().others == 0
    browser_of(two[who].player).post(cancel)
    assert not Seek.objects.exists()
    assert [seeker.look() for seeker in two] == [services.PairEnded()] * 2


@pytest.mark.parametrize("how", ["deleted", "banned", "a day passes"])
def test_a_pair_ends_by_itself(fake_clock, how):
    ada, bob = together("A", "B")
    if how == "deleted":
        delete_player(bob.player)
    elif how == "banned":
        Player.objects.filter(pk=bob.player.pk).update(is_active=False)
    else:
        fake_clock.advance(1, days=1)
    assert ada.look() == services.PairEnded()


def test_only_its_two_may_seek_as_a_pair_and_only_at_its_game():
    ada, _ = together("A", "B")
    for player, game in ((guest("Eve"), "partners"), (ada.player, "cuban")):
        with pytest.raises(Refusal, match="forbidden"):
            Seeker(player, ada.pair, game)


def test_a_pair_that_is_stood_up_goes_back_together_and_first():
    ada, _ = together("A", "B")
    _, leaver = alone("C", "D")
    room = finding.room_state(ada.look().code)
    send(room, ada.player, "ready", commitment=commitment_to(room.next_secret), nonce="ab")
    send(room, leaver.player, "resign")
    assert browser_of(ada.player).get("/pairing/partners").url == Pair.objects.get().get_absolute_url()
    assert Seek.objects.get(pk=Seeker(ada.player, ada.pair).id).was_stood_up


def test_the_link_takes_one_friend_who_needs_only_a_name(client):
    how = client.post("/", {"game": "cuban", "pair": "1", "name": "<Ada>"}).url
    link = client.post(how, {"friend": "1"}).url
    assert client.post(how, {"friend": "1"}).url == link
    assert f'value="http://testserver{link}"' in client.get(link).text
    friend, late = Client(), Client()
    assert "<bdi>&lt;Ada&gt;</bdi> wants you as a partner" in friend.get(link).text
    assert friend.post(link, {"name": " "}).status_code == 400
    assert [friend.post(link, {"name": "Bob"}).url for _ in range(2)] == [link, link]
    assert "Your partner is <bdi>Bob</bdi>" in client.get(link).text
    assert "no longer open" in late.post(link, {"name": "Cy"}).text
    assert Player.objects.count() == 2
    assert client.post(how).url == "/pairing/cuban"
    assert "no longer open" in friend.get(link).text


def test_someone_who_is_blocked_cannot_take_up_the_link():
    host, eve = guest(), guest("Eve")
    PlayerBlock.objects.create(blocker=host, blocked=eve)
    assert browser_of(eve).post(pairs.start(host, "partners").get_absolute_url()).status_code == 403
    assert Pair.objects.get().friend is None


def test_a_preset_with_no_queue_leads_to_those_that_have_one(client):
    page = client.post("/", {"game": "dominican", "pair": "1", "name": "Ada"}, follow=True)
    assert sorted(card.key for card in page.context["for_two"] + page.context["for_pairs"]) == sorted(board_keys())
    assert [client.get(path).status_code for path in ("/pairing/dominican", "/pairing/draw/how")] == [404, 404]
    assert not Room.objects.exists()
