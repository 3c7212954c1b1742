"""A tournament, its entrants and its tables. Standings are always worked out from the tables."""

import secrets
from functools import cached_property
from typing import Any

from django.db import models
from django.db.models import Q
from django.urls import reverse

from dominoes_site.clubs.models import Club
from dominoes_site.scorepads.models import Pad
from games.base import names
from games.engine.catalog import can_play, shared_rules
from games.engine.rules import Rules
from games.models import Player, Room
from games.words.titles import game_title

NAME_LENGTH = 60
NOTE_LENGTH = 120
# A code has 47 bits, which is too many to guess, so attempts with wrong codes need no rate limit.
CODE_LENGTH = 10


def new_code() -> str:
    return "".join(secrets.choice(names.CODE_ALPHABET) for _position in range(CODE_LENGTH))


class Tournament(models.Model):
    """Lock this row for any change to the tournament except a table's own result. Times are in ms since 1970."""

    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code)
    name = models.CharField(max_length=NAME_LENGTH)
    organiser = models.ForeignKey(Player, models.PROTECT, related_name="tournaments", db_index=False)
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="tournaments", db_index=False)
    format = models.CharField(max_length=12)
    variant = models.CharField(max_length=20)
    options = models.JSONField(help_text="Those that the organiser named; the rest follow the size of each table.")
    preset = models.CharField(max_length=20, blank=True, help_text="Empty under house rules.")
    rules_name = models.CharField(max_length=names.NAME_LENGTH, blank=True, default="", db_default="")
    seat_count = models.PositiveSmallIntegerField(help_text="Of a full table.")
    turn_seconds = models.PositiveIntegerField(null=True)
    rounds = models.PositiveSmallIntegerField(default=0, help_text="Of a Swiss or mixer; 0 until the start settles it.")
    length = models.CharField(
        max_length=8, blank=True, db_default="", help_text="usual or everyone, if the start settles `rounds`."
    )
    ranking = models.CharField(max_length=10, default="usual", db_default="usual", help_text="How ties are broken.")
    has_third_place = models.BooleanField(default=False, db_default=False, help_text="A knockout's match for it.")
    in_person = models.BooleanField(default=False, db_default=False, help_text="At real tables, with no rooms.")
    minutes = models.PositiveSmallIntegerField(null=True, help_text="The time limit of each match.")
    wait_seconds = models.PositiveIntegerField()
    break_seconds = models.PositiveIntegerField()
    starts_at = models.BigIntegerField(null=True, help_text="The start as it was set. `next_at` moves on.")
    time_zone = models.CharField(
        max_length=64, blank=True, db_default="", help_text="The organiser's, for next week's start."
    )
    is_reminded = models.BooleanField(
        default=False, db_default=False, help_text="Whether entrants were reminded of `starts_at`."
    )
    follows = models.ForeignKey("self", models.SET_NULL, null=True, related_name="reruns", help_text="Run again.")
    is_public = models.BooleanField(default=False)
    listed_until = models.BigIntegerField(null=True, db_index=True, help_text="Null takes it out of the lobby.")

    phase = models.CharField(max_length=8, default="waiting")
    next_at = models.BigIntegerField(null=True, help_text="When it starts, or when the break ends.")
    bell_at = models.BigIntegerField(null=True, help_text="In person, when the round's time is up, once it is started.")
    is_paused = models.BooleanField(default=False)
    is_cut_short = models.BooleanField(default=False, help_text="Whether no further round is to be paired.")
    paired = models.PositiveSmallIntegerField(default=0, help_text="The last round that has tables.")
    round = models.PositiveSmallIntegerField(default=0, help_text="The last round whose rooms are all open.")
    drawn = models.JSONField(default=list, help_text="The sides that began, in the order of the lot.")
    entered = models.PositiveIntegerField(default=0, help_text="How many players are in.")
    amendments = models.PositiveIntegerField(default=0, help_text="Goes up with whatever voids a pairing in hand.")
    rev = models.PositiveIntegerField(default=0, help_text="Goes up with every change but a table's own result.")
    created_at = models.BigIntegerField()

    class Meta:
        indexes = [
            models.Index(fields=["organiser", "phase"], name="tournaments_run"),
            models.Index(fields=["club", "id"], name="club_tournaments"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.code])

    @property
    def rules(self) -> Rules[Any]:
        return shared_rules(self.variant, self.seat_count, self.options)

    @property
    def game(self) -> str:
        return game_title(self.preset, self.rules, self.rules_name)

    @property
    def listed_game(self) -> str:
        """For a public list, which shows no name that staff cannot replace."""
        return game_title(self.preset, self.rules)

    @property
    def side_size(self) -> int:
        """In a mixer each player is a side, and a table has four of them in seat order."""
        return 1 if self.format == "mixer" else len(self.rules.sides[0])

    @property
    def most_sides(self) -> int:
        return self.seat_count // self.side_size

    @cached_property
    def least_sides(self) -> int:
        """The smallest table at which the game can be played."""
        count = self.most_sides
        while (
            count > 2 and self.format != "mixer" and can_play(self.variant, (count - 1) * self.side_size, self.options)
        ):
            count -= 1
        return count

    @property
    def fewest_players(self) -> int:
        return self.least_sides * self.side_size

    @property
    def was_called_off(self) -> bool:
        return self.phase == "finished" and not self.round

    def rules_for(self, sides: int) -> Rules[Any]:
        return shared_rules(self.variant, sides * self.side_size, self.options)

    def seats_for(self, sides: int) -> tuple[tuple[int, ...], ...]:
        """The seats of each of a table's sides. In a mixer these are not the game's own sides, which are pairs."""
        return tuple((seat,) for seat in range(sides)) if self.side_size == 1 else self.rules_for(sides).sides


