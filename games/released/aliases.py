"""Where released modules and names are now. Add a line whenever one moves; never take one out."""


def _package(old: str, new: str, modules: str) -> dict[str, str]:
    return {old: new} | {f"{old}.{name}": f"{new}.{name}" for name in modules.split()}


def _in(home: str, names: str) -> dict[str, str]:
    return {name: f"{home}{name}" for name in names.split()}


_RUNTIME = "games.live.runtime:current_runtime()."
_ADAPTED = "games.released.adapters:"

# A module that is gone, and the one that has its names, unless NAMES says otherwise.
MODULES: dict[str, str] = {
    **_package("dominoes_site.accounts.views", "dominoes_site.accounts.pages", "account entry resets seats"),
    **_package("dominoes_site.lobby.views", "dominoes_site.lobby.pages", "home hosting invitations new_room"),
    **_package("games.views", "games.pages", "archive boards profiles rating_chart replay room rules visitors"),
    "games.engine.variants": "games.engine.catalog",
    "games.live.announcements": "games.notices.page",
    "games.live.commit": "games.storage.commit",
    "games.live.downtime": "games.storage.downtime",
    "games.live.health": "games.live.runtime",
    "games.live.leaving": "games.rooms.leaving",
    "games.live.mail": "games.notices.mail",
    "games.live.metrics": "games.metrics",
    "games.live.opening": "games.storage.opening",
    "games.live.playing": "games.rooms.playing",
    "games.live.progress": "games.storage.settling",
    "games.live.ratings": "games.results.ratings",
    "games.live.results": "games.results.scores",
    "games.live.rooms": "games.storage.membership",
    "games.live.saving": "games.storage.saving",
    "games.live.seating": "games.rooms.seating",
    "games.live.sql": "games.storage.sql",
    "games.live.standings": "games.results.standings",
    "games.live.state": "games.rooms.state",
    "games.live.store": "games.storage.loading",
    "games.live.timing": "games.rooms.timing",
    "games.live.views": "games.protocol.seat_state",
    "games.models.rooms": "games.models.matches",
    "games.queries.pages": "games.queries.paging",
    "games.queries.rooms": "games.queries.lobby",
    "games.sockets.messages": "games.protocol.incoming",
}

# By released module: a name, and "module:path" for what it is now. A step of the path that ends in () is called.
NAMES: dict[str, dict[str, str]] = {
    "dominoes_site.lobby.room_form": _in(_ADAPTED, "LEVEL_NAMES"),
    "games.bots.review": _in("games.bots.appraisal:", "Gap"),
    "games.engine.rules": {"Outcome": "games.engine.rules:RoundOutcome"},
    "games.engine.variants": {"BOARDS": "games.catalog:board_order()"},
    "games.labels": _in(_ADAPTED, "GAME_TITLES"),
    "games.live.bots": {"Bots": f"{_ADAPTED}Bots", "bots": f"{_ADAPTED}shared_bots()"},
    "games.live.bus": _in(_RUNTIME, "bus"),
    "games.live.chat": {"deliver": f"{_ADAPTED}deliver_chat"},
    "games.live.commit": {"Outcome": "games.storage.commit:JobResult"},
    "games.live.delivery": {
        **_in(f"{_RUNTIME}delivery.", "catch_up deliver"),
        **_in(_ADAPTED, "hear_of_change"),
        "share": f"{_RUNTIME}share_now",
    },
    "games.live.executor": {"in_database": f"{_RUNTIME}database.run"},
    "games.live.health": _in(_RUNTIME, "can_serve_a_move"),
    "games.live.hub": _in(_RUNTIME, "hub"),
    "games.live.leaving": {
        **_in("games.rooms.timing:", "WAIT_BEFORE_LONE_VOTE"),
        **_in("games.rooms.voting:", "call_off replace withdraw CALL_OFF STAND_IN_LEVEL"),
    },
    "games.live.opening": _in("games.storage.rematches:", "offer_rematch"),
    "games.live.mail": _in(_ADAPTED, "remind_of_turn"),
    "games.live.presence": {**_in(_ADAPTED, "Presence"), **_in(_RUNTIME, "presence")},
    "games.live.progress": _in(_ADAPTED, "deal follow_up"),
    "games.live.relay": {**_in(_ADAPTED, "Relay"), **_in(_RUNTIME, "relay")},
    "games.live.reviews": _in(f"{_RUNTIME}reviewer.", "work_through_queue workers"),
    "games.live.rooms": {
        **_in("games.storage.finding:", "requested_room room_id room_state"),
        **_in("games.storage.opening:", "open_room"),
        **_in("games.rooms.choices:", "SHORTEST_TURN LONGEST_TURN"),
    },
    "games.live.runtime": _in(_RUNTIME, "start stop"),
    "games.live.standings": _in(_ADAPTED, "is_counted"),
    "games.live.state": {**_in(_ADAPTED, "Setup"), **_in("games.rooms.seats:", "SeatRating")},
    "games.live.sweeper": _in(f"{_RUNTIME}sweeper.", "meet_deadlines recheck"),
    "games.live.tasks": _in(f"{_RUNTIME}tasks.", "cancel_all repeat spawn"),
    "games.live.timing": _in(_ADAPTED, "PAIRED_SHOW_UP"),
    "games.live.views": _in(_ADAPTED, "own_state"),
    "games.live.writer": _in(_RUNTIME, "writer"),
    "games.models": {"Block": "games.models:PlayerBlock"},
    "games.models.players": {"Block": "games.models:PlayerBlock"},
    "games.queries.rooms": {
        **_in(_ADAPTED, "open_rooms matches_to_watch"),
        **_in("games.queries.public_rooms:", "LIST_LENGTH"),
    },
    "games.sockets.messages": {"Report": "games.protocol.incoming:ReportLine", **_in(_ADAPTED, "Command SeatCommand")},
}

# The labels of models that have been renamed.
MODELS = {"block": "playerblock"}
