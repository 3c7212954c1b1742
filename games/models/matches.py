"""A room and the match played in it. Only `games.storage` writes these."""

from typing import Any

from django.db import models
from django.db.models import Q

from games.base.names import CODE_LENGTH, NAME_LENGTH
from games.engine.catalog import shared_rules
from games.engine.rules import Rules
from games.models.players import Player
from games.rooms.kinds import FRIENDLY, KIND_LENGTH, KINDS

GATHERING = Q(finished_at__isnull=True, started_at__isnull=True)
IN_PLAY = Q(finished_at__isnull=True, started_at__isnull=False, is_resting__isnull=True)
MAY_NEED_REVIEW = Q(finished_at__isnull=False, started_at__isnull=False, needs_no_review__isnull=True)


class Room(models.Model):
    code = models.CharField(max_length=CODE_LENGTH, unique=True)
    variant = models.CharField(max_length=20)
    seat_count = models.PositiveSmallIntegerField()
    options = models.JSONField(help_text="Every option, written out.")
    chosen_options = models.JSONField(help_text="Those that the host named; the rest follow the number of seats.")
    preset = models.CharField(max_length=20, blank=True, help_text="Empty under house rules.")
    rules_name = models.CharField(max_length=NAME_LENGTH, null=True, help_text="Of saved rules.")  # noqa: DJ001
    named_by = models.BigIntegerField(null=True, help_text="The id of the player with whose account that name goes.")
    turn_seconds = models.PositiveIntegerField(null=True)
    is_public = models.BooleanField(default=False)
    kind = models.CharField(max_length=KIND_LENGTH, default=FRIENDLY, help_text="Chooses the room's policy.")
    is_rated = models.BooleanField(default=False)
    host_seat = models.PositiveSmallIntegerField(default=0)
    barred = models.JSONField(default=list, help_text="Ids of the players whom the host removed.")
    rematch = models.JSONField(null=True, help_text="The code of the next room, and the seat that offered it.")
    follows = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+", db_index=False)
    uncounted = models.CharField(max_length=12, blank=True, help_text="Why the match does not count, if it does not.")
    unrated = models.CharField(max_length=12, blank=True, help_text="Why the match is not rated, if it is not.")
    paused_after = models.BigIntegerField(null=True, help_text="While adjourned, the ms that the wait had lasted.")
    declined = models.JSONField(null=True, help_text="The latest no to a vote or a rematch.")
    closed = models.JSONField(null=True, help_text="Why the room was called off without a vote.")
    requests = models.JSONField(default=list, help_text="Who asks for a seat.")
    grace_until = models.BigIntegerField(null=True, help_text="After downtime, how long the clock waits for players.")
    is_held = models.BooleanField(default=False, help_text="Whether the clock stands still until `grace_until`.")
    sealed_until = models.BigIntegerField(null=True, help_text="While others may play the same deals, it is secret.")
    was_hinted = models.BooleanField(null=True, help_text="Null if the match began before hints were recorded.")
    minutes = models.PositiveSmallIntegerField(null=True, help_text="The match's time limit.")
    bell_at = models.BigIntegerField(null=True, help_text="When that is up, in ms since 1970. The first deal sets it.")

    # Copied from the match on every change, so that lists need no replay.
    rev = models.PositiveIntegerField(default=1)
    seq = models.PositiveIntegerField(default=0)
    phase = models.CharField(max_length=8, default="waiting")
    round_number = models.PositiveSmallIntegerField(default=0)
    turn = models.PositiveSmallIntegerField(null=True)
    totals = models.TextField(null=True, help_text="Each seat's score, joined by spaces.")  # noqa: DJ001

    next_secret = models.CharField(max_length=64)
    deadline = models.BigIntegerField(null=True, help_text="When the server must next act, in ms since 1970.")
    active_at = models.BigIntegerField(help_text="When the present wait began, in ms since 1970.")
    downtime_counted = models.BigIntegerField(null=True, help_text="The site's downtime when `active_at` was written.")
    is_resting = models.BooleanField(null=True, help_text="Set when nobody has played for long, until someone does.")
    needs_no_review = models.BooleanField(null=True, help_text="Set once it has had one, or is found not to want one.")
    end_reason = models.CharField(max_length=12, blank=True, help_text="Why the match stopped early, if it did.")
    end_seat = models.PositiveSmallIntegerField(null=True)
    created_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True)
    finished_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["deadline"], condition=Q(deadline__isnull=False), name="room_deadlines"),
            models.Index(fields=["is_public", "created_at"], condition=GATHERING, name="gathering_rooms"),
            models.Index(fields=["is_public", "created_at"], condition=IN_PLAY, name="rooms_in_play"),
            models.Index(fields=["started_at"], condition=Q(is_rated=True), name="rated_rooms"),
            models.Index(fields=["follows"], condition=Q(follows__isnull=False), name="following_rooms"),
            models.Index(fields=["named_by"], condition=Q(named_by__isnull=False), name="named_rooms"),
            models.Index(fields=["finished_at"], condition=MAY_NEED_REVIEW, name="rooms_to_review"),
        ]

    def __str__(self) -> str:
        return self.code

    @property
    def rules(self) -> Rules[Any]:
        return shared_rules(self.variant, self.seat_count, self.options)

    @property
    def title(self) -> str:
        return KINDS[self.kind].title(self.preset, self.rules, self.rules_name)