class Entrant(models.Model):
    """One player's entry. Partners have the same `side`, which stays in the tournament only while both do."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="tournament_entries")
    side = models.PositiveIntegerField()
    status = models.CharField(max_length=10, default="in", help_text="in, withdrawn or removed.")
    is_open = models.BooleanField(default=True, help_text="Whether the tournament is unfinished.")
    heir = models.ForeignKey(
        Player,
        models.SET_NULL,
        null=True,
        related_name="+",
        help_text="Who took this player's place in the club, while having an entry of their own.",
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "player"], name="one_entry_a_tournament")]
        indexes = [models.Index(fields=["player"], condition=Q(is_open=True), name="open_entries")]

    def __str__(self) -> str:
        return f"{self.player} in {self.tournament}"


class Table(models.Model):
    """A table with one side is a bye. Any other has a room, or in person a pad. The lists follow `sides`."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="tables", db_index=False)
    round = models.PositiveSmallIntegerField()
    number = models.PositiveSmallIntegerField()
    leg = models.PositiveSmallIntegerField(default=1, help_text="Above 1, it settles a knockout's tie.")
    sides = models.JSONField()  # In seat order.
    played_by = models.JSONField(
        default=list, help_text="Each side's Entrant ids. Empty unless a partner has since been replaced."
    )
    room = models.OneToOneField(Room, models.PROTECT, null=True, related_name="tournament_table")
    pad = models.OneToOneField(Pad, models.SET_NULL, null=True, related_name="tournament_table")
    is_open = models.BooleanField(default=True, help_text="Whether it has no result yet.")
    places = models.JSONField(default=list, help_text="Null for a side that did not come, or that a bot replaced.")
    totals = models.JSONField(default=list, help_text="Empty if nothing was dealt.")
    came = models.JSONField(default=list, help_text="Whether each side came to the room. If empty, the places say.")
    totals_on_leaving = models.JSONField(default=list, help_text="For each side that gave up, the totals just then.")
    was_played_out = models.BooleanField(default=False)
    places_as_played = models.JSONField(default=list, help_text="Empty unless the organiser has corrected them.")
    was_corrected = models.BooleanField(default=False, db_default=False, help_text="Of a result at a real table.")
    note = models.CharField(max_length=NOTE_LENGTH, blank=True, help_text="Why they were corrected.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "round", "number", "leg"], name="one_table")]

    def __str__(self) -> str:
        return f"Round {self.round}, table {self.number}"


class News(models.Model):
    """What a player has yet to be shown of a tournament."""

    class Kind(models.TextChoices):
        REMINDER = "reminder"
        CHANGED = "changed"
        CALLED_OFF = "called_off"
        AGAIN = "again"
        LEFT_ALONE = "left_alone"

    player = models.ForeignKey(Player, models.CASCADE, related_name="tournament_news")
    tournament = models.ForeignKey(Tournament, models.SET_NULL, null=True, related_name="news")
    name = models.CharField(max_length=NAME_LENGTH)
    kind = models.CharField(max_length=12, choices=Kind)
    until = models.BigIntegerField(help_text="When it is no longer worth showing, in ms since 1970.")

    class Meta:
        verbose_name_plural = "news"

    def __str__(self) -> str:
        return f"News of {self.name}"
