"""A club: its people, its seasons, the rooms that are filed under it, its matches, and the tallies of their results."""

import secrets

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext

from games.base import names
from games.engine.catalog import PRESETS
from games.models import Player, Room
from games.words.titles import game_title

NAME_LENGTH = 48
# The code admits anyone to the club and lasts for years, so it has 56 bits, which is too many to guess.
CODE_LENGTH = 12


def new_code() -> str:
    return "".join(secrets.choice(names.CODE_ALPHABET) for _position in range(CODE_LENGTH))


class Order(models.TextChoices):
    """How a club ranks its players. `orders.py` has what each means."""

    WINS = "wins"
    DIFFERENCE = "difference"
    FULL_DIFFERENCE = "full_difference"
    SHARE = "share"
    AVERAGE = "average"


class Club(models.Model):
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code, help_text="Changes with the link.")
    name = models.CharField(max_length=NAME_LENGTH)
    rules = models.JSONField(default=dict, blank=True, help_text="For a new table, as the room form sends them.")
    order = models.CharField(max_length=16, choices=Order, default=Order.WINS, help_text="Of its standings.")
    night = models.PositiveIntegerField(default=0, help_text="How many nights it has played on.")
    night_began_at = models.DateTimeField(null=True, help_text="The first result of the latest night.")
    played_at = models.DateTimeField(null=True, help_text="The latest result.")
    created_at = models.DateTimeField()
    is_deleted = models.BooleanField(db_default=False, default=False, help_text="Its rows are being cleared away.")

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.code])


class FormerCode(models.Model):
    """A code that has been replaced. Nobody can join with it, but members' bookmarks still work."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="former_codes")
    code = models.CharField(max_length=CODE_LENGTH, unique=True)

    def __str__(self) -> str:
        return f"A former link of {self.club}"


class MembershipQuerySet(models.QuerySet["Membership"]):
    def current(self) -> "MembershipQuerySet":
        """A banned player's row stays, so that lifting the ban gives their place back."""
        return self.filter(is_removed=False, player__is_active=True)

    def with_devices(self) -> "MembershipQuerySet":
        return self.filter(player__is_name_only=False)

    def name_only(self) -> "MembershipQuerySet":
        return self.filter(player__is_name_only=True)


class Membership(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="memberships", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="club_memberships")
    runs = models.BooleanField(default=False)
    wants_notices = models.BooleanField(default=False, help_text="Whether they are told when a table opens.")
    is_removed = models.BooleanField(default=False, help_text="The link does not let them in again.")
    joined_at = models.DateTimeField()
    claim = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        related_name="claimants",
        help_text="The member with no device who they say they are, until someone who runs the club answers.",
    )

    objects = MembershipQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_membership_a_club")]

    def __str__(self) -> str:
        return f"{self.player} in {self.club}"


class Season(models.Model):
    """A club's current season is the one with the highest number."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons", db_index=False)
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "number"], name="one_season_a_number")]

    def __str__(self) -> str:
        return self.name or gettext("Season %(number)s") % {"number": self.number}


class ClubRoomQuerySet(models.QuerySet["ClubRoom"]):
    def unfinished(self) -> "ClubRoomQuerySet":
        """Rooms that were abandoned long ago are left out, or they would eventually fill the club's quota."""
        # Django writes `is_open=True` as a bare column, for which SQLite does not use the index and reads the club's
        # whole history. `__in` makes it a comparison.
        return self.filter(is_open__in=[True], room__is_resting=None)


class ClubRoom(models.Model):
    room = models.OneToOneField(Room, models.CASCADE, primary_key=True, related_name="club_room")
    club = models.ForeignKey(Club, models.CASCADE, related_name="rooms", db_index=False)
    is_open = models.BooleanField(default=True, help_text="Whether the match is unfinished.")

    objects = ClubRoomQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["club", "is_open", "room"], name="club_tables")]

    def __str__(self) -> str:
        return f"{self.room} in {self.club}"