class Seat(models.Model):
    """Empty, a person's, a bot's, or a person's for whom a bot stands in (both `player` and `bot`)."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="seats", db_index=False)
    invited = models.ForeignKey(Player, models.PROTECT, null=True, related_name="invitations", db_index=False)
    lent_by = models.ForeignKey(
        Player,
        models.PROTECT,
        null=True,
        related_name="lent_seats",
        db_index=False,
        help_text="The guest whose seat the table gave to `player`, and who may take it back.",
    )
    let_in_at = models.BigIntegerField(null=True, help_text="When the owner let in another device, in ms since 1970.")
    bot = models.CharField(max_length=8, blank=True)
    nonce = models.CharField(max_length=64, null=True, help_text="Null until ready for the next deal.")  # noqa: DJ001
    nonce_ahead = models.CharField(  # noqa: DJ001
        max_length=64, null=True, help_text="For the next deal of a slow match, in case the player is away by then."
    )
    timeouts = models.PositiveSmallIntegerField(default=0)
    was_replaced = models.BooleanField(default=False)
    vote = models.CharField(max_length=8, blank=True, help_text="A message's type, or the number of a seat to replace.")
    series_wins = models.PositiveIntegerField(default=0)
    is_open = models.BooleanField(default=True, help_text="Whether the match is unfinished.")

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["room", "number"], name="one_row_a_seat"),
            models.UniqueConstraint(fields=["player", "room"], name="one_seat_a_player"),
        ]
        indexes = [
            models.Index(fields=["player"], condition=Q(is_open=True), name="open_seats"),
            models.Index(fields=["invited"], condition=Q(invited__isnull=False), name="kept_seats"),
            models.Index(fields=["lent_by"], condition=Q(lent_by__isnull=False), name="lent_seats"),
        ]

    def __str__(self) -> str:
        return f"Seat {self.number}"


class Round(models.Model):
    """A deal. Everything but `number` and `events` is secret until the round is over."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveSmallIntegerField()
    secret = models.CharField(max_length=64)
    nonces = models.TextField(help_text="Joined by commas.")
    tiles = models.TextField(help_text="The order, joined by spaces.")
    lot = models.TextField(help_text="Joined by spaces.")
    events = models.TextField(default="[]", help_text="A JSON list of [type, seat, move].")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint(fields=["room", "number"], name="one_row_a_round")]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Move(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="moves", db_index=False)
    seq = models.PositiveIntegerField(help_text="How many moves came before it in the match.")
    text = models.CharField(max_length=12)

    class Meta:
        ordering = ["seq"]
        constraints = [models.UniqueConstraint(fields=["room", "seq"], name="one_move_a_seq")]

    def __str__(self) -> str:
        return self.text
