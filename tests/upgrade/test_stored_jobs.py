"""Outbox rows name their job and its arguments, so both must outlive any renaming or moving of the functions."""

import json

from tests.support.server import Server

# Every name that a released version may have stored, with its arguments. Add to these, and never change a line.
JOBS = [
    ("call to a club's table", "room_id"),
    ("clock alarm", "room_id player_id"),
    ("confirmation email", "player_id address language"),
    ("correction in a club", "table_id"),
    ("daily closing", "variant sealed_until"),
    ("daily level", "row_id"),
    ("end of a call to a club's table", "room_id"),
    ("ending email", "news_id"),
    ("merge", "guest_id heir_id"),
    ("merged guest", "guest_id"),
    ("news of a rematch", "room_id"),
    ("push message", "device player_id notice topic details"),
    ("reset email", "address language"),
    ("step of a tournament", "tournament_id"),
    ("turn email", "room_id player_id seq"),
    ("turn email", "room_id player_id seq waits_for_absence"),
]
PUSH_NOTICES = [
    ("asked to resume", "player_id room_id"),
    ("club table", "player_id room_id"),
    ("invited", "player_id room_id"),
    ("room news", "player_id news_id"),
    ("round is over", "player_id room_id"),
    ("sat down", "player_id room_id newcomer_id"),
    ("time is short", "player_id room_id"),
    ("tournament table", "player_id room_id"),
    ("your turn", "player_id room_id"),
]
# It runs in a fresh process, where only what the apps import at start-up is registered.
LIST_REGISTERED = """
import inspect, json
from games.notices import outbox
from games.notices.push import sending
for registry, function in ((outbox._JOBS, "carry_out"), (sending._NOTICES, "compose")):
    found = {}
    for name, each in registry.items():
        parameters = inspect.signature(getattr(each, function)).parameters.values()
        found[name] = {parameter.name: parameter.default is parameter.empty for parameter in parameters}
    print(json.dumps(found))"""


def test_every_job_that_may_be_waiting_can_still_be_run(tmp_path):
    printed = Server(tmp_path).shell(LIST_REGISTERED).splitlines()
    for stored, registered in zip((JOBS, PUSH_NOTICES), map(json.loads, printed), strict=True):
        for name, arguments in stored:
            required = {parameter for parameter, is_required in registered[name].items() if is_required}
            assert required <= set(arguments.split()) <= registered[name].keys(), name
