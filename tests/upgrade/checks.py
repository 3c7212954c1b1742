"""What must hold of every release's data."""

from games.engine.records import final_match
from tests.support.forms import Browser
from tests.support.sockets import play_match, seat_guests


def known_to(old, new):
    """`new` without the fields that later versions have added."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: known_to(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(known_to, old, new))
    return new


def assert_same_answers(pinned, given):
    for name, answer in pinned.items():
        assert known_to(answer, given[name]) == answer, f"{name}\nthen: {answer}\nnow: {given[name]}"


def assert_no_row_is_lost(site):
    """Every stored row is still there, except outbox entries, which are deleted once they have been run."""
    assert all(site.stored_keys[table] for table in ("games_player", "games_move", "django_session"))
    kept = {**site.kept_keys}
    kept["games_outboxentry"] = kept["games_outboxentry"] | {(entry,) for entry in site.stored_jobs}
    lost = {table: gone for table, keys in site.stored_keys.items() if (gone := keys - kept.get(table, set()))}
    assert not lost, lost


def assert_plays_out(site, room):
    last = site.play_out(room)
    record = site.api(room, "/record")
    match = final_match(record)
    assert (match.end, list(match.scores), list(match.winners)) == (None, last["scores"], last["winners"])
    return record


def assert_deals_on_to_the_end(site, room, before):
    rounds = assert_plays_out(site, room)["rounds"]
    assert rounds[0]["moves"][: before["seq"]] == before["moves"]
    assert len(rounds) > 1


def assert_password_logs_in(site, name):
    browser = Browser(site.server)
    browser.submit("/login", username=name, password=site.cast["password"])
    with browser.socket(site.rooms["partners"]["code"]) as client:
        assert client.state["players"][client.state["seat"]]["id"] == site.people[name]["id"]


def assert_newcomers_fit_in(site):
    assert play_match(seat_guests(site.server, "block", options={"rounds": 1}))["phase"] == "finished"
