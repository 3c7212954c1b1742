"""The operator's view. Matches are read-only, and nothing here shows a tile that is still hidden."""

from collections.abc import Callable, Iterable
from typing import Any, cast, get_args

from django.contrib import admin, messages
from django.db.models import F, Model, Q, QuerySet
from django.http import HttpRequest
from django.utils.functional import lazy

from games.base import clock
from games.base.names import clean_code
from games.engine.catalog import VARIANTS
from games.engine.match import Phase
from games.models import MatchScore, OutboxEntry, Player, Report, Room, Round, RoundScore, Seat, StuckRoom
from games.player_data import bans
from games.queries import site
from games.storage import deadlines
from games.words import catalog

admin.site.site_header = admin.site.site_title = lazy(lambda: f"{site.details().title} admin", str)()


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False


def is_staff(request: HttpRequest) -> bool:
    return isinstance(request.user, Player) and request.user.is_active and request.user.is_staff


class OpenToStaff:
    """Moderating is what staff are for, so it needs no further permission."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return is_staff(request)

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return is_staff(request)

    def has_moderate_permission(self, request: HttpRequest) -> bool:
        return is_staff(request)


def filter_by(column: str, values: Callable[[], Iterable[str]]) -> type[admin.SimpleListFilter]:
    """Django's own filter would read the whole table to learn which values there are."""

    class Filter(admin.SimpleListFilter):
        title = parameter_name = column

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            return [(value, value) for value in values()]

        def queryset(self, request: HttpRequest, rows: QuerySet[Any]) -> QuerySet[Any]:
            return rows.filter(**{column: self.value()}) if self.value() else rows

    return Filter


class SeatInline(ReadOnly, admin.TabularInline[Seat, Room]):
    model = Seat
    fields = ["number", "player", "bot", "timeouts", "was_replaced"]


class RoundInline(ReadOnly, admin.TabularInline[Round, Room]):
    model = Round
    fields = ["number", "secret", "nonces", "tiles", "lot"]
    verbose_name_plural = "Rounds that are over"

    def get_queryset(self, request: HttpRequest) -> QuerySet[Round]:
        is_over = Q(number__lt=F("room__round_number")) | Q(room__phase__in=["waiting", "finished"])
        return super().get_queryset(request).filter(is_over)


class RoundScoreInline(ReadOnly, admin.TabularInline[RoundScore, Room]):
    model = RoundScore
    fields = ["round_number", "seat", "points", "pips_left"]


class MatchScoreInline(ReadOnly, admin.TabularInline[MatchScore, Room]):
    model = MatchScore
    fields = ["seat", "player", "bot", "total", "place", "won", "counted", "rating_before", "rating_after"]


