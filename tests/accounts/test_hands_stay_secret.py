"""Whatever browsers ask, answer, type and open, none is sent a hand that it has no right to."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from django.test import Client

from dominoes_site.accounts.models import DeviceRequest, SeatLink
from dominoes_site.accounts.services import owners, recovery
from games.base.refusals import Refusal
from games.models import Player
from games.storage.loading import load_room
from tests.support.tables import dealt, guest, member, moved, send, started
from tests.support.visitors import PASSWORD, browser_of, who

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("attendance")]
STEPS = 70


class Visitor:
    """A browser. `rights` has the players whose cookie, code, link or password it has held, or the owner's yes for."""

    def __init__(self, player=None):
        self.client = browser_of(player) if player else Client()
        self.rights = {player.pk} if player else set()


class Evening:
    """Keeps its own account of who has a right to what, which never looks at what the site has decided."""

    def __init__(self, chance, attendance):
        self.chance, self.attendance, self.happened = chance, attendance, Counter()
        self.seated = [guest(name) for name in ("Ana", "Ben", "Cy")[: chance.choice([2, 3])]]
        self.account = Player.objects.get(name="Account")
        self.owner = browser_of(Player.objects.get(name="Owner"))
        self.room = started(self.seated, "block", options={"rounds": 20, "hand": 3})
        self.visitors = [*map(Visitor, self.seated), Visitor(), Visitor(), Visitor()]
        self.path = f"/r/{self.room.code}"
        self.codes, self.links, self.asked_by = {}, {}, {}
        # For each seat, those whose hand it is: whom it was dealt to, and the seat's own first player.
        self.holders = [{player.pk} for player in self.seated]
        self.round, self.merges = 1, []

    def step(self):
        visitor = self.chance.choice(self.visitors)
        names = ["ask", "ask", "answer", "answer", "take_back", "play", "play", "play", "look_away"]
        name = self.chance.choice([*names, "ask_owner", "owner_answers", "use_code", "use_link", "log_in", "switch"])
        newest = Player.objects.latest("pk").pk
        with suppress(Refusal):
            getattr(self, name)(visitor, who(visitor.client))
        visitor.rights |= set(Player.objects.filter(pk__gt=newest).values_list("pk", flat=True))
        self.room = load_room(self.room.id, self.room)
        if len(self.room.match.rounds) > self.round:
            self.round += 1
            for holders, seat, first in zip(self.holders, self.room.seats, self.seated, strict=True):
                holders.clear()
                holders |= {seat.person.id, first.pk}
                holders |= {heir for each in list(holders) for heir in self.heirs_of(each)}

    def check(self):
        for visitor in self.visitors:
            state = visitor.client.get(f"/api/v1/rooms/{self.room.code}").json()
            if state["phase"] == "playing" and state["hand"]:
                assert visitor.rights & self.holders[state["seat"]]
                self.happened["a newcomer's hand"] += visitor in self.visitors[-3:]

    def anyone(self):
        return self.chance.choice(self.room.seats).person

    def ask(self, visitor, me):
        visitor.client.post(f"{self.path}/ask", {"owner": self.anyone().public_id})
        self.attendance.come(*filter(None, [who(visitor.client)]))

    def answer(self, visitor, me):
        for request in self.room.setup.requests:
            for player in Player.objects.filter(pk__in=self.room.player_ids):
                with suppress(Refusal):
                    room = send(
                        self.room, player, "answer", id=request.person.public_id, yes=self.chance.random() < 0.9
                    )
                    self.happened["a seat vouched for in play"] += any(each.is_granted for each in room.setup.requests)

    def take_back(self, visitor, me):
        if me:
            send(self.room, me, "take_back")

    def play(self, visitor, me):
        moved(self.room) if self.room.match.phase == "playing" else dealt(self.room)

    def look_away(self, visitor, me):
        if me:
            self.chance.choice([self.attendance.come, self.attendance.go])(me)

    def ask_owner(self, visitor, me):
        page = visitor.client.post(f"{self.path}/back", {"guest": self.anyone().public_id}, follow=True)
        if page.status_code == 200:
            self.asked_by[page.context["asked"].pk] = visitor

    def owner_answers(self, visitor, me):
        for asked in owners.unanswered():
            visitor.client.post("/let-in", {"request": asked.pk, "answer": "yes"})
            word = self.chance.choice(["yes", "no", None])
            if word:
                self.owner.post("/let-in", {"request": asked.pk, "answer": word})
            if word == "yes":
                self.asked_by[asked.pk].rights.add(asked.guest_id)
        named = dict(DeviceRequest.objects.values_list("pk", "guest"))
        for each in self.visitors:
            request_id = each.client.session.get("device_request", {}).get("id")
            self.confirm(each, each.client.post("/back"), named.get(request_id))

    def use_code(self, visitor, me):
        player = Player.objects.get(pk=self.anyone().id)
        if self.chance.random() < 0.4:
            self.codes[recovery.issue_code(player)] = player.pk
        if self.codes:
            code = self.chance.choice(list(self.codes))
            is_right = self.chance.random() < 0.5
            visitor.rights |= {self.codes[code]} if is_right else set()
            typed = code if is_right else " ".join([*code.split()[:5], "zebras"])
            self.confirm(visitor, visitor.client.post("/recover", {"code": typed}), self.codes[code])

    def use_link(self, visitor, me):
        """A link that has been spent gives no right."""
        if not self.links or self.chance.random() < 0.5:
            player = Player.objects.get(pk=self.anyone().id)
            self.links[SeatLink.issue(player)] = player.pk if player.is_guest else None
        secret, answer = self.chance.choice(list(self.links)), self.chance.choice(["yes", "no"])
        response = visitor.client.post(f"{self.path}/seat/{secret}", {"answer": answer})
        if (owner := self.links[secret]) and response.status_code == 302 and not SeatLink.find(secret):
            self.links[secret] = None
            visitor.rights.add(owner)
            if me and answer == "yes":
                self.inherit(owner, me.pk)

    def log_in(self, visitor, me):
        password = self.chance.choice([PASSWORD, "wrong", "wrong"])
        visitor.rights |= {self.account.pk} if password == PASSWORD else set()
        form = {"username": "Account", "password": password, "ask_first": "1"}
        self.confirm(visitor, visitor.client.post("/login", form), self.account.pk)

    def switch(self, visitor, me):
        visitor.client.post(self.chance.choice(["/logout", f"/login/guest/{self.anyone().public_id}"]))

    def confirm(self, visitor, response, player_id):
        me, answer = who(visitor.client), self.chance.choice(["yes", "no", "cancel"])
        visitor.client.post("/login/confirm", {"answer": answer})
        if answer == "yes" and response.get("Location", "").startswith("/login/confirm"):
            self.inherit(me.pk, player_id)

    def inherit(self, guest_id, heir_id):
        """A browser with a right to the guest has said that the heir is the same person."""
        self.merges.append((guest_id, heir_id))
        self.happened["a merge"] += 1
        for holders in self.holders:
            holders |= {heir_id} if guest_id in holders else set()

    def heirs_of(self, player_id):
        found = {player_id}
        for guest_id, heir_id in self.merges:
            found |= {heir_id} if guest_id in found else set()
        return found


def test_no_browser_is_sent_a_hand_that_it_has_no_right_to(attendance, settings):
    settings.RATE_LIMITS = False
    member("Account", PASSWORD), Player.objects.create_superuser("Owner")
    happened = Counter()
    for seed in range(4):
        evening = Evening(Random(seed), attendance)
        for _ in range(STEPS):
            evening.step()
            evening.check()
        happened += evening.happened
        DeviceRequest.objects.all().delete()
    assert set(happened) == {"a merge", "a newcomer's hand", "a seat vouched for in play"}
