from games.base.refusals import Refusal
from games.engine.shuffle import Deal
from games.engine.tiles import pips_in
from games.rooms.deals import Dealer
from games.rooms.kinds import Policy, RoomKind, register
from games.words.catalog import title_of


class UnshuffledDealer(Dealer):
    def next_deal(self, room):
        tiles = room.match.next_tiles()
        return Deal(tiles, lot=tiles[: len(room.seats)])


@register
class SprintRoom(RoomKind):
    name = "sprint"
    policy = Policy(may_arrange=False, may_hint=False, may_watch=False, keeps_results=False)
    dealer = UnshuffledDealer()
    template = "toy_kind/at_table.html"
    why_no_rematch = "Start another sprint from the list."

    def title(self, preset, rules, name):
        return f"Sprint: {title_of(rules.board)}"

    def refusal(self, room, seat, message_type):
        if message_type == "resign":
            return Refusal("illegal", "A sprint is too short to resign.")
        return super().refusal(room, seat, message_type)

    def after_round(self, room):
        return room.stop("agreed")

    def own_state(self, room, seat):
        rounds = room.match.rounds
        return {"pips_held": pips_in(rounds[-1].position.hands[seat]) if rounds else None}

    def page_context(self, request, room):
        return {"sprint_count": request.user.sprints.count()}
