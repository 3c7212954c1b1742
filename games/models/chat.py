"""What is said at a table, and complaints about it."""

from typing import Any

from django.db import models

from games.base.names import CHAT_KEY_LENGTH, CHAT_LENGTH, CODE_LENGTH, NAME_LENGTH
from games.models.matches import Room
from games.models.players import Player


class ChatLine(models.Model):
    room = models.ForeignKey(Room, models.CASCADE, related_name="chat")
    author = models.ForeignKey(Player, models.CASCADE, related_name="chat_lines")
    seat = models.PositiveSmallIntegerField(null=True, help_text="Null for a spectator.")
    text = models.CharField(max_length=CHAT_LENGTH)
    key = models.CharField(
        max_length=CHAT_KEY_LENGTH, blank=True, default="", help_text="The sender's own, by which a repeat is known."
    )
    said_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.text


class Report(models.Model):
    """Keeps its own copy of the line, which goes when its author deletes their account."""

    line = models.ForeignKey(ChatLine, models.SET_NULL, null=True, related_name="reports")
    text = models.CharField(max_length=CHAT_LENGTH, default="")
    author_name = models.CharField(max_length=NAME_LENGTH, default="", help_text="When the line was reported.")
    room_code = models.CharField(max_length=CODE_LENGTH, default="")
    reporter = models.ForeignKey(Player, models.CASCADE, related_name="reports")
    reported_at = models.DateTimeField(auto_now_add=True)
    is_handled = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["line", "reporter"], name="one_report_a_line")]

    def __str__(self) -> str:
        return f"Report of {self.author_name}"

    def save(self, *args: Any, **options: Any) -> None:
        if self.pk is None and self.line:
            self.text, self.author_name, self.room_code = self.line.text, self.line.author.name, self.line.room.code
        super().save(*args, **options)