@admin.register(Room)
class RoomAdmin(ReadOnly, admin.ModelAdmin[Room]):
    summary = ("code", "variant", "seat_count", "phase", "round_number", "is_public", "is_rated", "created_at")
    list_display = summary
    list_filter = [
        filter_by("phase", lambda: get_args(Phase)),
        filter_by("variant", lambda: VARIANTS),
        "is_public",
        "is_rated",
    ]
    search_fields = ["=code"]
    show_full_result_count = False
    # The fields are named one by one, so that a new column is hidden until someone decides otherwise.
    fields = [*summary, "preset", "options", "turn_seconds", "turn", "end_reason", "started_at", "finished_at"]
    inlines = [SeatInline, MatchScoreInline, RoundScoreInline, RoundInline]

    def get_search_results(self, request: HttpRequest, rooms: QuerySet[Room], term: str) -> tuple[QuerySet[Room], bool]:
        """A search that ignored case could not use the index of codes."""
        return (rooms.filter(code=clean_code(term)) if term else rooms), False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter on any column, and ?next_secret__startswith= reads a secret digit by digit."""
        return lookup.partition("__")[0] in ("phase", "variant", "is_public", "is_rated")


@admin.register(MatchScore)
class MatchScoreAdmin(ReadOnly, admin.ModelAdmin[MatchScore]):
    list_display = ["room", "board", "seat", "player", "bot", "total", "place", "won", "counted", "finished_at"]
    list_filter = [filter_by("board", catalog.games), "won", "counted"]
    list_select_related = ["room", "player"]
    search_fields = ["=room__code", "player__name"]
    show_full_result_count = False


@admin.register(OutboxEntry)
class OutboxAdmin(ReadOnly, admin.ModelAdmin[OutboxEntry]):
    """Jobs that are waiting or were given up. Their details may hold an email address, so they are left out."""

    summary = ("kind", "standing", "attempts", "failure")
    list_display = summary
    fields = summary
    list_filter = ["kind"]

    def standing(self, entry: OutboxEntry) -> str:
        if entry.due_at is None:
            return f"Given up at {clock.as_datetime(entry.expires_at):%Y-%m-%d %H:%M} UTC"
        return f"Next attempt at {clock.as_datetime(entry.due_at):%Y-%m-%d %H:%M} UTC"

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup.partition("__")[0] in self.list_filter


@admin.register(StuckRoom)
class StuckRoomAdmin(ReadOnly, admin.ModelAdmin[StuckRoom]):
    """Rooms whose clock, bot or expiry cannot act. The log has each traceback."""

    summary = ("room", "standing", "attempts", "failure")
    list_display = summary
    fields = summary
    actions = ["try_again"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[StuckRoom]:
        return deadlines.stuck_rooms().select_related("room")

    def standing(self, stuck: StuckRoom) -> str:
        if stuck.retry_at is None:
            return "Set aside"
        return f"Next attempt at {clock.as_datetime(stuck.retry_at):%Y-%m-%d %H:%M:%S} UTC"

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return False

    @admin.action(description="Try again")
    def try_again(self, request: HttpRequest, rooms: QuerySet[StuckRoom]) -> None:
        messages.success(request, f"Rooms to be tried again: {deadlines.try_again(rooms)}.")


def ban(request: HttpRequest, players: QuerySet[Player]) -> None:
    """Shut players out at once. They resign their matches, so that nobody is left waiting for them."""
    if players.filter(is_staff=True).exists():
        messages.warning(request, "Staff were not banned. Take away their staff status first.")
    targets = list(filter(bans.may_be_banned, players))
    for player in targets:
        bans.ban_player(player, cast(Player, request.user))
    messages.success(request, f"Players banned: {len(targets)}.")


@admin.register(Player)
class PlayerAdmin(OpenToStaff, admin.ModelAdmin[Player]):
    list_display = ["__str__", "public_id", "is_guest", "is_active", "is_deleted", "is_staff", "date_joined"]
    list_filter = ["is_guest", "is_name_only", "is_bot", "is_active", "is_deleted", "is_staff"]
    search_fields = ["name", "=public_id", "=email"]
    show_full_result_count = False
    facts = [
        *("name", "public_id", "email", "is_guest", "is_name_only", "is_bot", "is_active", "is_deleted"),
        *("date_joined", "last_login"),
    ]
    powers = ["is_staff", "is_superuser", "groups", "user_permissions"]
    filter_horizontal = ["groups", "user_permissions"]
    actions = ["ban_players", "lift_ban"]

    def get_fields(self, request: HttpRequest, obj: Player | None = None) -> list[Any]:
        return [name for name in (*self.facts, *self.powers) if name != "email" or self._may_see_emails(request)]

    def get_search_fields(self, request: HttpRequest) -> list[str]:
        return [name for name in self.search_fields if name != "=email" or self._may_see_emails(request)]

    def _may_see_emails(self, request: HttpRequest) -> bool:
        return any(request.user.has_perm(f"games.{action}_player") for action in ("view", "change"))

    def get_readonly_fields(self, request: HttpRequest, obj: Player | None = None) -> list[Any]:
        may_grant = getattr(request.user, "is_superuser", False) and obj is not None and (obj.username or obj.is_staff)
        return self.facts if may_grant else [*self.facts, *self.powers]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup.partition("__")[0] in self.list_filter

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Player | None = None) -> bool:
        return False

    @admin.action(description="Ban the selected players", permissions=["moderate"])
    def ban_players(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        ban(request, players)

    @admin.action(description="Lift the ban on the selected players", permissions=["moderate"])
    def lift_ban(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        banned = list(players.filter(is_active=False, is_deleted=False))
        for player in banned:
            bans.lift_ban(player, cast(Player, request.user))
        consequence = "An account must log in again; a guest carries on in the same browser."
        messages.success(request, f"Bans lifted: {len(banned)}. {consequence}")


@admin.register(Report)
class ReportAdmin(OpenToStaff, admin.ModelAdmin[Report]):
    list_display = ["text", "kind", "author", "room_code", "reporter", "reported_at", "is_handled"]
    list_filter = ["is_handled"]
    list_select_related = ["line__author", "reporter"]
    ordering = ["is_handled", "-reported_at"]
    readonly_fields = ["text", "kind", "author", "room_code", "reporter", "note", "reported_at"]
    fields = [*readonly_fields, "is_handled"]
    actions = ["ban_authors", "dismiss"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def author(self, report: Report) -> str:
        if report.kind != Report.CHAT:
            return self.get_empty_value_display()
        if report.line is None:
            return f"{report.author_name} (deleted)"
        author = report.line.author
        marks = {
            "guest": author.is_guest,
            "banned": author.is_banned,
            f"now {author}": author.name != report.author_name,
        }
        return " ".join([report.author_name, *(f"({mark})" for mark, applies in marks.items() if applies)])

    @admin.action(description="Ban the authors of the selected lines", permissions=["moderate"])
    def ban_authors(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        ban(request, Player.objects.filter(pk__in=list(reports.values_list("line__author", flat=True))))
        reports.filter(kind=Report.CHAT).update(is_handled=True)

    @admin.action(description="Dismiss the selected reports", permissions=["moderate"])
    def dismiss(self, request: HttpRequest, reports: QuerySet[Report]) -> None:
        messages.success(request, f"Reports dismissed: {reports.update(is_handled=True)}.")
