from django.shortcuts import redirect, render

from dominoes_site.accounts.guests import named_player, spend_room
from dominoes_site.accounts.sessions import all_or_nothing
from games.engine.catalog import make_rules
from games.rooms.seats import Person, SeatState
from games.rooms.setup import Setup
from games.storage.opening import create_room
from tests.toy_kind.kinds import SprintRoom
from tests.toy_kind.models import Sprint


def sprints(request):
    if request.method != "POST":
        own = Sprint.objects.filter(player=request.user.pk).select_related("room")
        return render(request, "toy_kind/sprints.html", {"sprints": own})
    with all_or_nothing(request):
        player = named_player(request, may_be_nameless=True)
        spend_room(request, player)
        seats = [SeatState(person=Person.of(player)), SeatState(bot="easy")]
        room = create_room(Setup(chosen_options={}, kind=SprintRoom.name), make_rules("block", len(seats), {}), seats)
        Sprint.objects.create(player=player, room_id=room.id)
    return redirect("room", room.code)
