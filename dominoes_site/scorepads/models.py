"""A score pad: its rules and rounds, who sits at it, who may write on it, and what was changed."""

from typing import Any, NotRequired, TypedDict

from django.db import models
from django.db.models import Prefetch, Q
from django.urls import reverse
from django.utils.crypto import get_random_string

from dominoes_site.clubs.models import Club
from games.base.names import CODE_ALPHABET, NAME_LENGTH
from games.engine.catalog import shared_rules
from games.engine.pad.sheet import Sheet
from games.engine.pad.written import Written
from games.engine.rules import Rules
from games.models import Player
from games.words.titles import game_title

# Whoever has the code may look, and wrong codes are not rationed, so it has 47 bits.
CODE_LENGTH = 10
TITLE_LENGTH = 120
KEY_LENGTH = 40


def new_code() -> str:
    return get_random_string(CODE_LENGTH, CODE_ALPHABET)


class StoredRound(TypedDict):
    """`versions` has the key of the write that set the round, and then those of writes that agreed with it."""

    written: dict[str, Any]
    versions: list[str]
    was: NotRequired[list[int]]


class PadQuerySet(models.QuerySet["Pad"]):
    def existing(self) -> "PadQuerySet":
        """A deleted club's pads are hidden until its rows have been cleared away."""
        return self.exclude(club__is_deleted=True)

    def with_names(self) -> "PadQuerySet":
        return self.prefetch_related(Prefetch("seats", PadSeat.objects.select_related("player")))


class Pad(models.Model):
    """`rounds` and `finished_after` are the truth. The engine's totals and winners are kept beside them for lists."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    keeper = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="kept_pads", db_index=False)
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="pads", db_index=False)
    variant = models.CharField(max_length=20)
    preset = models.CharField(max_length=32, blank=True, help_text="Empty for house rules.")
    rules_name = models.CharField(max_length=NAME_LENGTH, blank=True, default="", db_default="")
    options = models.JSONField()
    seat_count = models.PositiveSmallIntegerField()

    is_for_table = models.BooleanField(default=False, help_text="Another feature opened it, and looks after it.")
    title = models.CharField(max_length=TITLE_LENGTH, blank=True)
    back_url = models.CharField(max_length=200, blank=True)
    bell_at = models.BigIntegerField(null=True, help_text="In ms since 1970.")
    is_locked = models.BooleanField(default=False)
    pen_number = models.PositiveIntegerField(default=0, help_text="Goes up to withdraw every pen link.")
    again = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+", help_text="The same people's next.")

    rounds = models.JSONField(default=list)
    finished_after = models.PositiveSmallIntegerField(null=True, help_text="The round after which they chose to stop.")
    round_count = models.PositiveSmallIntegerField(default=0)
    totals = models.JSONField(help_text="By side.")
    winners = models.JSONField(null=True, help_text="Seats.")
    last_writer = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    last_side = models.PositiveSmallIntegerField(null=True, help_text="The side whose pen wrote last.")
    change_count = models.PositiveIntegerField(default=0)
    rev = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField()
    changed_at = models.DateTimeField()

    objects = PadQuerySet.as_manager()

    class Meta:
        verbose_name = "score pad"
        indexes = [
            models.Index(fields=["keeper", "changed_at"], name="kept_pads"),
            models.Index(fields=["club"], name="club_pads"),
            models.Index(fields=["keeper", "changed_at"], condition=Q(winners__isnull=True), name="open_kept_pads"),
            models.Index(fields=["club", "changed_at"], condition=Q(winners__isnull=True), name="open_club_pads"),
        ]

    def __str__(self) -> str:
        return self.title or self.game

    def get_absolute_url(self) -> str:
        return reverse("scorepad", args=[self.code])

    @property
    def rules(self) -> Rules[Any]:
        return shared_rules(self.variant, self.seat_count, self.options)

    @property
    def game(self) -> str:
        return game_title(self.preset, self.rules, self.rules_name)

    @property
    def names(self) -> list[str]:
        """By seat. One that was never given is empty."""
        return [str(seat) for seat in self.seats.all()]

    @property
    def side_names(self) -> list[list[str]]:
        names = self.names
        return [[names[seat] for seat in side] for side in self.rules.sides]

    def sheet(self) -> Sheet:
        return Sheet(self.rules, [Written.from_json(each["written"]) for each in self.rounds], self.finished_after)


class PadSeat(models.Model):
    """A seat has a typed `name`, which may be empty, or else a `player`, whose name is never copied."""

    pad = models.ForeignKey(Pad, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="pad_seats")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["pad", "number"], name="one_pad_seat_a_number")]

    def __str__(self) -> str:
        return str(self.player or self.name)


class Pen(models.Model):
    """A player who has opened a pen link. At a tournament's table the link may be one side's own."""

    pad = models.ForeignKey(Pad, models.CASCADE, related_name="pens", db_index=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="pens")
    side = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pad", "player"], name="one_pen_a_player")]

    def __str__(self) -> str:
        return f"{self.player} on {self.pad}"


class Change(models.Model):
    """One write. The page shows these, and a write whose `key` is already here is not applied again."""

    pad = models.ForeignKey(Pad, models.CASCADE, related_name="changes")
    key = models.CharField(max_length=KEY_LENGTH)
    kind = models.CharField(max_length=10, help_text="written, corrected, removed, finished, reopened or agreed.")
    round = models.PositiveSmallIntegerField(null=True)
    before = models.JSONField(null=True, help_text="The round's points, by side.")
    after = models.JSONField(null=True)
    replaced = models.CharField(max_length=KEY_LENGTH, blank=True, help_text="The version that the round had.")
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="pad_changes")
    side = models.PositiveSmallIntegerField(null=True, help_text="That of the writer's pen.")
    at = models.BigIntegerField(help_text="In ms since 1970.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["pad", "key"], name="one_pad_change_a_key")]

    def __str__(self) -> str:
        return f"{self.pad}: {self.kind}"
