"""Daily deals for tests: shorter than the real ones, and from a secret that follows the test's name."""

from dominoes_site.daily import models, services
from games.engine.catalog import make_rules
from games.rooms.deals import deal_source
from games.storage import finding
from games.storage.loading import load_room
from tests.support.tables import dealt, moved


def short_deal(variant="fives", levels=(), day=None, **options):
    """Store a day's deal, by default today's. Only these `levels` play it."""
    deal = services.deal_for(variant, day or models.today())
    deal.secret = deal_source().first_secret()
    deal.options = dict(make_rules(variant, 2, options or {"rounds": 1}).options)
    return services.store(deal, levels)


def daily_room(player, variant="fives"):
    return load_room(finding.room_id(services.room_for_today(player, variant)))


def played_out(room, choice=0):
    """Both seats take the legal move at this index, so that matches on one deal can differ."""
    while room.match.phase != "finished":
        room = dealt(room)
        while room.match.phase == "playing":
            room = moved(room, room.match.legal[choice])
    return room
