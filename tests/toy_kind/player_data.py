from games.player_data.registry import PlayerData, as_json, register
from tests.toy_kind.models import Sprint


@register
class Sprints(PlayerData):
    models = (Sprint,)

    def describe(self, player):
        count = player.sprints.count()
        return [f"Sprints run: {count}"] if count else []

    def merge(self, guest, heir):
        guest.sprints.update(player=heir)
        return []

    def export(self, player):
        return {"sprints.json": as_json(sprints=player.sprints.order_by("pk").values("room__code", "points"))}

    def delete(self, player):
        player.sprints.all().delete()