class ClubMatch(models.Model):
    """A match in the club's history, from a room or a real table. Ids are in the order of counting."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="matches", db_index=False)
    season = models.ForeignKey(Season, models.CASCADE, related_name="matches")
    night = models.PositiveIntegerField()
    counted_at = models.DateTimeField()
    board = models.CharField(max_length=20)
    room = models.OneToOneField(Room, models.CASCADE, null=True, related_name="club_match")
    is_withdrawn = models.BooleanField(
        default=False, help_text="It has no results now. If it is given again, it is of the same night and season."
    )
    # These are only for a match at a real table, which has no room.
    key = models.CharField(max_length=40, null=True, help_text="What its recorder knows it by.")  # noqa: DJ001
    url = models.CharField(max_length=200, blank=True, help_text="The path of its score pad or tournament.")
    preset = models.CharField(max_length=20, blank=True, help_text="Empty for house rules.")
    rules_name = models.CharField(max_length=names.NAME_LENGTH, blank=True, default="", db_default="")
    visitors = models.PositiveSmallIntegerField(default=0, help_text="How many at the table were not members.")

    class Meta:
        verbose_name_plural = "club matches"
        indexes = [models.Index(fields=["club", "id"], name="club_matches")]
        constraints = [models.UniqueConstraint(fields=["club", "key"], name="one_club_match_a_key")]

    def __str__(self) -> str:
        return self.room.title if self.room else game_title(self.preset, PRESETS[self.board].rules, self.rules_name)

    def get_absolute_url(self) -> str:
        return f"/r/{self.room.code}/replay" if self.room else self.url

    @property
    def in_person(self) -> bool:
        return self.room_id is None


class Result(models.Model):
    """One person's result in one match.

    The club keeps its own copy, because it may give a guest's results to another member, which must not change the
    site's records.
    """

    match = models.ForeignKey(ClubMatch, models.CASCADE, related_name="results", db_index=False)
    # This repeats the match's club, so that one index finds a member's latest matches in it.
    club = models.ForeignKey(Club, models.CASCADE, related_name="results", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="club_results")
    side = models.PositiveSmallIntegerField(help_text="Its first seat.")
    place = models.PositiveSmallIntegerField()
    points = models.IntegerField()
    won = models.BooleanField()
    difference = models.IntegerField(default=0, help_text="The lead over the best other side, up to the target.")
    full_difference = models.IntegerField(default=0, help_text="The same, with points beyond the target.")

    class Meta:
        indexes = [models.Index(fields=["club", "player", "match"], name="members_results")]
        constraints = [models.UniqueConstraint(fields=["match", "player"], name="one_club_result_a_match")]

    def __str__(self) -> str:
        return f"{self.player}: {self.points}"


class Tally(models.Model):
    """Running sums, so that no page counts matches."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="+", db_index=False)
    period = models.CharField(max_length=12, help_text="ever, tonight, or a season's number.")
    board = models.CharField(max_length=20, help_text="A board, or all.")
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    played = models.PositiveIntegerField()
    wins = models.PositiveIntegerField()

    class Meta:
        abstract = True


class PlayerTally(Tally):
    # The standings work this out, if the club's order has one.
    figure: float

    points = models.BigIntegerField(help_text="Zero for all games, as are the differences: they cannot be added up.")
    difference = models.BigIntegerField(default=0)
    full_difference = models.BigIntegerField(default=0)
    places = models.PositiveIntegerField(default=0, help_text="Their sum, for the average place.")
    in_person = models.PositiveIntegerField(default=0, help_text="How many of the matches were at real tables.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["club", "period", "board", "player"], name="one_club_tally")]

    def __str__(self) -> str:
        return f"{self.player}: {self.wins} of {self.played}"


class PairTally(Tally):
    """Two players' record together, with a row for each of them. Between opponents, a win means finishing ahead."""

    are_partners = models.BooleanField()
    other = models.ForeignKey(Player, models.CASCADE, related_name="+")
    losses = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["club", "period", "board", "are_partners", "player", "other"], name="one_club_pair_tally"
            )
        ]

    def __str__(self) -> str:
        return f"{self.player} and {self.other}: {self.wins} of {self.played}"

    @property
    def ties(self) -> int:
        return self.played - self.wins - self.losses
