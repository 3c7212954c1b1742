"""People: guests and account holders are one model, so a guest who signs up keeps everything."""

import json
import secrets
from collections.abc import Iterable
from typing import Any, ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import connection, models
from django.db.models import Q
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext

from games.base.names import NAME_LENGTH, clean_name, is_nameless, name_key


def new_public_id() -> str:
    return secrets.token_hex(8)


class PlayerManager(BaseUserManager["Player"]):
    def get_by_natural_key(self, username: str | None) -> "Player":
        return self.get(username=name_key(username or ""))

    def lock(self, player_ids: Iterable[int]) -> None:
        """Hold these players until the transaction ends, so that their results are applied one match at a time."""
        if connection.features.has_select_for_update:
            list(self.filter(pk__in=player_ids).order_by("pk").select_for_update(no_key=True).values_list("pk"))

    def owners(self) -> models.QuerySet["Player"]:
        return self.filter(is_superuser=True, is_active=True)

    def create_guest(self, name: str) -> "Player":
        guest = self.model(name=clean_name(name))
        guest.set_unusable_password()
        guest.save()
        return guest

    def create_name_only(self, names: Iterable[str]) -> list["Player"]:
        """People whom someone else has entered by name, and who have no device. Raises Refusal for a bad name."""
        people = [self.model(name=clean_name(name), is_name_only=True) for name in names]
        for person in people:
            person.set_unusable_password()
        return self.bulk_create(people)

    def create_user(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        name = clean_name(username)
        player = self.model(username=name_key(name), name=name, is_guest=False, **fields)
        player.set_password(password)
        player.save()
        return player

    def create_superuser(self, username: str, password: str | None = None, **fields: Any) -> "Player":
        return self.create_user(username, password, is_staff=True, is_superuser=True, **fields)


class Player(AbstractBaseUser, PermissionsMixin):
    public_id = models.CharField(max_length=16, unique=True, default=new_public_id, editable=False)
    # The name's key. Null for guests and deleted accounts, whose names need not be unique.
    username = models.CharField(max_length=150, unique=True, null=True)  # noqa: DJ001
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    face = models.PositiveSmallIntegerField(
        null=True, editable=False, help_text="The animal that they chose. Without one, their public id draws it."
    )
    email = models.EmailField(blank=True)
    email_is_unconfirmed = models.BooleanField(
        default=False,
        editable=False,
        help_text="From when a player gives an address until they open the link sent to it.",
    )
    language = models.CharField(max_length=8, blank=True)
    wants_turn_emails = models.BooleanField(default=False)
    preferences = models.JSONField(default=dict, editable=False, help_text="Only those that the player has chosen.")
    preferences_at = models.BigIntegerField(
        default=0, editable=False, help_text="When they last changed, in ms since 1970. It only ever rises."
    )
    is_guest = models.BooleanField(default=True)
    is_name_only = models.BooleanField(
        default=False, db_default=False, help_text="A guest with no device, whom someone else entered by name."
    )
    is_bot = models.BooleanField(
        default=False, db_default=False, help_text="An account that a program plays. It is on no leaderboard."
    )
    is_deleted = models.BooleanField(default=False, help_text="Also set for a guest who was merged into their heir.")
    heir = models.ForeignKey(
        "self", models.PROTECT, null=True, editable=False, related_name="merged_guests", db_index=False
    )
    recovery_digest = models.CharField(  # noqa: DJ001
        max_length=64, null=True, editable=False, help_text="Of a guest's recovery code, if they have one."
    )
    is_active = models.BooleanField(default=True, help_text="Cleared for a banned or deleted player.")
    is_staff = models.BooleanField(default=False)
    login_epoch = models.PositiveIntegerField(
        default=0, editable=False, help_text="Goes up at a reset or a lifted ban, to void earlier logins and failures."
    )
    date_joined = models.DateTimeField(default=timezone.now)

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        indexes = [
            models.Index(fields=["heir"], condition=Q(heir__isnull=False), name="merged_guests"),
            models.Index(fields=["recovery_digest"], condition=Q(recovery_digest__isnull=False), name="recovery_codes"),
            models.Index(fields=["id"], condition=Q(is_superuser=True), name="owners"),
            models.Index(Lower("email"), condition=Q(is_guest=False), name="account_emails"),
        ]

    def __str__(self) -> str:
        return self.name or gettext("Deleted player")

    @property
    def is_named_guest(self) -> bool:
        """Whether the name needs a guest's mark. One that says "Guest" already does not."""
        return self.is_guest and bool(self.name) and not is_nameless(self.name)

    @property
    def is_banned(self) -> bool:
        return not (self.is_active or self.is_deleted)

    @property
    def login_name(self) -> str:
        """An account whose name the staff have replaced still logs in with its old one."""
        return self.username if self.username and self.username != name_key(self.name) else self.name

    @property
    def preferences_json(self) -> str:
        """For the head of every page."""
        return json.dumps({**self.preferences, "at": self.preferences_at}, separators=(",", ":"))

    def get_session_auth_hash(self) -> str:
        of_password = super().get_session_auth_hash()
        if not self.login_epoch:
            return of_password
        return salted_hmac("login epoch", f"{of_password} {self.login_epoch}", algorithm="sha256").hexdigest()

    def begin_login_epoch(self) -> None:
        Player.objects.filter(pk=self.pk).update(login_epoch=models.F("login_epoch") + 1)
        self.refresh_from_db(fields=["login_epoch"])


# For rows that point at a player who may be on a leaderboard. `games.results.triggers` says the same in SQL.
MAY_BE_PLACED = Q(player__is_active=True, player__is_bot=False)


class PlayerBlock(models.Model):
    blocker = models.ForeignKey(Player, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="blocked_by")

    class Meta:
        db_table = "games_block"
        constraints = [models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block_a_pair")]

    def __str__(self) -> str:
        return f"{self.blocker} blocks {self.blocked}"
